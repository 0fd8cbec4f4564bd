#pragma once

#include <string_view>
#include <vector>

#include "tenon/sdk/adaptor/formats/picture.hpp"

namespace tenon {

/// The size of each image in a TIFF or BigTIFF file, overviews included. Every tag's data and
/// every strip and tile must lie within the file.
std::vector<PictureSize> read_tiff_pages(std::string_view bytes);

}  // namespace tenon
