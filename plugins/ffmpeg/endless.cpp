#include "endless.hpp"

#include <algorithm>

#include "graph.hpp"
#include "tenon/sdk/adaptor/words.hpp"

namespace tenon::ffmpeg {
namespace {

constexpr std::string_view endless_sources =
    "aevalsrc allrgb allyuv anoisesrc anullsrc avsynctest cellauto color colorchart colorspectrum "
    "gradients haldclutsrc life mandelbrot mptestsrc nullsrc pal100bars pal75bars rgbtestsrc "
    "sierpinski sine smptebars smptehdbars testsrc testsrc2 yuvtestsrc";

/// Options without names may include the duration, which is never the first.
bool may_have_duration(const Filter& filter) {
    const auto unnamed = std::ranges::count(filter.options, "", &FilterOption::name);
    return unnamed > 1 || !filter.value_of("d").empty() || !filter.value_of("duration").empty();
}

bool is_endless(const Filter& filter) {
    if (is_listed(filter.name, "loop aloop")) {
        return !filter.options.empty() &&
               (filter.options.front().value == "-1" || filter.value_of("loop") == "-1");
    }
    if (is_listed(filter.name, "movie amovie")) {
        return filter.value_of("loop") == "0";
    }
    if (filter.name == "apad") {
        return filter.options.empty();
    }
    if (filter.name == "tpad") {
        return filter.value_of("stop") == "-1";
    }
    return is_listed(filter.name, endless_sources) && !may_have_duration(filter);
}

bool may_end_stream(const Filter& filter) {
    return is_listed(filter.name, "trim atrim amerge join") ||
           is_listed(filter.value_of("shortest"), "1 true") ||
           is_listed(filter.value_of("eof_action"), "endall") ||
           is_listed(filter.value_of("duration"), "first shortest");
}

}  // namespace

std::string endless_filter(std::string_view graph) {
    const std::vector<Filter> filters = parse_graph(graph);
    const auto endless = std::ranges::find_if(filters, is_endless);
    if (endless == filters.end() || std::ranges::any_of(filters, may_end_stream)) {
        return {};
    }
    return endless->name;
}

}  // namespace tenon::ffmpeg
