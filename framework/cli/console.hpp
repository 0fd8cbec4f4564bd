#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cli {

enum class Colour { red, green, yellow, bold, dim };

/// The program's two streams: results go to standard output, progress and faults to standard error.
/// Writing never throws, so that a stream that has gone cannot end a run half way.
class Console {
public:
    explicit Console(bool wants_json);

    /// With --json a command prints one JSON object and no other result.
    bool wants_json() const { return wants_json_; }

    /// Writes to standard output exactly these bytes.
    void write(std::string_view bytes) const;

    /// Writes the one JSON object of --json.
    template <class Record>
    void reply(const Record& record) const {
        write(message_text(record) + '\n');
    }

    /// Replies with the record, or without --json lets `show` print it for a person.
    template <class Record>
    void present(const Record& record, void (*show)(const Console&, const Record&)) const {
        if (wants_json_) {
            reply(record);
        } else {
            show(*this, record);
        }
    }

    /// Whether a write to standard output has failed. Nothing more is written there.
    bool has_lost_output() const { return output_error_ != 0; }

    /// Throws IO_ERROR if results were lost, unless their reader had merely seen enough.
    void require_written() const;

    /// Writes text to standard output, with control characters made harmless, and a line feed.
    void line(std::string_view text = {}) const;

    /// Lines up the cells in columns. The first row is the heading.
    void table(const std::vector<std::vector<std::string>>& rows) const;

    /// Writes text and a line feed to standard error. Pass users' text through `printable`.
    void note(std::string_view text) const;

    /// Writes to standard error exactly these bytes: for a line that is redrawn.
    void draw(std::string_view bytes) const;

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
    mutable int output_error_ = 0;
};

/// The text with each control character but tab and line feed shown as an escape, so that a log or
/// a file name cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace tenon::cli
