#include <stdio.h>

#include "stats.h"

int largest(const int *values, int count) {
    int best = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] > best) best = values[i];
    }
    return best;
}

int main(void) {
    int sample[] = {1, 5, 2};
    printf("my own test: %d\n", largest(sample, 3));
}
