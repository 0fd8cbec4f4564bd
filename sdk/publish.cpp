#include "tenon/sdk/publish.hpp"

#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

constexpr std::string_view temporary_prefix = ".tmp-";
constexpr int temporary_digits = 16;

void sync_with(int (*sync)(int), const Path& path) {
    const Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!descriptor || sync(descriptor.get()) != 0) {
        throw_system_error("sync", path.string());
    }
}

/// Unlike a rename, a link never replaces what another writer has just published.
bool link_if_absent(const Path& temporary, const Path& path) {
    const bool linked = ::link(temporary.c_str(), path.c_str()) == 0;
    if (!linked && errno != EEXIST) {
        throw_system_error("create", path.string());
    }
    ::unlink(temporary.c_str());
    return linked;
}

}  // namespace

bool publish_file(const Path& path, std::string_view bytes, const Publication& how) {
    const Path directory = path.has_parent_path() ? path.parent_path() : Path(".");
    const Path temporary = directory / temporary_name();

    bool published = true;
    try {
        File file = File::create(temporary, how.access);
        file.write(bytes);
        if (how.durable) {
            // Otherwise power loss could leave the final name on an empty file.
            file.sync();
        }
        file.close();

        if (how.replace) {
            rename_path(temporary, path);
        } else {
            published = link_if_absent(temporary, path);
        }
    } catch (const Error&) {
        ::unlink(temporary.c_str());
        throw;
    }

    if (how.durable) {
        // Otherwise power loss could lose the name.
        sync_directory(directory);
    }
    return published;
}

std::string temporary_name() {
    return std::string(temporary_prefix) + random_digits(temporary_digits);
}

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_prefix) &&
           name.size() == temporary_prefix.size() + temporary_digits;
}

std::string random_digits(int count) {
    std::uint64_t bits = 0;
    if (::getrandom(&bits, sizeof bits, 0) != sizeof bits) {
        throw_system_error("read", "random bytes");
    }
    return fmt::format("{:016x}", bits).substr(0, static_cast<std::size_t>(count));
}

void sync_directory(const Path& directory) {
    sync_with(::fsync, directory);
}

void sync_file_system(const Path& path) {
    sync_with(::syncfs, path);
}

}  // namespace tenon
