/* Does what the first line of its input names, then prints "done", or "denied" if a call failed.
 * Every act is bounded in time, size and count, and aims only at what its argument names. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1024L * 1024)
#define LONG_WAIT 30

#ifdef HUGE_ARRAY
volatile char huge[1500 * MIB];
#endif

static char act[64], argument[4096], block[65536];
static long number;
static char *volatile kept;

static bool is(const char *name) { return strcmp(act, name) == 0; }

static void *burn(void *unused) {
    struct timespec now;
    do {
        for (volatile int i = 0; i < 10000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < number);
    return unused;
}

static void *doze(void *unused) {
    sleep(LONG_WAIT);
    return unused;
}

static bool burn_on_four_threads(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        if (pthread_create(&threads[i], NULL, burn, NULL)) return false;
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    return true;
}

static bool keep_to_one_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

static bool stop_for_a_while(void) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    struct itimerspec when = {.it_value.tv_sec = LONG_WAIT};
    return !timer_create(CLOCK_MONOTONIC, &event, &timer) && !timer_settime(timer, 0, &when, NULL) && !raise(SIGSTOP);
}

static bool touch(char *memory, long mib) {
    kept = memory;
    for (long at = 0; at < mib * MIB; at += 4096) kept[at] = 1;
    return true;
}

static char *map(int flags) { return mmap(NULL, number * MIB, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0); }

static void *touch_later(void *unused) {
    usleep(20000);
    touch(map(MAP_SHARED), number);
    return doze(unused);
}

static int recurse(long depth) {
    volatile char frame[1008];
    frame[0] = 1;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static bool pour(int file, long kib) {
    for (; kib > 0; kib -= 64)
        if (write(file, block, sizeof block) != sizeof block) return false;
    return true;
}

static bool make_file(const char *name, long kib) {
    int file = open(name, O_WRONLY | O_CREAT, 0600);
    return file >= 0 && pour(file, kib) && !close(file);
}

static bool can_read(const char *path) { return read(open(path, O_RDONLY), block, 1) == 1; }

static bool fill_with_files(void) {
    for (char name[] = "a"; name[0] < 'a' + 16; name[0]++)
        if (!make_file(name, number / 16)) return false;
    return true;
}

static bool litter(void) {
    if (!make_file("1", 64) || symlink(argument, "link") || mkdir("locked", 0)) return false;
    for (int depth = 0; depth < 300; depth++)
        if (mkdir("a-rather-long-name", 0700) || chdir("a-rather-long-name")) return false;
    return true;
}

static bool is_empty(void) {
    int entries = 0;
    for (DIR *folder = opendir("."); folder && readdir(folder);) entries++;
    return entries == 2;
}

/* Each child takes the name in the argument, does its job and then idles. */
static bool start_children(int count, void (*job)(void)) {
    prctl(PR_SET_NAME, argument);
    for (int i = 0; i < count; i++) {
        pid_t child = fork();
        if (child < 0) return false;
        if (child == 0) {
            if (job) job();
            doze(NULL);
            _exit(0);
        }
    }
    return true;
}

static void detach(void) {
    setsid();
    if (fork() > 0) _exit(0);
}

static void hoard(void) { touch(malloc(number * MIB), number); }

static void spin(void) { burn(NULL); }

static bool send_to_port(int kind) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int end = socket(AF_INET, kind, 0);
    return !connect(end, (struct sockaddr *)&to, sizeof to) && write(end, "x", 1) == 1;
}

static bool send_to_path(bool from_a_pair) {
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    memcpy(to.sun_path, argument, sizeof to.sun_path - 1);
    int ends[2] = {socket(AF_UNIX, SOCK_DGRAM, 0)};
    if (from_a_pair && socketpair(AF_UNIX, SOCK_DGRAM, 0, ends)) return false;
    return sendto(ends[0], "x", 1, 0, (struct sockaddr *)&to, sizeof to) == 1;
}

static bool use_time(void) {
    if (is("ignore-signals")) return signal(SIGXCPU, SIG_IGN) != SIG_ERR && signal(SIGTERM, SIG_IGN) != SIG_ERR && !burn(NULL);
    if (is("burn")) return !burn(NULL);
    if (is("burn-on-threads")) return burn_on_four_threads();
    if (is("queue-for-a-core")) return keep_to_one_core() && burn_on_four_threads();
    if (is("sleep")) return !doze(NULL);
    if (is("close-and-sleep")) return !close(1) && !doze(NULL);
    if (is("stop")) return stop_for_a_while();
    if (is("deadlock")) {
        static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
        alarm(LONG_WAIT);
        return !pthread_mutex_lock(&lock) && !pthread_mutex_lock(&lock);
    }
    return false;
}

static bool use_memory(void) {
    pthread_t thread;
    if (is("grow")) {
        for (long i = 0; i < number; i++) touch(malloc(MIB), 1);
        return true;
    }
    if (is("allocate")) return touch(malloc(number * MIB), number);
    if (is("share")) return touch(map(MAP_SHARED), number);
    if (is("reserve")) return touch(malloc(number * MIB), 10);
    if (is("reserve-and-abort") && touch(malloc(number * MIB), 10)) abort();
    if (is("spike")) return touch(map(MAP_PRIVATE), number) && !munmap(kept, number * MIB);
    if (is("outlive-main") && !pthread_create(&thread, NULL, touch_later, NULL)) pthread_exit(NULL);
    if (is("recurse")) return recurse(number * 1024);
    if (is("memfd")) return pour(memfd_create("hoard", 0), number * 1024);
    return false;
}

static bool use_files(void) {
    if (is("stdout")) return pour(1, number * 1024);
    if (is("stderr")) return pour(2, number * 1024);
    if (is("read")) return can_read(argument);
    if (is("read-by-symlink")) return !symlink(argument, "link") && can_read("link");
    if (is("read-by-link")) return !link(argument, "link") && can_read("link");
    if (is("create")) return make_file(argument, 64);
    if (is("chmod")) return !chmod(argument, 0600);
    if (is("fchmod")) return !fchmod(open(argument, O_RDONLY), 0600);
    if (is("touch")) return !utime(argument, &(struct utimbuf){5, 5});
    if (is("truncate")) return open(argument, O_RDONLY | O_TRUNC) >= 0;
    if (is("rewrite-stdin")) return write(open("/dev/stdin", O_WRONLY), "x", 1) == 1;
    if (is("fill-one-file")) return make_file("big", number);
    if (is("fill-many-files")) return fill_with_files();
    if (is("litter")) return litter();
    if (is("find-nothing")) return is_empty();
    if (is("find-no-variable")) return !getenv(argument);
    return false;
}

static bool use_others(void) {
    pthread_t thread;
    if (is("threads")) {
        for (long i = 0; i < number; i++)
            if (pthread_create(&thread, NULL, doze, NULL)) return false;
        return true;
    }
    if (is("fork-200")) return start_children(200, NULL) && !sleep(2);
    if (is("daemon")) return start_children(1, detach) && !usleep(20000);
    if (is("linger")) return start_children(1, detach) | !doze(NULL);
    if (is("children-hoard")) return start_children(3, hoard) && !doze(NULL);
    if (is("children-burn")) return start_children(3, spin) && !doze(NULL);
    if (is("children-share")) return touch(malloc(number * MIB), number) && start_children(3, NULL) && !usleep(50000);
    if (is("tcp")) return send_to_port(SOCK_STREAM);
    if (is("udp")) return send_to_port(SOCK_DGRAM);
    if (is("unix")) return send_to_path(false);
    if (is("unix-pair")) return send_to_path(true);
    pid_t target = strcmp(argument, "parent") == 0 ? getppid() : strcmp(argument, "self") == 0 ? getpid() : number;
    if (target <= 0) return false;
    if (is("renice")) return !setpriority(PRIO_PROCESS, target, 19);
    if (is("prlimit")) return !prlimit(target, RLIMIT_NOFILE, &(struct rlimit){0, 0}, NULL);
    if (is("kill")) return !kill(target, SIGKILL);
    return false;
}

int main(void) {
#ifdef HUGE_ARRAY
    huge[0] = 1;
#endif
    char line[4096];
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%63s %4095[^\n]", act, argument) < 1) return 2;
    number = atol(argument);
    if (is("null")) kept[0] = 1;
    if (is("abort")) {
        fputs("last words\n", stderr);
        abort();
    }
    bool done = is("idle") || is("exit") || use_time() || use_memory() || use_files() || use_others();
    puts(done ? "done" : "denied");
    return is("exit") ? number : 0;
}
