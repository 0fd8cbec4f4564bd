#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tenon/sdk/path.hpp"

namespace tenon::paraview {

/// What a file says about other files.
struct References {
    std::vector<std::string> files;  ///< As it spells them.

    std::size_t readers = 0;          ///< Of a state: how many of its steps read files.
    std::vector<std::string> owners;  ///< Of a state: the names of its steps and views.
};

/// By the name's extension: a state, a collection (.pvd, .vtm, .pvtu and its kin), XDMF or a
/// .series. Any other file names none. Throws DAMAGED_FILE, also for an STL file or one of VTK's
/// XML files that is cut short, which ParaView would read without a word.
std::shared_ptr<const References> read_references(const std::string& name, const Path& location);

/// A staged name as a state must spell it. The XDMF reader needs a folder in the name.
std::string reader_path(const std::string& name);

/// The file's text with other references: one as it is spelt -> the new one.
std::string with_references(const Path& location,
                            const std::map<std::string, std::string>& changes);

/// The text of a state whose only reader reads these files instead.
std::string with_state_data(const Path& location, const std::vector<std::string>& files);

}  // namespace tenon::paraview
