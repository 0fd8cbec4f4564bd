#pragma once

#include <map>
#include <string>

#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/protocol.hpp"

// What the routes that encode media share.

namespace tenon {

/// By its extension, in any case. Throws DAMAGED_FILE unless it is whole and of a known format.
MediaSummary read_media_file(const std::string& name, const Path& location);

/// Name -> description of each value that `judge_media` gives.
std::map<std::string, std::string> media_value_descriptions();

/// Adds the check "media" and the values, for a file in a format of media.hpp or for a
/// directory of stills. Media with no frame and no sound fails. A verdict that has failed already
/// is returned as it is.
Verdict judge_media(const OutputFile& output, Verdict verdict);

/// `require_uncut_media` for each staged file, failing the step with INVALID_SOURCE. So does a .ttf
/// or .otf file that is no whole font, for which applications quietly take another.
void require_uncut_inputs(const StepRequest& request, const std::string& hint);

}  // namespace tenon
