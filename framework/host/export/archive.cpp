#include "tenon/host/export/archive.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "tenon/host/export/packer.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/store/export_claim.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::host {
namespace {

/// Everyone may read it, and execute it if anyone may. Only its owner may ever write it.
mode_t portable_file_mode(bool writable, bool executable) {
    return S_IFREG | 0444 | (writable ? 0200 : 0) | (executable ? 0111 : 0);
}

bool is_writable_by_owner(const File& file) {
    struct stat status{};
    if (::fstat(file.descriptor(), &status) != 0) {
        throw_system_error("examine", file.path().string());
    }
    return (status.st_mode & S_IWUSR) != 0;
}

/// Sends the entries of an export to the packer, and holds each against the verified run.
class MemberSender {
public:
    MemberSender(Path source, const VerifiedRun* run, Packer& packer)
        : source_(std::move(source)), run_(run), packer_(packer) {}

    void send(const store::ExportEntry& entry) {
        if (entry.type == FileType::directory) {
            packer_.begin_member(entry.path, S_IFDIR | 0755, 0);
        } else if (entry.access) {
            send_bytes(entry, portable_file_mode(entry.access == Access::writable, false));
        } else if (run_ != nullptr) {
            send_verified_file(entry);
        } else {
            send_other_file(entry);
        }
    }

private:
    void send_bytes(const store::ExportEntry& entry, mode_t mode) {
        packer_.begin_member(entry.path, mode, entry.bytes->size());
        packer_.write(*entry.bytes);
    }

    void send_verified_file(const store::ExportEntry& entry) {
        const auto verified =
            std::ranges::lower_bound(run_->entries, entry.path, {}, &VerifiedEntry::path);
        if (verified == run_->entries.end() || verified->path != entry.path) {
            refuse_late_change(source_ / entry.path);
        }

        File file = File::open(source_ / entry.path, Links::refuse);
        const mode_t mode = portable_file_mode(is_writable_by_owner(file), verified->executable);
        if (entry.bytes) {
            require_verified_reference(entry, verified->sha256);
            send_bytes(entry, mode);
            return;
        }

        begin_file(entry, file, mode);
        read_verified_bytes(file, verified->sha256,
                            [&](std::string_view block) { send_block(file, block); });
        end_file(file);
    }

    void send_other_file(const store::ExportEntry& entry) {
        File file = File::open(source_ / entry.path, Links::refuse);
        const mode_t mode =
            portable_file_mode(is_writable_by_owner(file), file.opened_status().executable);
        if (entry.bytes) {
            send_bytes(entry, mode);
            return;
        }

        begin_file(entry, file, mode);
        file.read_blocks([&](std::string_view block) { send_block(file, block); });
        end_file(file);
    }

    void begin_file(const store::ExportEntry& entry, const File& file, mode_t mode) {
        unsent_ = file.opened_status().identity.size;
        packer_.begin_member(entry.path, mode, unsent_);
    }

    /// The packer would take any further bytes for another member.
    void send_block(const File& file, std::string_view block) {
        if (block.size() > unsent_) {
            refuse_late_change(file.path());
        }
        unsent_ -= block.size();
        packer_.write(block);
    }

    void end_file(const File& file) const {
        if (unsent_ != 0) {
            refuse_late_change(file.path());
        }
    }

    /// The export's reference must be the verified one, but for its root.
    void require_verified_reference(const store::ExportEntry& entry, const Digest& verified) {
        if (!compared_references_.emplace(*entry.bytes, verified).second) {
            return;
        }

        store::Reference reference = store::Reference::parse(*entry.bytes);
        reference.set_depth(reference.depth() + (run_->is_export ? 0 : 1));
        if (Digest::of(reference.text()) != verified) {
            refuse_late_change(source_ / entry.path);
        }
    }

    const Path source_;
    const VerifiedRun* run_;
    Packer& packer_;
    std::uint64_t unsent_ = 0;
    std::set<std::pair<std::string, Digest>> compared_references_;
};

/// `listed` is in byte order of path.
void require_all_listed(const VerifiedRun& run, const std::vector<store::ExportEntry>& listed) {
    for (const VerifiedEntry& entry : run.entries) {
        if (entry.path != store::lock_path &&
            !std::ranges::binary_search(listed, entry.path, {}, &store::ExportEntry::path)) {
            refuse_late_change(run.directory / entry.path);
        }
    }
}

void pack_and_publish(const Host& host, const store::ExportListing& listing, const VerifiedRun* run,
                      const Path& scratch, const Path& archive) {
    File draft = File::create(scratch / "draft.zip", Access::writable);
    Packer packer(host, draft, scratch / "stderr", archive);

    MemberSender sender(listing.summary.source, run, packer);
    for (const store::ExportEntry& entry : listing.entries) {
        sender.send(entry);
    }
    packer.finish();

    // Someone may remove the run once the archive has its name, so it must be durable first.
    draft.sync();
    draft.close();

    // Unlike a rename, a link fails if somebody has made the file meanwhile.
    if (!try_link(draft.path(), archive)) {
        rename_path(draft.path(), archive);
    }
    sync_directory(archive.parent_path());
}

}  // namespace

store::ExportSummary publish_archive(const Host& host, store::ExportListing listing,
                                     const VerifiedRun* run, const Path& archive) {
    std::ranges::sort(listing.entries, {}, &store::ExportEntry::path);
    if (run != nullptr) {
        require_all_listed(*run, listing.entries);
    }

    const store::ExportClaim scratch = store::ExportClaim::beside(archive, listing.summary.source);
    try {
        pack_and_publish(host, listing, run, scratch.directory(), archive);
    } catch (const std::exception&) {
        scratch.discard();
        throw;
    }
    scratch.discard();

    listing.summary.destination = archive;
    listing.summary.bytes = status_of(archive).identity.size;
    return listing.summary;
}

}  // namespace tenon::host
