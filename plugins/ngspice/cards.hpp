#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "statements.hpp"

namespace tenon::ngspice {

/// Something in a netlist that the adaptor must know about.
struct Card {
    enum class Kind {
        include,  ///< `name` is the file.
        library,  ///< `name` is the file, and `detail` the section.
        section,  ///< ".lib name": in a library, a section; elsewhere, PSpice's kind of include.
        section_end,
        subcircuit,
        subcircuit_end,
        condition,
        condition_end,
        parameter,    ///< `detail` is the first character of its value.
        analysis,     ///< `name` is "ac", "tran" and so on.
        measurement,  ///< `detail` is the analysis.
        end,

        data_file,         ///< A file that a model or a command opens.
        sourced_file,      ///< A netlist or script that a command reads.
        analysis_command,  ///< Like `analysis`, or "run".
        measure_command,
        quit_command,
        window_command,  ///< Opens a window or an editor.
    };

    Kind kind = Kind::end;
    std::string name;  ///< In lower case, unless it may be a file.
    std::string detail;

    /// Its bytes in the file: of a parameter, a data file or a sourced file just the name, and
    /// otherwise the whole statement.
    std::size_t offset = 0;
    std::size_t size = 0;

    bool is_command = false;
    bool is_marked = false;  ///< A command that follows "*#".
};

/// The text has no byte order mark.
std::vector<Card> read_cards(std::string_view text, FileRole role);

std::string lower_case(std::string_view text);

}  // namespace tenon::ngspice
