#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon::ffmpeg {

/// What FFmpeg has said, with the level of each message shown. Each list keeps its first few lines.
struct Log {
    std::vector<std::string> errors;          ///< With the warnings that mean a wrong result.
    std::vector<std::string> damage;          ///< What is wrong with an input.
    std::vector<std::string> unused_options;  ///< The names of those that no encoder took.
    std::set<std::string> used_inputs;        ///< The numbers of those that a stream is taken from.
    json::object measures;                    ///< What the filters have measured.
    std::uint64_t frames = 0;                 ///< Written, by the last report of progress.
};

Log read_log(const CheckRequest& request);

}  // namespace tenon::ffmpeg
