// Put before a C program, this gives it threads like a runtime's, and a pause before each output.
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/select.h>
#include <unistd.h>

static int own_pipe[2];

static void *poll_own_pipe(void *unused) {
    // The terminal is in the list too, but not for reading.
    struct pollfd files[] = {{own_pipe[0], POLLIN, 0}, {STDIN_FILENO, 0, 0}};
    poll(files, 2, -1);
    return unused;
}

static void *select_own_pipe(void *unused) {
    fd_set files;
    FD_ZERO(&files);
    FD_SET(own_pipe[0], &files);
    select(own_pipe[0] + 1, &files, NULL, NULL, NULL);
    return unused;
}

__attribute__((constructor)) static void start_threads(void) {
    pthread_t thread;
    pipe(own_pipe);
    pthread_create(&thread, NULL, poll_own_pipe, NULL);
    pthread_create(&thread, NULL, select_own_pipe, NULL);
}

#define printf(...) (usleep(20000), printf(__VA_ARGS__))
