#include "tenon/store/stored_file.hpp"

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"

namespace tenon::store {
namespace {

/// About as deep as Python's own parser goes.
constexpr std::size_t deepest_stored_json = 4 * nesting_limit;

File open_stored(const Path& path) {
    if (!exists_as(path, FileType::file)) {
        throw Error(fault_at(path, "the file is missing"));
    }
    return File::open(path, Links::refuse);
}

}  // namespace

void require_size_within(std::size_t size, std::uint64_t limit, std::string_view what) {
    if (size > limit) {
        refuse(fmt::format("{} is larger than the limit of {} MiB", what, limit >> 20));
    }
}

bool exists_as(const Path& path, FileType type) {
    const FileStatus status = status_of(path, Links::refuse);
    if (status.type == FileType::link) {
        throw Error(fault_at(path, "this is a link, and links are refused here",
                             "put what it points to in its place"));
    }
    if (status.exists() && status.type != type) {
        throw Error(fault_at(path, type == FileType::file ? "this is not a regular file"
                                                          : "this is not a directory"));
    }
    return status.exists();
}

void refuse_other_than(const Path& path, FileType type) {
    exists_as(path, type);
}

std::string read_stored(const Path& path, std::uint64_t limit) {
    return checking(path, [&] { return open_stored(path).read_all(limit); });
}

std::string read_recorded(const Path& path, std::uint64_t size, const Digest& digest) {
    File file = open_stored(path);
    const std::uint64_t found_size = file.opened_status().identity.size;
    if (found_size != size) {
        throw Error(fault_at(
            path, fmt::format("expected {}, found {}", counted(size, "byte"), found_size)));
    }

    std::string bytes = checking(path, [&] { return file.read_all(largest_stored_file); });
    const Digest found = Digest::of(bytes);
    if (found != digest) {
        throw Error(fault_at(path, fmt::format("the content has changed: expected SHA-256 {}, "
                                               "found {}",
                                               digest.hex(), found.hex())));
    }
    return bytes;
}

json::value parse_stored(std::string_view text, json::storage_ptr storage) {
    return parse_json(
        text,
        {.exact_integers = true, .max_depth = deepest_stored_json, .storage = std::move(storage)});
}

json::object read_if_map(const Path& path) {
    try {
        if (!status_of(path, Links::refuse).is_file()) {
            return {};
        }
        json::value content = parse_stored(read_stored(path));
        return content.is_object() ? std::move(content.get_object()) : json::object();
    } catch (const Error&) {
        return {};
    }
}

bool has_text(const json::object& map, std::string_view key, std::string_view text) {
    const json::value* member = map.if_contains(key);
    return member != nullptr && member->is_string() && member->get_string() == text;
}

bool is_published(const Path& path, std::string_view bytes) {
    if (!exists_as(path, FileType::file)) {
        return false;
    }

    File file = File::open(path, Links::refuse);
    if (file.opened_status().identity.size != bytes.size() || file.read_all() != bytes) {
        throw Error(fault_at(path, "the file exists with other content, and is never replaced",
                             "capture to another place; if the file is damaged, restore it from a "
                             "backup or move it away",
                             snapshot_exists));
    }
    return true;
}

void refuse_conflict(const Path& path, std::string_view bytes) {
    is_published(path, bytes);
}

void publish_once(const Path& path, std::string_view bytes) {
    // Without a lock, another writer may publish between the look and the link.
    while (!is_published(path, bytes)) {
        if (publish_file(path, bytes, {.access = Access::read_only})) {
            return;
        }
    }

    // Its writer may have been killed after making the name and before syncing it.
    sync_directory(path.parent_path());
}

void make_durable_directories(const Path& directory) {
    if (status_of(directory).exists()) {
        return;
    }
    make_durable_directories(directory.parent_path());
    make_directory(directory);
    sync_directory(directory.parent_path());
}

}  // namespace tenon::store
