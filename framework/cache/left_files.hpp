#pragma once

#include <string>
#include <string_view>

namespace tenon::cache {

/// The answer about a file that a step found missing, made, read and left behind, such as a
/// download. The result holds while the file is as it was left, and also when it is missing again.
std::string left_file_answer(std::string_view content_answer);

/// Whether today's answer about an observed read bears out the recorded one.
bool bears_out(std::string_view recorded, std::string_view now);

}  // namespace tenon::cache
