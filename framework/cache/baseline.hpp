#pragma once

#include <string>
#include <vector>

#include "tenon/cache/key.hpp"
#include "tenon/evidence/layout.hpp"

namespace tenon::cache {

/// The latest earlier runs of a document, against which a cache miss is explained.
/// Safe to use from many threads.
class Baseline {
public:
    /// `document` is its path from the output root. `own_id` is left out.
    Baseline(const evidence::OutputRoot& root, const std::string& document,
             const std::string& own_id);

    /// Why the cache has no entry for a case: what differs from when it last had a key.
    std::vector<std::string> explain(const std::string& node_id, const std::vector<KeyPart>& parts,
                                     const std::vector<evidence::InputRecord>& inputs) const;

private:
    std::vector<Path> runs_;
};

}  // namespace tenon::cache
