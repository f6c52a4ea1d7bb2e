/* Runs a command, and writes its wall seconds, CPU seconds and peak KiB to a file.
 * A process inherits its parent's peak, so the parent must be as small as this one. */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) { return (double)time.tv_sec + (double)time.tv_usec / 1e6; }

int main(int count, char **arguments) {
    const double start = now();
    pid_t child;
    int status;
    struct rusage usage;
    if (count < 3 || posix_spawnp(&child, arguments[2], NULL, NULL, arguments + 2, environ) != 0) return 127;
    if (wait4(child, &status, 0, &usage) != child) return 126;
    const double wall = now() - start;
    FILE *figures = fopen(arguments[1], "w");
    if (!figures) return 126;
    fprintf(figures, "%f %f %ld\n", wall, seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return fclose(figures) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 126;
}
