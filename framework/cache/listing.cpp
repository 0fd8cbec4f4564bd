#include "tenon/cache/listing.hpp"

#include "tenon/cache/surroundings.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/workflow/reading/source_filter.hpp"

namespace tenon::cache {
namespace {

/// Unlike `SourceFilter::is_state_root`, it does not mind a directory that it may not enter.
bool holds_state(const Path& directory) {
    return is_present(evidence::OutputRoot(directory).state());
}

}  // namespace

std::string listing_answer(const Path& directory) {
    const FileStatus status = status_of(directory);
    if (!status.is_directory()) {
        return presence_answer(status);
    }

    Hasher hasher;
    for (const DirectoryEntry& entry :
         workflow::SourceFilter(workflow::Excluded()).list(directory)) {
        const bool is_by_product =
            entry.name == bytecode_folder ||
            (entry.type == FileType::directory && holds_state(directory / entry.name));
        if (!is_by_product) {
            // A listing tells directories from files, with no further call to observe.
            hasher.add_field(entry.type == FileType::directory ? entry.name + '/' : entry.name);
        }
    }
    return hasher.finish().hex();
}

}  // namespace tenon::cache
