#include "tenon/sdk/table/source.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/encoding.hpp"
#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::table_detail {
namespace {

std::string converted_to_utf8(std::string_view bytes, const std::string& encoding) {
    std::optional<Converted> converted = to_utf8(bytes, encoding);
    if (!converted) {
        throw Error("INVALID_ENCODING", fmt::format("there is no encoding '{}'", encoding),
                    "give `encoding` a name that `iconv -l` lists, such as windows-1252 or utf-16");
    }

    std::string text = std::move(converted->text);
    if (!converted->unread.empty()) {
        Fault fault{.code = "INVALID_ENCODING",
                    .message = fmt::format("expected {} text, found the byte 0x{:02X}", encoding,
                                           static_cast<unsigned char>(converted->unread.front())),
                    .hint = "set `encoding` to that of the file"};
        place_at_offset(fault, text, text.size());
        throw Error(std::move(fault));
    }
    return text;
}

std::string with_line_feeds(std::string_view text) {
    std::string result;
    result.reserve(text.size() + 1);

    char previous = '\0';
    for (const char character : text) {
        if (character != '\n' || previous != '\r') {
            result += character == '\r' ? '\n' : character;
        }
        previous = character;
    }

    if (!result.ends_with('\n')) {
        result += '\n';
    }
    return result;
}

std::string decoded_table(std::string_view bytes, const TableOptions& options) {
    if (bytes.size() > table_size_limit) {
        throw Error("LIMIT_EXCEEDED",
                    fmt::format("the table is larger than {} MiB", table_size_limit >> 20),
                    "split it, or hand it to a step as a file");
    }

    std::string converted;
    if (options.encoding) {
        converted = converted_to_utf8(bytes, *options.encoding);
        bytes = converted;
    }
    std::string text = with_line_feeds(without_bom(bytes));

    if (std::optional<Fault> fault = encoding_fault(text)) {
        fault->hint =
            "save the table as CSV in UTF-8, or set `encoding`, such as windows-1252 or utf-16";
        throw Error(std::move(*fault));
    }
    return text;
}

}  // namespace

TableSource::TableSource(std::string name, std::string_view bytes, const TableOptions& options)
    : name_(std::move(name)) {
    try {
        text_ = decoded_table(bytes, options);
    } catch (Error& error) {
        error.faults().front().file = name_;
        throw;
    }
}

Fault TableSource::placed(Fault fault, int line, std::string_view part) const {
    fault.file = name_;
    fault.line = line;
    fault.column = 1;
    add_excerpt(fault, text_);

    const std::size_t offset = fault.excerpt.find(part);
    if (offset != std::string::npos) {
        fault.column += static_cast<int>(character_count(fault.excerpt.substr(0, offset)));
    }
    return fault;
}

void TableSource::refuse(Fault fault, int line, std::string_view part) const {
    throw Error(placed(std::move(fault), line, part));
}

std::string shown_cell(std::string_view cell) {
    std::string shown = shortened(cell, 40);
    std::ranges::replace(shown, '\n', ' ');
    return fmt::format("'{}'", shown);
}

}  // namespace tenon::table_detail
