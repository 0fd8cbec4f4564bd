#include "tenon/runtime/observe/other_process.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstring>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::runtime {
namespace {

/// `link` is a name in the thread's directory of /proc. Nothing unless it leads to a path.
std::optional<std::string> process_link_target(pid_t thread, std::string_view link) {
    const std::string name = fmt::format("/proc/{}/{}", thread, link);

    std::array<char, PATH_MAX> target;
    const ssize_t size = ::readlink(name.c_str(), target.data(), target.size());
    if (size < 0 && errno == EACCES) {
        throw_system_error("examine", "a step's process");
    }
    if (size <= 0 || target[0] != '/') {
        return std::nullopt;
    }
    return std::string(target.data(), static_cast<std::size_t>(size));
}

/// What follows the thread's own directory of /proc in a path. Empty if it lies elsewhere.
std::string_view within_own_process(std::string_view path) {
    for (const std::string_view own : {"/proc/self/", "/proc/thread-self/"}) {
        if (path.starts_with(own)) {
            return path.substr(own.size());
        }
    }
    return path.starts_with("/dev/fd/") ? path.substr(std::strlen("/dev/")) : std::string_view();
}

}  // namespace

std::size_t read_memory(pid_t thread, std::uint64_t address, void* buffer, std::size_t size) {
    const iovec local{buffer, size};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is in another process.
    const iovec remote{reinterpret_cast<void*>(address), size};

    const ssize_t copied = ::process_vm_readv(thread, &local, 1, &remote, 1, 0);
    if (copied < 0 && errno != EFAULT && errno != ESRCH) {
        throw_system_error("read", "the memory of a step's process");
    }
    return copied < 0 ? 0 : static_cast<std::size_t>(copied);
}

std::optional<std::string> read_path(pid_t thread, std::uint64_t address) {
    constexpr std::size_t usual_length = 256;
    std::array<char, PATH_MAX> bytes;

    for (const std::size_t wanted : {usual_length, bytes.size()}) {
        const std::size_t size = read_memory(thread, address, bytes.data(), wanted);
        if (std::memchr(bytes.data(), 0, size) != nullptr) {
            return std::string(bytes.data());
        }
    }
    return std::nullopt;
}

std::optional<std::string> directory_path(pid_t thread, int descriptor) {
    return process_link_target(thread,
                               descriptor == AT_FDCWD ? "cwd" : fmt::format("fd/{}", descriptor));
}

std::string without_process_link(pid_t thread, std::string path) {
    const std::string_view inner = within_own_process(path);
    const std::size_t end = inner.find('/', inner.starts_with("fd/") ? std::strlen("fd/") : 0);
    if (end == std::string_view::npos) {
        return path;
    }

    const std::optional<std::string> target = process_link_target(thread, inner.substr(0, end));
    return target ? *target + std::string(inner.substr(end)) : path;
}

}  // namespace tenon::runtime
