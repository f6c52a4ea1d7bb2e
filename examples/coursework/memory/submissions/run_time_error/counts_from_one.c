#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count;
    scanf("%d", &count);
    int *numbers = malloc(count * sizeof *numbers);
    for (int i = 1; i <= count; i++) scanf("%d", &numbers[i]);
    for (int i = count; i >= 1; i--) printf("%d ", numbers[i]);
    free(numbers);
    return 0;
}
