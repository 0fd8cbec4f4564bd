#pragma once

#include <map>
#include <string>
#include <vector>

#include "tenon/host/reserved_places.hpp"
#include "tenon/host/verified_run.hpp"

namespace tenon::host {

/// Copies outputs of a run to places below one directory, a file at a time. It follows no link
/// below that directory and deletes nothing.
class Delivery {
public:
    /// `base` has its links resolved, and need not exist.
    Delivery(const VerifiedRun& run, Path base, bool force);

    /// `path` is from the base. Throws RESERVED_DESTINATION. Outputs are numbered from 0.
    void add(const evidence::IndexedOutput& output, const std::string& path);

    /// Throws DESTINATION_EXISTS for each thing that is in the way. It writes nothing.
    void survey();

    /// Copies what the survey found wanting. No file takes its name until all are durable and have
    /// their sealed digests, and the names are durable when this returns. Hold the run's amendment.
    void copy();

    /// After the survey: whether anything of that output is to be made.
    bool is_wanting(std::size_t number) const { return wanting_[number]; }

private:
    enum class Found { nothing, the_same, other_file, other_thing };

    struct Item {
        std::size_t output = 0;
        Path source;
        Path target;
        Path draft;
        Member member;
        Found found = Found::nothing;
    };

    void add_directory(const Path& directory, std::size_t output);
    void survey_directories(std::vector<Fault>& faults);
    static Found look_at(const Item& file);
    void for_each_file(void (*work)(const Item&)) const;
    static void write_draft(const Item& file);
    static void name_draft(const Item& file);

    Path run_;
    Path base_;
    bool force_;
    ReservedPlaces reserved_;

    /// Each with the first output that needs it. A parent sorts before what it holds.
    std::map<std::string, std::size_t> directories_;
    std::vector<Item> files_;
    std::vector<bool> wanting_;
};

}  // namespace tenon::host
