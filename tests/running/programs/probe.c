// A static program for steps to run.
//
//     probe read FILE      prints the file
//     probe storm FILE     opens it from many threads under a hail of signals, and prints how many
//                          of those calls failed
//     probe refuse CMD...  runs a command where the kernel refuses to observe reads

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { thread_count = 4, opens_per_thread = 5000 };

static atomic_int failures;

static int print_file(const char* path) {
    FILE* file = fopen(path, "r");
    if (file == NULL) {
        return 1;
    }
    for (int byte = getc(file); byte != EOF; byte = getc(file)) {
        putchar(byte);
    }
    return fclose(file);
}

static void ignore_signal(int signal) {
    (void)signal;
}

static void* open_repeatedly(void* path) {
    for (int i = 0; i < opens_per_thread; ++i) {
        const int file = open(path, O_RDONLY);
        if (file < 0) {
            ++failures;
        } else {
            close(file);
        }
    }
    return NULL;
}

static int storm(char* path) {
    // Without SA_RESTART, as Python installs its handlers.
    const struct sigaction action = {.sa_handler = ignore_signal};
    sigaction(SIGALRM, &action, NULL);
    const struct itimerval often = {{0, 1000}, {0, 1000}};
    setitimer(ITIMER_REAL, &often, NULL);

    pthread_t threads[thread_count];
    for (int i = 0; i < thread_count; ++i) {
        pthread_create(&threads[i], NULL, open_repeatedly, path);
    }
    open_repeatedly(path);
    for (int i = 0; i < thread_count; ++i) {
        pthread_join(threads[i], NULL);
    }

    printf("%d\n", failures);
    return 0;
}

// As a container's profile may.
static int run_refused(char** command) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_seccomp, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog program = {sizeof filter / sizeof filter[0], filter};

    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0) {
        execv(command[0], command);
    }
    return 1;
}

int main(int argc, char** argv) {
    if (argc < 3) {
        return 2;
    }
    if (strcmp(argv[1], "read") == 0) {
        return print_file(argv[2]);
    }
    return strcmp(argv[1], "storm") == 0 ? storm(argv[2]) : run_refused(argv + 2);
}
