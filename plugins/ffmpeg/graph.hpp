#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenon::ffmpeg {

/// Without the quotes and backslashes of either level.
struct FilterOption {
    std::string name;  ///< Empty if the option is given by its position.
    std::string value;
};

struct Filter {
    std::string name;  ///< Without its "@instance".
    std::vector<FilterOption> options;

    /// Where the options are in the text of the graph.
    std::size_t options_start = 0;
    std::size_t options_end = 0;

    /// Empty if no option has that name.
    std::string_view value_of(std::string_view option_name) const;
};

/// Takes the text before the first bare one of `ends`. It loses one level of quotes and
/// backslashes, and the bare white space around it.
std::string take_token(std::string_view& rest, std::string_view ends);

/// Splits a graph as FFmpeg does. It refuses nothing: FFmpeg reports what is wrong with it.
std::vector<Filter> parse_graph(std::string_view graph);

/// The text, for a graph, from which FFmpeg reads exactly these options.
std::string options_text(const std::vector<FilterOption>& options);

/// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

}  // namespace tenon::ffmpeg
