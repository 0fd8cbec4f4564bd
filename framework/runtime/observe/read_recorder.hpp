#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tenon/runtime/observe/made_files.hpp"
#include "tenon/runtime/observe/sighting.hpp"
#include "tenon/runtime/observe/system_calls.hpp"

namespace tenon::runtime {

/// Keeps what one attempt does outside its own directories. Each path is examined while the call
/// that first names it is held, so what is kept is what the step then found.
class ReadRecorder {
public:
    /// The job must outlive it.
    ReadRecorder(const AttemptJob& job, const Path& work, const Path& private_directory);

    const std::string& work() const { return work_; }

    /// Returns the type of what is there, if that was looked at.
    FileType note(Use use, std::string_view absolute_path);

    /// Notes a reason why the reads may not describe the result.
    void doubt(std::string reason) { doubts_.insert(std::move(reason)); }

    /// Call once, when no process of the step is left.
    ObservedReads finish();

    bool has_written_outside() const { return written_outside_; }

    /// Some of the paths in its own directory that the step asked for.
    const std::set<std::string>& asked_for_inside() const { return asked_for_inside_; }

private:
    std::string follow_own_links(std::string path) const;
    bool is_own(std::string_view path) const;
    bool is_ignored(Use use, const std::string& path) const;
    FileType note_inside(Use use, const std::string& path);
    void note_in_run(Use use, const std::string& path);
    FileType note_outside(Use use, const std::string& path);
    void note_write(Use use, const std::string& path, Sighting& sighting);
    void note_read(const std::string& path, Sighting& sighting);
    void note_links_on_the_way(const std::string& path);
    void note_interpreter(const std::string& program);
    Sighting& sight(const std::string& path);
    void mark_appended_reads();
    void withhold_secrets(ObservedReads& observed) const;

    const AttemptJob& job_;
    std::string work_;
    std::vector<std::string> own_directories_;
    cache::DigestMemo memo_;
    cache::Surroundings surroundings_;
    PathSet search_directories_;

    Sightings sightings_;
    MadeFiles made_;
    PathSet made_in_run_;
    std::map<std::string, std::uint64_t> sizes_before_appending_;
    std::set<std::string> tried_as_links_;
    std::set<std::string> bytecode_;
    std::set<std::string> asked_for_inside_;
    std::set<std::string> programs_inside_;
    std::set<std::string> doubts_;
    bool made_links_ = false;
    bool written_outside_ = false;
};

}  // namespace tenon::runtime
