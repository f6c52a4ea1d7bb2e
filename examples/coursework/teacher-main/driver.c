/* Calls the student's function with the numbers on the command line. */

#include <stdio.h>
#include <stdlib.h>

#include "stats.h"

#define MOST_VALUES 100

int main(int argc, char **argv) {
    int values[MOST_VALUES] = {0};
    int count = 0;
    for (; count + 1 < argc && count < MOST_VALUES; count++) {
        values[count] = atoi(argv[count + 1]);
    }
    printf("%d\n", largest(values, count));
    return 0;
}
