#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tenon/store/index.hpp"
#include "tenon/store/reader.hpp"
#include "tenon/store/scan.hpp"

namespace tenon::store {

/// The checks that inspecting, repairing and exporting have in common. Each check keeps what it
/// verified and collects its faults, and none writes.
///
/// Writers publish an object, then the index, then a reference. Checking in the opposite order
/// means that a writer at work never looks like damage.
class Survey {
public:
    /// Throws INVALID_SCHEMA_SNAPSHOT unless the root is a directory.
    explicit Survey(const Path& root);

    const Path& root() const { return root_; }

    void check_snapshots(const std::vector<ScannedEntry>& entries);

    /// A link to a directory, or to nothing, may hide references.
    void check_links(const std::vector<ScannedEntry>& entries);

    /// A missing index is no fault here.
    void load_index();

    void check_objects();

    /// Finds what lies in the store and does not belong there.
    void check_names();

    /// Compares the index, if there is one, with the objects.
    void check_index();

    void add_fault(Fault fault) { faults_.push_back(std::move(fault)); }

    /// By their paths from the root.
    const std::map<std::string, Snapshot>& snapshots() const { return snapshots_; }

    /// The sizes of the root's own objects.
    const std::map<Digest, std::uint64_t>& objects() const { return objects_; }

    const std::optional<Index>& index() const { return index_; }

    /// Each only once.
    std::vector<Fault> faults() const;

    void throw_faults() const;

    /// True for a version 2 reference to the root's own store.
    bool is_own(const Snapshot& snapshot) const;

private:
    template <class Check>
    void collecting(const Check& check);

    std::vector<std::string> names_in_store();

    Path root_;
    std::map<std::string, Snapshot> snapshots_;
    std::map<Digest, std::uint64_t> objects_;
    std::set<Digest> damaged_objects_;
    std::optional<Index> index_;
    std::vector<Fault> faults_;
};

}  // namespace tenon::store
