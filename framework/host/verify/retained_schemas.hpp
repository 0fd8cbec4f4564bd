#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "tenon/host/verify/sealed_folder.hpp"
#include "tenon/registry/schema.hpp"
#include "tenon/store/reader.hpp"

namespace tenon::host {

/// The schema references of one run, which the seal leaves out, and the store that an export has
/// of its own. Each distinct reference is verified once. Safe to use from many threads.
class RetainedSchemas {
public:
    explicit RetainedSchemas(const Path& run);

    bool is_export() const { return is_export_; }

    /// These throw unless the folder's reference is the sealed one, and its schema accepts the
    /// document beside it. Without a sealed digest they account for no reference.
    void check_run(SealedFolder& top, const std::optional<Digest>& sealed);
    void check_case(SealedFolder& folder, const std::optional<Digest>& sealed,
                    const json::value& parameters);

    /// Throws unless an export's store is what its references need. Call it after all the others.
    void check_exported_store(SealedFolder& top) const;

private:
    struct Verified {
        store::Reference reference;
        Digest sealed;
        registry::Schema schema;
    };

    const Verified& require_reference(SealedFolder& folder, const Digest& sealed,
                                      std::string_view root);
    Verified verify_reference(SealedFolder& folder, const Digest& sealed, std::string_view root);

    bool is_export_;
    store::Reader reader_;

    std::mutex mutex_;
    std::map<Digest, Verified> by_text_;
};

}  // namespace tenon::host
