#include "tenon/host/verify/case_folders.hpp"

#include <algorithm>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::host {
namespace {

using SealLines = std::span<const evidence::SealedFile>;

constexpr std::size_t most_cases_in_batch = 32;
constexpr std::size_t most_files_in_batched_case = 256;

/// So that the threads end at nearly the same time.
constexpr std::size_t least_batches_for_thread = 32;

/// `lines` are in order, and none before them starts with the prefix.
SealLines lines_within(const std::string& prefix, SealLines lines) {
    const auto first = std::ranges::find_if(
        lines, [&](const evidence::SealedFile& file) { return file.path >= prefix; });
    const auto last = std::find_if(first, lines.end(), [&](const evidence::SealedFile& file) {
        return !file.path.starts_with(prefix);
    });
    return {first, last};
}

bool has_many_files(const CaseFolder& folder) {
    return folder.sealed.size() > most_files_in_batched_case;
}

}  // namespace

std::vector<CaseFolder> find_case_folders(const Path& run, SealLines seal) {
    const Path nodes = run / evidence::run_file::nodes;
    if (!status_of(nodes, Links::refuse).is_directory()) {
        return {};
    }

    std::vector<CaseFolder> folders;
    for (const DirectoryEntry& entry : list_directory(nodes)) {
        if (entry.type == FileType::directory) {
            folders.push_back({entry.name, evidence::node_path(entry.name) + '/'});
        }
    }
    std::ranges::sort(folders, {}, &CaseFolder::prefix);

    for (CaseFolder& folder : folders) {
        folder.sealed = lines_within(folder.prefix, seal);
        seal = {folder.sealed.data() + folder.sealed.size(), seal.data() + seal.size()};
    }
    return folders;
}

std::vector<evidence::SealedFile> lines_outside(const std::vector<CaseFolder>& folders,
                                                SealLines seal) {
    std::vector<evidence::SealedFile> lines;
    const evidence::SealedFile* next = seal.data();
    for (const CaseFolder& folder : folders) {
        lines.insert(lines.end(), next, folder.sealed.data());
        next = folder.sealed.data() + folder.sealed.size();
    }
    lines.insert(lines.end(), next, seal.data() + seal.size());
    return lines;
}

std::vector<std::span<const CaseFolder>> in_batches(const std::vector<CaseFolder>& folders,
                                                    int threads) {
    const std::size_t least_batches = least_batches_for_thread * static_cast<std::size_t>(threads);
    const std::size_t size =
        std::clamp<std::size_t>(folders.size() / least_batches, 1, most_cases_in_batch);

    std::vector<std::span<const CaseFolder>> batches;
    for (std::span<const CaseFolder> rest = folders; !rest.empty();) {
        const std::span<const CaseFolder> next = rest.first(std::min(size, rest.size()));
        const auto large = std::ranges::find_if(next, has_many_files);

        batches.emplace_back(next.begin(), std::max(large, next.begin() + 1));
        rest = rest.subspan(batches.back().size());
    }

    std::ranges::stable_partition(batches, [](auto batch) { return has_many_files(batch[0]); });
    return batches;
}

}  // namespace tenon::host
