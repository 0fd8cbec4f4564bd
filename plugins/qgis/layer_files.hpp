#pragma once

#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::qgis {

/// Adds what belongs to a staged layer: its sidecars, and the sources of a .vrt file.
void add_layer_sources(const SourcesRequest& request, const std::string& input,
                       FoundSources& found);

/// The features of a shapefile, on which its .shp, .shx and .dbf must agree. Throws DAMAGED_FILE.
std::size_t count_shapes(const Path& shapefile);

/// Throws DAMAGED_FILE unless the file is whole and fits the driver's description of it. A format
/// that is not known here passes.
void require_layer(const Path& location, const json::object& description);

}  // namespace tenon::qgis
