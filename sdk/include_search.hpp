#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// A model's main file, or one that it pulls in.
struct ModelFile {
    Path seen_as;      ///< From the main file's folder. It may start with "..", "~" or "/".
    std::string name;  ///< In the step's directory, where those become "_up", "_home" and "_root".

    /// Absent for the output of a node that has yet to run.
    std::optional<Path> location;

    bool is_among_sources = false;  ///< Whether the files beside it are the user's own.
};

/// Finds the files that a model refers to: from the main file's folder, and then from that of the
/// file which holds the reference. In each, an input of that name wins over the user's file.
///
/// A search for "sources" and one in the step's directory give the same names, so "prepare" can
/// point each reference at its staged file.
class IncludeSearch {
public:
    /// Searches the user's files too. `main` is the name of an input.
    IncludeSearch(const SourcesRequest& request, const std::string& main);

    /// Searches nothing but the staged files.
    IncludeSearch(const StepRequest& request, const std::string& main);

    const ModelFile& main() const { return main_; }

    /// Nothing if there is no such file. Throws INVALID_SOURCE if two files would get one name.
    std::optional<ModelFile> find(const ModelFile& from, const std::string& reference);

    /// The user's files that were found so far, and the paths that were tried in vain.
    FoundSources found() const;

private:
    IncludeSearch(const std::vector<InputFile>& inputs, const std::string& main, bool is_staged);

    std::optional<ModelFile> find_as(const Path& seen_as, const std::vector<Path>& locations);
    std::optional<ModelFile> find_input(const Path& seen_as);
    bool is_present(const Path& location);
    void settle(const std::string& name, const std::optional<Path>& location);

    std::map<std::string, InputFile> inputs_;
    bool is_staged_;
    ModelFile main_;

    /// What each name that is no input turned out to be, or that it is nothing.
    std::map<std::string, std::optional<Path>> settled_;
    std::set<Path> absent_;
};

}  // namespace tenon
