/* Reads all its input and prints 1. */
#include <unistd.h>

int main(void) {
    static char buffer[65536];
    while (read(0, buffer, sizeof buffer) > 0) {}
    return write(1, "1\n", 2) != 2;
}
