/* Stands in for the C library's file system calls. */

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "saboteur.h"

#define REAL(call) ((__typeof__(&(call)))dlsym(RTLD_NEXT, #call))

/* The result of a call that returns -1 when it fails. */
#define ON_PATH(call, path, effect, ...) \
    (strikes_path(#call, path, effect) ? -1 : REAL(call)(__VA_ARGS__))
#define ON_DESCRIPTOR(call, descriptor, effect, ...) \
    (strikes_descriptor(#call, descriptor, effect) ? -1 : REAL(call)(__VA_ARGS__))

#pragma GCC visibility push(default)

int openat(int directory, const char* path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = va_arg(rest, mode_t);
    va_end(rest);

    return ON_PATH(openat, path, flags & O_CREAT ? NEEDS_SPACE : READS, directory, path, flags,
                   mode);
}

int open(const char* path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = va_arg(rest, mode_t);
    va_end(rest);

    return openat(AT_FDCWD, path, flags, mode);
}

/* A network file system may report a failed write only now. The descriptor closes all the same. */
int close(int file) {
    const bool was_written = (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
    if (!was_written || !strikes_descriptor("close", file, NEEDS_SPACE)) {
        return REAL(close)(file);
    }

    const int error = errno;
    if (REAL(ftruncate)(file, 0) == 0 && REAL(close)(file) == 0) {
        errno = error;
    }
    return -1;
}

ssize_t read(int file, void* bytes, size_t size) {
    return ON_DESCRIPTOR(read, file, READS, file, bytes, size);
}

/* A write that fails may have been done in part. */
ssize_t write(int file, const void* bytes, size_t size) {
    if (!strikes_descriptor("write", file, NEEDS_SPACE)) {
        return REAL(write)(file, bytes, size);
    }

    const int error = errno;
    if (REAL(write)(file, bytes, size / 2) >= 0) {
        errno = error;
    }
    return -1;
}

ssize_t copy_file_range(int from, off64_t* from_offset, int to, off64_t* to_offset, size_t size,
                        unsigned flags) {
    return ON_DESCRIPTOR(copy_file_range, to, NEEDS_SPACE, from, from_offset, to, to_offset, size,
                         flags);
}

int ftruncate(int file, off_t size) {
    return ON_DESCRIPTOR(ftruncate, file, CHANGES, file, size);
}

int fchmod(int file, mode_t mode) {
    return ON_DESCRIPTOR(fchmod, file, CHANGES, file, mode);
}

int flock(int file, int operation) {
    return ON_DESCRIPTOR(flock, file, READS, file, operation);
}

int fstat(int file, struct stat* status) {
    return ON_DESCRIPTOR(fstat, file, READS, file, status);
}

int fstatat(int directory, const char* path, struct stat* status, int flags) {
    return ON_PATH(fstatat, path, READS, directory, path, status, flags);
}

int statx(int directory, const char* path, int flags, unsigned mask, struct statx* status) {
    return ON_PATH(statx, path, READS, directory, path, flags, mask, status);
}

int access(const char* path, int mode) {
    return ON_PATH(access, path, READS, path, mode);
}

ssize_t readlink(const char* path, char* target, size_t size) {
    return ON_PATH(readlink, path, READS, path, target, size);
}

DIR* opendir(const char* path) {
    return strikes_path("opendir", path, READS) ? NULL : REAL(opendir)(path);
}

struct dirent* readdir(DIR* stream) {
    return strikes_descriptor("readdir", dirfd(stream), READS) ? NULL : REAL(readdir)(stream);
}

int mkdir(const char* path, mode_t mode) {
    return ON_PATH(mkdir, path, NEEDS_SPACE, path, mode);
}

int chmod(const char* path, mode_t mode) {
    return ON_PATH(chmod, path, CHANGES, path, mode);
}

int link(const char* from, const char* to) {
    return ON_PATH(link, to, NEEDS_SPACE, from, to);
}

int linkat(int from_directory, const char* from, int to_directory, const char* to, int flags) {
    return ON_PATH(linkat, to, NEEDS_SPACE, from_directory, from, to_directory, to, flags);
}

int symlink(const char* target, const char* path) {
    return ON_PATH(symlink, path, NEEDS_SPACE, target, path);
}

int rename(const char* from, const char* to) {
    return ON_PATH(rename, to, NEEDS_SPACE, from, to);
}

int renameat2(int from_directory, const char* from, int to_directory, const char* to,
              unsigned flags) {
    return ON_PATH(renameat2, to, NEEDS_SPACE, from_directory, from, to_directory, to, flags);
}

int unlink(const char* path) {
    return ON_PATH(unlink, path, CHANGES, path);
}

int rmdir(const char* path) {
    return ON_PATH(rmdir, path, CHANGES, path);
}

int fsync(int file) {
    if (strikes_descriptor("fsync", file, NEEDS_SPACE)) {
        return -1;
    }
    note_file_sync(file);
    return 0;
}

int syncfs(int file) {
    if (strikes_descriptor("syncfs", file, NEEDS_SPACE)) {
        return -1;
    }
    note_file_system_sync();
    return 0;
}

#pragma GCC visibility pop
