#include "brackets.h"

#include <string>

int is_balanced(const char *text) {
    std::string awaited;
    for (; *text; text++) {
        if (*text == '(' || *text == '[') awaited += *text == '(' ? ')' : ']';
        if (*text == ')' || *text == ']') {
            if (awaited.empty() || awaited.back() != *text) return false;
            awaited.pop_back();
        }
    }
    return awaited.empty();
}
