#pragma once

#include <span>

#include "tenon/sdk/table/records.hpp"
#include "tenon/sdk/table/source.hpp"

// Telling the header from the titles above it, when `header_row` does not say.

namespace tenon::table_detail {

/// How many records at the top of a table decide its layout.
constexpr std::size_t layout_sample_size = 200;

/// The index of the header among records, of which there must be one. It is the first record
/// unless those above a later one are clearly titles.
std::size_t find_header(std::span<const CsvRecord> records);

/// Throws AMBIGUOUS_TABLE if the first of these records may well not be the header.
void require_clear_header(const TableSource& source, std::span<const CsvRecord> records);

/// Whether a row has a cell for each column of the header, and nothing beyond them.
bool fits_header(const CsvRecord& row, const CsvRecord& header);

}  // namespace tenon::table_detail
