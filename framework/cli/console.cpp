#include "tenon/cli/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

/// Zero, or the `errno` of the write that failed.
int write_to_stream(int stream, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(stream, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EAGAIN) {
            // Whoever shares the stream has made it non-blocking.
            pollfd writable{stream, POLLOUT, 0};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool can_redraw() {
    return ::isatty(STDERR_FILENO) == 1 && cache::environment_value("TERM") != "dumb";
}

const char* colour_code(Colour colour) {
    switch (colour) {
        case Colour::red:
            return "1;31";
        case Colour::green:
            return "32";
        case Colour::yellow:
            return "33";
        case Colour::bold:
            return "1";
        case Colour::dim:
            return "2";
    }
    return "0";
}

/// A cell must not break its row.
std::string cell_on_one_line(std::string_view cell) {
    std::string text = printable(cell);
    std::ranges::replace(text, '\n', ' ');
    std::ranges::replace(text, '\t', ' ');
    return text;
}

/// "file:line:column: ", as far as it is known.
std::string fault_place(const Fault& fault) {
    if (fault.file.empty()) {
        return {};
    }

    std::string place = fault.file;
    if (fault.line > 0) {
        place += fmt::format(":{}", fault.line);
    }
    if (fault.line > 0 && fault.column > 0) {
        place += fmt::format(":{}", fault.column);
    }
    return printable(place) + ": ";
}

/// The blanks that reach a column of a line when it is shown. Tabs stay, so both lines agree.
std::string blanks_before(std::string_view line, int column) {
    std::string blanks;
    while (--column > 0 && !line.empty()) {
        std::size_t length = 1;
        while (length < line.size() && (line[length] & 0xC0) == 0x80) {
            ++length;
        }

        const std::string shown = printable(line.substr(0, length));
        blanks.append(character_count(shown), shown == "\t" ? '\t' : ' ');
        line.remove_prefix(length);
    }
    return blanks;
}

/// For text below a fault's first line: its further lines are indented too.
std::string indented_for_fault(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        result += c == '\n' ? std::string("\n    ") : std::string(1, c);
    }
    return result;
}

}  // namespace

Console::Console(bool wants_json)
    : wants_json_(wants_json),
      live_(can_redraw()),
      colour_(live_ && cache::environment_value("NO_COLOR").value_or("").empty()) {}

void Console::write(std::string_view bytes) const {
    if (!has_lost_output()) {
        output_error_ = write_to_stream(STDOUT_FILENO, bytes);
    }
}

void Console::require_written() const {
    if (has_lost_output() && output_error_ != EPIPE) {
        errno = output_error_;
        throw_system_error("write", "standard output");
    }
}

void Console::line(std::string_view text) const {
    write(printable(text) + '\n');
}

void Console::table(const std::vector<std::vector<std::string>>& rows) const {
    std::vector<std::vector<std::string>> shown;
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        std::vector<std::string>& cells = shown.emplace_back();
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            cells.push_back(cell_on_one_line(row[i]));
            widths[i] = std::max(widths[i], character_count(cells[i]));
        }
    }

    std::string text;
    for (const std::vector<std::string>& cells : shown) {
        std::string row;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            row += cells[i];
            row.append(widths[i] - character_count(cells[i]) + 2, ' ');
        }
        row.erase(row.find_last_not_of(' ') + 1);
        text += row + '\n';
    }
    write(text);
}

void Console::note(std::string_view text) const {
    draw(std::string(text) + '\n');
}

void Console::draw(std::string_view bytes) const {
    write_to_stream(STDERR_FILENO, bytes);
}

void Console::show_faults(const std::vector<Fault>& faults, std::string_view label) const {
    for (const Fault& fault : faults) {
        draw(fault_text(fault, label));
    }
}

std::string Console::coloured(Colour colour, std::string_view text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", colour_code(colour), text)
                   : std::string(text);
}

std::string Console::fault_text(const Fault& fault, std::string_view label) const {
    const Colour colour = label == "error" ? Colour::red : Colour::yellow;
    std::string text = fmt::format("{}{}: {} {}\n", fault_place(fault), coloured(colour, label),
                                   indented_for_fault(fault.message),
                                   coloured(Colour::dim, '[' + printable(fault.code) + ']'));

    if (!fault.excerpt.empty()) {
        const std::string number = std::to_string(fault.line);
        text += fmt::format("  {} | {}\n", number, printable(fault.excerpt));
        if (fault.column > 0) {
            text += fmt::format("  {} | {}{}\n", std::string(number.size(), ' '),
                                blanks_before(fault.excerpt, fault.column), coloured(colour, "^"));
        }
    }

    if (!fault.node.empty()) {
        text += fmt::format("  node: {}\n", printable(fault.node));
    }
    if (!fault.path.empty() && fault.message.find(fault.path) == std::string::npos) {
        text += fmt::format("  path: {}\n", printable(fault.path));
    }
    if (!fault.hint.empty()) {
        text += fmt::format("  hint: {}\n", indented_for_fault(fault.hint));
    }
    return text;
}

std::string printable(std::string_view text) {
    const std::string valid = valid_utf8(text);

    std::string shown;
    for (std::size_t i = 0; i < valid.size(); ++i) {
        const auto byte = static_cast<unsigned char>(valid[i]);
        const auto next = static_cast<unsigned char>(valid[i + 1]);

        // U+0080 to U+009F are controls too.
        if (byte == 0xC2 && next < 0xA0) {
            shown += fmt::format("\\u{:04x}", next);
            ++i;
        } else if ((byte < 0x20 && byte != '\t' && byte != '\n') || byte == 0x7F) {
            shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += valid[i];
        }
    }
    return shown;
}

}  // namespace tenon::cli
