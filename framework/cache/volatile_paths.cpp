#include "tenon/cache/volatile_paths.hpp"

#include <algorithm>
#include <array>

#include "tenon/sdk/path.hpp"

namespace tenon::cache {
namespace {

constexpr std::array<std::string_view, 23> volatile_paths = {
    "/proc", "/sys", "/dev", "/run", "/var/run", "/var/lock",
    // Caches of what is observed directly.
    "/etc/ld.so.cache", "/var/cache/fontconfig", "/usr/lib/fontconfig/cache",
    // A window toolkit's preferences, which it writes anew whenever root starts one of its
    // programs.
    "/etc/fltk",
    // Hosts and users.
    "/etc/hosts", "/etc/hostname", "/etc/host.conf", "/etc/resolv.conf", "/etc/gai.conf",
    "/etc/nsswitch.conf", "/etc/machine-id", "/var/lib/dbus/machine-id", "/etc/passwd",
    "/etc/group", "/etc/shadow", "/var/lib/sss", "/etc/mtab"};

/// Removable drives and the memory disk hold ordinary data.
constexpr std::array<std::string_view, 2> ordinary_paths = {"/run/media", "/dev/shm"};

/// The locks and sockets of X servers, which `xvfb-run` searches for a free display.
constexpr std::string_view x_server_files = "/tmp/.X";

}  // namespace

bool is_volatile_system_path(std::string_view path) {
    const auto holds_path = [&](std::string_view place) { return is_within(path, place); };
    return path.starts_with(x_server_files) || (std::ranges::any_of(volatile_paths, holds_path) &&
                                                std::ranges::none_of(ordinary_paths, holds_path));
}

}  // namespace tenon::cache
