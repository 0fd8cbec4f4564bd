#include "tenon/sdk/adaptor/fonts.hpp"

#include <algorithm>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// Holds "uses", and links to the application's own fonts in "fonts".
constexpr const char* font_check_folder = "tenon-fonts";

constexpr std::string_view missing_font_mark = "tenon: missing font: ";

/// A line of "uses" is a message and then a pattern for each family, with tabs between them.
constexpr const char* font_check_script = R"(fc_list=$1 folder=$2
while IFS=$'\t' read -r -a use; do
  for pattern in "${use[@]:1}"; do
    if "$fc_list" -q "$pattern" || XDG_DATA_HOME=$folder "$fc_list" -q "$pattern"; then
      continue 2
    fi
  done
  printf '%s\n' "${use[0]}" >&2
  exit 1
done <"$folder/uses")";

bool is_generic_family(std::string family) {
    std::erase_if(family, [](char character) { return character == ' ' || character == '-'; });
    return is_listed(boost::to_lower_copy(family),
                     "cursive emoji fantasy math mono monospace sans sansserif serif systemui");
}

std::string without_control_characters(std::string text) {
    const auto is_control = [](unsigned char character) { return character < ' '; };
    std::ranges::replace_if(text, is_control, ' ');
    return text;
}

std::string family_pattern(const std::string& family) {
    std::string pattern = ":family=";
    for (const char character : without_control_characters(family)) {
        if (std::string_view("\\-:,=_").find(character) != std::string_view::npos) {
            pattern += '\\';
        }
        pattern += character;
    }
    return pattern;
}

std::string font_use_line(const FontUse& use) {
    std::string line = without_control_characters(
        fmt::format("{}{} needs the font '{}', which is not installed", missing_font_mark, use.user,
                    fmt::join(use.families, "' or '")));
    for (const std::string& family : use.families) {
        line += '\t' + family_pattern(family);
    }
    return line + '\n';
}

}  // namespace

void add_font_directory(Plan& plan) {
    plan.env["XDG_DATA_HOME"] = ".";
}

Command font_check_command() {
    return {.argv = {"bash", "-c", font_check_script, "bash", "fc-list", font_check_folder},
            .program_arguments = {0, 4}};
}

void write_font_uses(const Path& step_directory, const std::vector<FontUse>& uses,
                     const std::vector<std::string>& own_files) {
    const Path folder = step_directory / font_check_folder;
    make_directories(folder / "fonts");
    for (std::size_t index = 0; index < own_files.size(); ++index) {
        boost::filesystem::create_symlink("../../" + own_files[index],
                                          folder / "fonts" / std::to_string(index));
    }

    std::string lines;
    std::set<std::vector<std::string>> listed;
    for (const FontUse& use : uses) {
        const bool takes_any =
            use.families.empty() || std::ranges::any_of(use.families, is_generic_family);
        if (!takes_any && listed.insert(use.families).second) {
            lines += font_use_line(use);
        }
    }
    write_new_file(folder / "uses", lines);
}

std::string missing_font_message(const CheckRequest& request, const std::string& advice) {
    std::string message;
    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (line.starts_with(missing_font_mark)) {
            line.remove_prefix(missing_font_mark.size());
            message = fmt::format("{}; {}", valid_utf8(line), advice);
        }
    });
    return message;
}

}  // namespace tenon
