#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/table.hpp"

namespace tenon::table_detail {

/// The text of a table: UTF-8, with no byte order mark, and with a line feed after every line.
class TableSource {
public:
    /// Throws LIMIT_EXCEEDED or INVALID_ENCODING.
    TableSource(std::string name, std::string_view bytes, const TableOptions& options);

    std::string_view text() const { return text_; }

    /// Adds the file, the line and its excerpt. The column is that of `part`, if the line has it.
    Fault placed(Fault fault, int line, std::string_view part = {}) const;

    [[noreturn]] void refuse(Fault fault, int line, std::string_view part = {}) const;

private:
    std::string name_;
    std::string text_;
};

/// A cell in quotes, for a message.
std::string shown_cell(std::string_view cell);

}  // namespace tenon::table_detail
