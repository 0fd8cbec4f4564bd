/* Notes what each sync would have made durable. */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sabotage.h"
#include "saboteur.h"

/* The C library's own calls, as in stdio, scandir and nftw, do not pass through the saboteur. */
static _Thread_local FILE* journal;

static void open_journal(void) {
    journal = fopen(sabotage()->journal, "ae");

    /* A line is then one write, which no other process can come between. */
    setlinebuf(journal);
}

static void note_bytes(const struct stat* file) {
    fprintf(journal, "bytes %lu %ld %ld%09ld\n", file->st_ino, file->st_size, file->st_mtim.tv_sec,
            file->st_mtim.tv_nsec);
}

static _Thread_local ino_t listed_directory;

static int note_name(const struct dirent* entry) {
    fprintf(journal, "name %lu %s\n", listed_directory, entry->d_name);
    return 0;
}

static int note_synced(const char* path, const struct stat* status, int type, struct FTW* place) {
    (void)place;
    if (type == FTW_D) {
        struct dirent** none = NULL;
        listed_directory = status->st_ino;
        return scandir(path, &none, note_name, NULL) < 0 && errno != ENOENT;
    }

    if (type == FTW_F) {
        note_bytes(status);
    }
    return 0;
}

void note_file_sync(int descriptor) {
    char path[32];
    struct stat status;
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    syscall(SYS_fstat, descriptor, &status);

    open_journal();
    note_synced(path, &status, S_ISDIR(status.st_mode) ? FTW_D : FTW_F, NULL);
    fclose(journal);
}

void note_file_system_sync(void) {
    enum { most_open_directories = 16 };

    open_journal();
    nftw(sabotage()->folder, note_synced, most_open_directories, FTW_PHYS);
    fclose(journal);
}
