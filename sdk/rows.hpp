#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// A route's schema with the field `rows` and the options for reading it from a CSV file.
std::string with_rows_fields(std::string_view schema);

/// The `rows` parameter of a step: a list of maps, or the name of a staged CSV file.
class Rows {
public:
    /// Throws the faults of the file and of its options.
    static Rows read(const json::object& parameters, const std::vector<InputFile>& inputs);

    /// For use before the run. Nothing for a file that a node has yet to write, and for an empty
    /// list, which may stand in for one that is not known yet.
    static std::optional<Rows> read_if_known(const json::object& parameters,
                                             const std::vector<InputFile>& inputs);

    /// Those of the file, or every key of the maps in the order of first use.
    const std::vector<std::string>& columns() const { return columns_; }

    std::size_t size() const { return rows_.size(); }

    /// Maps, which need not have every column.
    const json::array& maps() const { return rows_; }

    /// Null where the row lacks the column.
    const json::value& cell(std::size_t row, std::string_view column) const;

    /// Throws about the parameter at `pointer`, unless the column exists. An empty list has any.
    void require_column(std::string_view column, const std::string& pointer) const;

    /// Throws INVALID_VALUE, placed at the row in the document or in the file.
    [[noreturn]] void refuse_row(std::size_t row, std::string_view cause, std::string hint) const;

private:
    Rows() = default;

    void take_list(const json::array& list);

    std::vector<std::string> columns_;
    json::array rows_;
    std::string file_;  ///< Empty for a list.
    std::vector<int> lines_;
};

}  // namespace tenon
