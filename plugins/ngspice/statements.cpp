#include "statements.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

/// In a command, "$name" is a variable and only "$ " starts a comment.
std::string_view without_comment(std::string_view line, bool is_command) {
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        const std::string_view rest = line.substr(offset);
        const bool starts_word =
            offset == 0 || std::string_view(" \t,").find(line[offset - 1]) != std::string::npos;
        const bool is_dollar = is_command ? rest.starts_with("$ ") : rest[0] == '$' && starts_word;

        if (rest[0] == ';' || rest.starts_with("//") || is_dollar) {
            return trimmed(line.substr(0, offset));
        }
    }
    return line;
}

class StatementReader {
public:
    StatementReader(std::string_view text, bool is_script) : text_(text), is_script_(is_script) {}

    void read_line(std::string_view line) {
        line = trimmed(line);
        const bool is_marked_command = line.starts_with("*#");
        const bool is_command = is_script_ || is_in_control_ || is_marked_command;

        line = without_comment(trimmed(line.substr(is_marked_command ? 2 : 0)), is_command);
        if (line.empty() || line.starts_with('*') || line.starts_with('#')) {
            return;
        }
        if (boost::istarts_with(line, ".control") || boost::istarts_with(line, ".endc")) {
            is_in_control_ = boost::istarts_with(line, ".control");
            return;
        }

        const bool continues = is_open_ || line.starts_with('+');
        is_open_ = line.ends_with("\\\\");
        line.remove_suffix(is_open_ ? 2 : 0);

        if (continues && !statements_.empty()) {
            continue_statement(line.substr(line.starts_with('+') ? 1 : 0));
        } else {
            statements_.push_back({.text = std::string(line),
                                   .offset = offset_of(line),
                                   .is_command = is_command,
                                   .is_marked = is_marked_command});
        }
    }

    std::vector<Statement> take() { return std::move(statements_); }

private:
    std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }

    void continue_statement(std::string_view part) {
        Statement& statement = statements_.back();
        statement.text.resize(offset_of(part) - statement.offset, ' ');
        statement.text += part;
    }

    std::string_view text_;
    bool is_script_;
    bool is_in_control_ = false;
    bool is_open_ = false;  ///< Whether the last line ended with two backslashes.
    std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> read_statements(std::string_view text, FileRole role) {
    const bool has_title = role == FileRole::netlist;
    const bool is_script = has_title && boost::istarts_with(text, "*ng_script");
    StatementReader reader(text, is_script || role == FileRole::script);

    for (const std::string_view line : split_lines(text)) {
        const bool is_title = has_title && line.data() == text.data();

        // ngspice follows an include even where the title should be.
        if (!is_title || boost::istarts_with(line, ".inc")) {
            reader.read_line(line);
        }
    }
    return reader.take();
}

}  // namespace tenon::ngspice
