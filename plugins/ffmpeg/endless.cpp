#include "endless.hpp"

#include <algorithm>
#include <map>

#include "graph.hpp"
#include "tenon/sdk/adaptor/words.hpp"

namespace tenon::ffmpeg {
namespace {

/// Sources that need a duration -> its place among options without names, from 0.
const std::map<std::string_view, std::size_t> duration_places = {
    {"allrgb allyuv colorchart mptestsrc", 1},
    {"anoisesrc colorspectrum haldclutsrc nullsrc pal100bars pal75bars rgbtestsrc smptebars "
     "smptehdbars testsrc testsrc2 yuvtestsrc",
     2},
    {"aevalsrc anullsrc color sine", 3},
    {"cellauto gradients life mandelbrot sierpinski", std::string_view::npos}};

/// A negative one means no end.
bool has_duration(const Filter& filter, std::size_t place) {
    for (std::size_t index = 0; index < filter.options.size(); ++index) {
        const FilterOption& option = filter.options[index];
        if (option.name.empty() ? index == place : is_listed(option.name, "d duration")) {
            return !option.value.starts_with('-');
        }
    }
    return false;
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
    return std::ranges::any_of(duration_places, [&](const auto& sources) {
        return is_listed(filter.name, sources.first) && !has_duration(filter, sources.second);
    });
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
