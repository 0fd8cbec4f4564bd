#pragma once

#include <span>
#include <string>
#include <vector>

#include "tenon/sdk/table/records.hpp"
#include "tenon/sdk/table/source.hpp"

namespace tenon::table_detail {

struct NamedColumn {
    std::string name;
    std::size_t index = 0;  ///< Among the cells of a record.
};

/// The columns that the header names. Throws, up to a screenful, every row that does not fit it and
/// every name that is missing or occurs twice. A column with no name and no values is left out.
std::vector<NamedColumn> check_shape(const TableSource& source, const CsvRecord& header,
                                     std::span<const CsvRecord> rows, char delimiter);

}  // namespace tenon::table_detail
