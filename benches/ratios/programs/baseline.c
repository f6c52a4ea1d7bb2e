/* Usage: baseline COUNT PROGRAM. Starts the program that many times, each time from the start of stdin. */
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char *environment[] = {NULL};
    if (argc != 3) return 2;
    for (long left = atol(argv[1]); left > 0; left--) {
        pid_t child;
        int status;
        lseek(0, 0, SEEK_SET);
        if (posix_spawn(&child, argv[2], NULL, NULL, argv + 2, environment)) return 1;
        if (waitpid(child, &status, 0) != child || status != 0) return 1;
    }
    return 0;
}
