#pragma once

#include <span>
#include <string>
#include <vector>

#include "tenon/evidence/seal.hpp"
#include "tenon/sdk/path.hpp"

// How the lines of a seal are shared among the cases' directories, and those among threads.

namespace tenon::host {

/// A directory in nodes/, with the lines of the seal that lie in it.
struct CaseFolder {
    std::string node_id;
    std::string prefix;
    std::span<const evidence::SealedFile> sealed;
};

/// In byte order of prefix, as the seal is.
std::vector<CaseFolder> find_case_folders(const Path& run,
                                          std::span<const evidence::SealedFile> seal);

/// These include the lines of any case whose directory has gone.
std::vector<evidence::SealedFile> lines_outside(const std::vector<CaseFolder>& folders,
                                                std::span<const evidence::SealedFile> seal);

/// Neighbours that one thread checks together, so that their adaptor is asked once. A case with
/// very many files comes first and alone, since it would otherwise keep one thread busy at the end.
std::vector<std::span<const CaseFolder>> in_batches(const std::vector<CaseFolder>& folders,
                                                    int threads);

}  // namespace tenon::host
