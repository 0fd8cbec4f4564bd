#pragma once

#include <map>
#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::ffmpeg {

constexpr const char* damage_hint = "to use what can be read of it, give `damaged_input: allow`";

/// Name -> description. `check` gives each of them, as null where it does not apply.
std::map<std::string, std::string> value_descriptions();

Diagnosis diagnose(const CheckRequest& request);

Verdict check(const CheckRequest& request);

}  // namespace tenon::ffmpeg
