/* Decides which call fails. */

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sabotage.h"
#include "saboteur.h"

static struct sabotage* shared;

__attribute__((constructor)) static void map_shared_state(void) {
    const int file = (int)syscall(SYS_openat, AT_FDCWD, getenv("TENON_SABOTAGE"), O_RDWR);
    struct sabotage* state = mmap(NULL, sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (state == MAP_FAILED) {
        abort();
    }
    syscall(SYS_close, file);

    if (state->command == 0) {
        state->command = getpid();
    }
    shared = state;
}

const struct sabotage* sabotage(void) {
    return shared;
}

static enum effect least_effect(enum sabotage_kind kind) {
    if (kind == SABOTAGE_IO_ERROR) {
        return READS;
    }
    return kind == SABOTAGE_NO_SPACE || kind == SABOTAGE_STAYS_FULL ? NEEDS_SPACE : CHANGES;
}

/* Commands run in the folder, so a relative path lies in it. */
static bool is_in_folder(const char* path) {
    return path[0] != '/' || strncmp(path, shared->folder, strlen(shared->folder)) == 0;
}

bool strikes_path(const char* call, const char* path, enum effect effect) {
    if (shared == NULL || effect < least_effect(shared->kind) || !is_in_folder(path)) {
        return false;
    }

    const int number = __atomic_add_fetch(&shared->calls, 1, __ATOMIC_SEQ_CST);
    const bool is_past = shared->strike_at > 0 && number > shared->strike_at;
    const bool lasts = shared->kind == SABOTAGE_STAYS_FULL || shared->kind == SABOTAGE_KILL;
    if (number == shared->strike_at) {
        snprintf(shared->struck, sizeof shared->struck, "%s %.900s", call, path);
    } else if (!is_past || !lasts) {
        return false;
    }

    if (shared->kind == SABOTAGE_KILL) {
        kill(shared->command, SIGKILL);
    }
    if (least_effect(shared->kind) == CHANGES) {
        raise(SIGKILL);
    }
    errno = shared->kind == SABOTAGE_IO_ERROR ? EIO : ENOSPC;
    return true;
}

bool strikes_descriptor(const char* call, int descriptor, enum effect effect) {
    const int earlier_error = errno;

    char link[32];
    char path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    syscall(SYS_readlinkat, AT_FDCWD, link, path, sizeof path - 1);

    errno = earlier_error;
    return path[0] == '/' && strikes_path(call, path, effect);
}
