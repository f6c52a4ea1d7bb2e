/* Its guess stays in its own buffer, so both sides wait for the other. */
#include <stdio.h>

int main(void) {
    int size;
    char reply[16];
    if (scanf("%d", &size) != 1) return 1;
    printf("%d\n", size / 2);
    return scanf("%15s", reply) != 1;
}
