#include "tenon/runtime/slurm/node_files.hpp"

#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>
#include <array>
#include <map>

#include "tenon/cache/surroundings.hpp"

namespace tenon::runtime::slurm {
namespace {

/// As `statfs` names them.
constexpr auto network_file_systems = std::to_array<std::uint32_t>({
    0x00006969,  // NFS
    0x0BD00BD0,  // Lustre
    0x47504653,  // GPFS
    0x19830326,  // BeeGFS
    0x00C36400,  // Ceph
    0xAAD7AAEA,  // PanFS
    0x18031977,  // WekaFS
    0xFF534D42,  // CIFS
    0xFE534D42,  // SMB2
    0x5346414F,  // AFS
    0x65735546,  // FUSE: GlusterFS, CernVM-FS and others
    0x01021997,  // 9P
});

class SharedDevices {
public:
    explicit SharedDevices(const AttemptJob& job) {
        for (const Path& place : {job.folder, job.run_directory}) {
            is_shared_[status_of(place).identity.device] = true;
        }
    }

    /// What is missing is judged by the folder in which it would appear.
    bool hold(Path path) {
        struct stat status{};
        while (::stat(path.c_str(), &status) != 0 && path.has_parent_path()) {
            path = path.parent_path();
        }

        const auto [known, is_new] = is_shared_.try_emplace(status.st_dev, false);
        struct statfs system{};
        if (is_new && ::statfs(path.c_str(), &system) == 0) {
            const auto type = static_cast<std::uint32_t>(system.f_type);
            known->second = std::ranges::count(network_file_systems, type) > 0;
        }
        return known->second;
    }

private:
    std::map<std::uint64_t, bool> is_shared_;
};

}  // namespace

void set_aside_node_files(ObservedReads& observed, const AttemptJob& job, cache::DigestMemo& memo) {
    const cache::Surroundings surroundings({.folder = job.folder}, {}, memo);
    SharedDevices shared(job);

    // A search of PATH crosses both kinds of folder, so the coordinator judges it.
    const auto is_shared = [&](const ObservedRead& read) {
        const Path path = surroundings.locate(read.subject);
        return read.kind == evidence::FactKind::program ||
               shared.hold(read.kind == evidence::FactKind::link ? path.parent_path() : path);
    };

    observed.node_local.emplace();
    for (ObservedRead& read : std::exchange(observed.reads, {})) {
        if (is_shared(read)) {
            observed.reads.push_back(std::move(read));
        } else if (read.identity) {
            observed.node_local->push_back(surroundings.ask(read.kind, read.subject));
        } else {
            observed.node_local->push_back({read.kind, read.subject, read.answer});
        }
    }

    // A local case that saw the same files must not be given this set, which checks fewer of them.
    observed.fingerprint = Digest::of("node " + observed.fingerprint.hex());
}

}  // namespace tenon::runtime::slurm
