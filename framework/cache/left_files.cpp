#include "tenon/cache/left_files.hpp"

#include <fmt/format.h>

#include "tenon/cache/surroundings.hpp"

namespace tenon::cache {
namespace {

constexpr std::string_view left_by_step = ", made by the step";

}  // namespace

std::string left_file_answer(std::string_view content_answer) {
    return fmt::format("{}{}", content_answer, left_by_step);
}

bool bears_out(std::string_view recorded, std::string_view now) {
    if (!recorded.ends_with(left_by_step)) {
        return recorded == now;
    }
    recorded.remove_suffix(left_by_step.size());
    return recorded == now || now == missing_answer;
}

}  // namespace tenon::cache
