#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tenon/evidence/node_records.hpp"
#include "tenon/runtime/secrets.hpp"

namespace tenon::runtime {

/// Takes a step's outputs from its directory into the case's outputs/, read-only and digested.
/// No process of the step may be left.
///
/// A file with one name is moved, which costs nothing. One that is reached through a link or has
/// other names is copied, so that no retained file shares an inode with anything of the user's.
class OutputCollector {
public:
    /// `work` must be resolved.
    OutputCollector(Path work, Path destination)
        : work_(std::move(work)), destination_(std::move(destination)) {}

    /// Throws OUTPUT_MISSING, OUTPUT_INVALID or SECRET_IN_OUTPUT, and has then moved nothing.
    std::vector<evidence::OutputRecord> collect(const std::vector<DeclaredOutput>& declared,
                                                const Secrets& secrets);

    /// Puts back what was moved, and removes outputs/.
    void undo();

    /// Removes outputs/ with what was moved there, and the files that were copied there.
    void discard();

private:
    struct Found {
        Path location;  ///< With every link resolved.
        bool is_directory = false;
        bool is_movable = false;
        Content content;
    };

    evidence::OutputRecord survey(const DeclaredOutput& output, const std::string& stored);
    void survey_path(const std::string& name, const std::string& stored, const Path& location,
                     bool through_link);
    Path follow_link(const std::string& name, const Path& link) const;
    void refuse_secrets(const evidence::OutputRecord& output, const Secrets& secrets) const;
    void place(const std::string& stored, Found& found);
    Content content_at(const std::string& stored) const;

    Path work_;
    Path destination_;
    std::map<std::string, Found> found_;  ///< By path below outputs/.
    std::set<Path> open_directories_;
    std::vector<std::pair<Path, Path>> moved_;
};

}  // namespace tenon::runtime
