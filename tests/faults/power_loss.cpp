#include "power_loss.hpp"

#include <random>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::test {
namespace {

class PowerLoss {
public:
    PowerLoss(const Path& journal, Loss loss, unsigned seed) : loss_(loss), random_(seed) {
        if (is_present(journal)) {
            for_each_line(journal, [&](std::string_view line) { synced_.emplace(line); });
        }
    }

    void strike(const Path& path) {
        const FileStatus status = status_of(path, Links::refuse);
        const Loss fate = loss_ == Loss::at_random ? static_cast<Loss>(random_() % 4) : loss_;

        if (fate == Loss::names && !has_synced_name(path)) {
            remove_tree(path);
        } else if (status.is_directory()) {
            for (const DirectoryEntry& entry : list_directory(path)) {
                strike(path / entry.name);
            }
        } else if (status.is_file() && fate != Loss::at_random && !has_synced_bytes(status)) {
            lose_bytes(path, fate == Loss::zeroed_files ? status.identity.size : 0);
        }
    }

private:
    bool has_synced_name(const Path& path) const {
        const std::uint64_t directory = status_of(path.parent_path()).identity.inode;
        return synced_.contains(fmt::format("name {} {}", directory, path.filename().string()));
    }

    bool has_synced_bytes(const FileStatus& status) const {
        const FileIdentity& file = status.identity;
        return synced_.contains(
            fmt::format("bytes {} {} {}", file.inode, file.size, file.modified_ns));
    }

    /// In place, so that every link to the file shows it.
    static void lose_bytes(const Path& path, std::uint64_t size_left) {
        namespace fs = boost::filesystem;
        const fs::perms before = fs::status(path).permissions();

        fs::permissions(path, before | fs::owner_write);
        fs::resize_file(path, 0);
        fs::resize_file(path, size_left);
        fs::permissions(path, before);
    }

    Loss loss_;
    std::mt19937 random_;
    std::set<std::string> synced_;
};

}  // namespace

void lose_power(const Path& folder, const std::set<std::string>& spared, const Path& journal,
                Loss loss, unsigned seed) {
    PowerLoss power_loss(journal, loss, seed);
    for (const DirectoryEntry& entry : list_directory(folder)) {
        if (!spared.contains(entry.name)) {
            power_loss.strike(folder / entry.name);
        }
    }
}

}  // namespace tenon::test
