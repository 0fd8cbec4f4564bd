#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"

namespace tenon::cli {

enum class Colour { red, green, yellow, bold, dim };

/// The program's two streams: results go to standard output, progress and faults to standard error.
class Console {
public:
    explicit Console(bool wants_json);

    /// With --json a command prints one JSON object and no other result.
    bool wants_json() const { return wants_json_; }

    /// Writes to standard output exactly these bytes.
    void write(std::string_view bytes) const;

    /// Writes text to standard output, with control characters made harmless, and a line feed.
    void line(std::string_view text = {}) const;

    /// Lines up the cells in columns. The first row is the heading.
    void table(const std::vector<std::vector<std::string>>& rows) const;

    /// Writes text and a line feed to standard error.
    void note(std::string_view text) const;

    /// Each with its place, its line and caret, and its hint, to standard error.
    void show_faults(const std::vector<Fault>& faults, std::string_view label = "error") const;

    /// Whether standard error is a terminal that can redraw a line.
    bool is_live() const { return live_; }

    /// For standard error. The text as it is, where colour is not wanted.
    std::string coloured(Colour colour, std::string_view text) const;

private:
    std::string fault_text(const Fault& fault, std::string_view label) const;

    bool wants_json_;
    bool live_;
    bool colour_;
};

/// The text with each control character but tab and line feed shown as an escape, so that a log or
/// a file name cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace tenon::cli
