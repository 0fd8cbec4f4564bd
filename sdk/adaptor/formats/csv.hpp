#pragma once

#include <cstddef>
#include <string_view>

namespace tenon {

struct CsvShape {
    std::size_t records = 0;  ///< With the header.
    std::size_t columns = 0;
};

/// For a table that the route writes itself: commas, equally long records, and a final line end.
CsvShape read_csv_shape(std::string_view bytes);

/// For a table that a user's script wrote, which may be ragged and have any delimiter. It refuses
/// only one that stops without a line end, within quotes or with fewer cells than the line before.
void require_plausible_csv(std::string_view bytes);

}  // namespace tenon
