#include "tenon/store/export_claim.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

/// Of a temporary name, these last digits are random, and as many before them stand for the
/// destination.
constexpr std::size_t claim_digits = 8;

std::string marker_text_for(const Path& source) {
    return fmt::format(
        "This export is being written, or has failed. Keep its source.\n"
        "The same command completes it. The SHA-256 of the source's path: {}\n",
        Digest::of(source.string()).hex());
}

std::string claim_prefix(const Path& destination) {
    const std::string name = temporary_name();
    return name.substr(0, name.size() - 2 * claim_digits) +
           Digest::of(destination.filename().string()).hex().substr(0, claim_digits);
}

/// On a file system without locks an export still works, and is never taken for abandoned.
bool takes_lock(const File& marker) {
    try {
        return try_lock(marker, LockKind::exclusive);
    } catch (const Error&) {
        return false;
    }
}

void await_lock(const File& marker) {
    try {
        lock(marker, LockKind::exclusive);
    } catch (const Error&) {
        return;
    }
}

}  // namespace

ExportClaim ExportClaim::beside(const Path& destination, const Path& source) {
    const Path parent = destination.parent_path();
    const std::string prefix = claim_prefix(destination);
    make_durable_directories(parent);

    remove_abandoned(parent, prefix);

    const Path directory = parent / (prefix + random_digits(claim_digits));
    make_directory(directory);
    try {
        File marker = File::append(directory / incomplete_marker_name);
        await_lock(marker);

        // Until it was locked, another export could take it for abandoned.
        if (marker.status().links == 0) {
            throw destination_exists(destination);
        }
        marker.write(marker_text_for(source));
        return {directory, std::move(marker)};
    } catch (const Error&) {
        remove_tree(directory);
        throw;
    }
}

std::optional<ExportClaim> ExportClaim::of(const Path& destination, const Path& source,
                                           const std::function<bool(std::string_view)>& is_own) {
    if (status_of(destination, Links::refuse).exists()) {
        std::optional<ExportClaim> claim =
            is_marked(destination, source) ? of_abandoned(destination) : std::nullopt;
        const auto is_replaceable = [&](const DirectoryEntry& entry) {
            return entry.name == incomplete_marker_name || is_own(entry.name);
        };
        if (!claim || !std::ranges::all_of(list_below(destination), is_replaceable)) {
            return std::nullopt;
        }
        claim->remove_all_but_marker();
        return claim;
    }

    ExportClaim claim = beside(destination, source);
    try {
        // Durable before anything is copied, or power loss could leave a part that looks whole.
        claim.marker_.sync();
        sync_directory(claim.directory_);
        rename_path(claim.directory_, destination);
    } catch (const Error&) {
        claim.discard();
        throw;
    }

    claim.directory_ = destination;
    sync_directory(destination.parent_path());
    return claim;
}

bool ExportClaim::is_marked(const Path& directory, const Path& source) {
    const Path marker = directory / incomplete_marker_name;
    if (!status_of(directory, Links::refuse).is_directory() || !is_present(marker)) {
        return false;
    }

    const std::string text = marker_text_for(source);
    const FileStatus status = status_of(marker, Links::refuse);
    return status.is_file() && status.identity.size == text.size() && read_file(marker) == text;
}

void ExportClaim::remove_abandoned(const Path& parent, const std::string& prefix) {
    for (const DirectoryEntry& entry : list_directory(parent)) {
        const Path directory = parent / entry.name;
        if (entry.type != FileType::directory || !entry.name.starts_with(prefix)) {
            continue;
        }

        if (const std::optional<ExportClaim> abandoned = of_abandoned(directory)) {
            abandoned->discard();
        } else {
            // One that was killed before it had its marker is empty.
            ::rmdir(directory.c_str());
        }
    }
}

std::optional<ExportClaim> ExportClaim::of_abandoned(const Path& directory) {
    // The lock is also free once the export has finished, but the marker has then gone.
    std::optional<File> marker =
        File::open_if_present(directory / incomplete_marker_name, Links::refuse);
    if (!marker || !takes_lock(*marker) || marker->status().links == 0) {
        return std::nullopt;
    }
    return ExportClaim(directory, std::move(*marker));
}

void ExportClaim::discard() const {
    remove_all_but_marker();
    remove_tree(directory_);
}

void ExportClaim::remove_all_but_marker() const {
    for (const DirectoryEntry& entry : list_directory(directory_)) {
        if (entry.name != incomplete_marker_name) {
            remove_tree(directory_ / entry.name);
        }
    }
}

}  // namespace tenon::store
