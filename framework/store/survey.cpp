#include "tenon/store/survey.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

/// An object that no reference names may be a version 1 capture, so it need not be canonical.
std::uint64_t verified_size(const Path& path, const Digest& digest) {
    const auto verify = [&] {
        const std::uint64_t size = status_of(path, Links::refuse).identity.size;
        parse_stored(read_recorded(path, size, digest));
        return size;
    };
    return checking(path, verify, restore_hint);
}

/// Makes a fault that lies in another file, such as the object, name the reference too.
Fault blamed_on(const Path& snapshot, const Fault& fault) {
    return fault.path == snapshot.string() ? fault : fault_at(snapshot, fault.message, fault.hint);
}

bool leads_to_file(const Path& link) {
    // A loop of links is no failure of the scan: it is a link that leads to no file.
    boost::system::error_code unreachable;
    return boost::filesystem::is_regular_file(link, unreachable);
}

}  // namespace

Survey::Survey(const Path& root) : root_(resolved_path(root)) {
    if (!status_of(root_).is_directory()) {
        throw Error(fault_at(root, "there is no such directory"));
    }
}

template <class Check>
void Survey::collecting(const Check& check) {
    try {
        reporting_io_as(invalid_snapshot, check);
    } catch (const Error& error) {
        add_fault(error.fault());
    }
}

void Survey::check_snapshots(const std::vector<ScannedEntry>& entries) {
    Reader reader;
    for (const ScannedEntry& entry : entries) {
        if (entry.role != Role::snapshot) {
            continue;
        }

        const Path path = root_ / entry.path;
        try {
            snapshots_.emplace(entry.path, reader.read(path));
        } catch (const Error& error) {
            add_fault(blamed_on(path, error.fault()));
        }
    }
}

void Survey::check_links(const std::vector<ScannedEntry>& entries) {
    for (const ScannedEntry& entry : entries) {
        if (entry.type != FileType::link) {
            continue;
        }

        const Path path = root_ / entry.path;
        const bool is_own_latest = path.parent_path() == root_ && is_latest_link(path);
        if (!is_own_latest && !leads_to_file(path)) {
            add_fault(fault_at(path, "this is a link, and what lies behind it was not inspected",
                               "move the link out of the root"));
        }
    }
}

void Survey::load_index() {
    collecting([&] { index_ = Index::load(root_); });
}

std::vector<std::string> Survey::names_in_store() {
    std::vector<std::string> names;
    collecting([&] {
        refuse_other_than(root_ / store_name, FileType::directory);
        for (DirectoryEntry& entry : list_directory(root_ / store_name)) {
            names.push_back(std::move(entry.name));
        }
    });
    return names;
}

void Survey::check_objects() {
    for (const std::string& name : names_in_store()) {
        const std::optional<Digest> digest = object_named(name);
        if (!digest) {
            continue;
        }

        collecting(
            [&] { objects_.emplace(*digest, verified_size(root_ / store_name / name, *digest)); });
        if (!objects_.contains(*digest)) {
            damaged_objects_.insert(*digest);
        }
    }
}

void Survey::check_names() {
    for (const std::string& name : names_in_store()) {
        const Path path = root_ / store_name / name;

        // Hidden names are the lock, and the temporary files of writers that were killed.
        if (!name.starts_with('.') && !object_named(name) && path != root_ / index_path) {
            add_fault(fault_at(path, "this is neither an object nor the index",
                               "move it out of the store"));
        }
    }
}

void Survey::check_index() {
    if (!index_) {
        return;
    }

    for (const auto& [digest, entry] : index_->entries()) {
        if (!objects_.contains(digest) && !damaged_objects_.contains(digest)) {
            const std::string problem =
                fmt::format("the index lists {}, which is missing", object_path(digest));
            add_fault(fault_at(root_ / index_path, problem, std::string(restore_hint)));
        }
    }

    for (const auto& object : objects_) {
        collecting([&] {
            checking(root_ / index_path,
                     [&] { index_->require_size(object.first, object.second); });
        });
    }
}

std::vector<Fault> Survey::faults() const {
    std::set<std::string_view> seen;
    std::vector<Fault> distinct;
    for (const Fault& fault : faults_) {
        if (seen.insert(fault.message).second) {
            distinct.push_back(fault);
        }
    }
    return distinct;
}

void Survey::throw_faults() const {
    if (!faults_.empty()) {
        throw Error(faults());
    }
}

bool Survey::is_own(const Snapshot& snapshot) const {
    return !snapshot.is_manifest && snapshot.root == root_;
}

}  // namespace tenon::store
