#include "tenon/sdk/file_lock.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

bool call_flock(const File& file, LockKind kind, int flags) {
    const int operation = (kind == LockKind::shared ? LOCK_SH : LOCK_EX) | flags;
    if (TEMP_FAILURE_RETRY(::flock(file.descriptor(), operation)) == 0) {
        return true;
    }
    if (errno != EWOULDBLOCK) {
        throw_system_error("lock", file.path().string());
    }
    return false;
}

}  // namespace

bool try_lock(const File& file, LockKind kind) {
    return call_flock(file, kind, LOCK_NB);
}

void lock(const File& file, LockKind kind) {
    call_flock(file, kind, 0);
}

}  // namespace tenon
