#include "brackets.h"

int is_balanced(const char *text) {
    int open = 0;
    for (; *text && open >= 0; text++) open += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    return open == 0;
}
