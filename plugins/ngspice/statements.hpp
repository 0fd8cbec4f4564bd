#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenon::ngspice {

/// How ngspice reads a file.
enum class FileRole {
    netlist,  ///< Its first line is a title.
    include,
    script,  ///< Every line is a command.
};

/// A line of a netlist with the lines that continue it.
struct Statement {
    /// As long as in the file, but with spaces for comments, line ends and continuation marks.
    std::string text;

    std::size_t offset = 0;
    bool is_command = false;  ///< In a .control block or a script, or after "*#".
    bool is_marked = false;   ///< After "*#".
};

/// Leaves out the title, comments, and the lines that open and close a .control block.
std::vector<Statement> read_statements(std::string_view text, FileRole role);

}  // namespace tenon::ngspice
