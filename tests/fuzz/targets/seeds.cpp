#include "seeds.hpp"

#include <algorithm>
#include <set>

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::fuzz {
namespace {

constexpr std::string_view file_mark = "\n@@@ ";

/// Removes the text up to `end`, and `end` itself, and returns the former.
std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

/// `code` starts after the opening quote.
std::string take_raw_literal(std::string_view& code) {
    const std::string_view delimiter = take_until(code, "(");
    return std::string(take_until(code, fmt::format("){}\"", delimiter)));
}

std::string take_plain_literal(std::string_view& code) {
    constexpr std::string_view letters = "nrt0";
    constexpr std::string_view meanings("\n\r\t\0", 4);

    std::string literal;
    std::size_t at = 0;
    for (; at + 1 < code.size() && code[at] != '"'; ++at) {
        const std::size_t letter = code[at] == '\\' ? letters.find(code[++at]) : letters.size();
        literal += letter < letters.size() ? meanings[letter] : code[at];
    }
    code.remove_prefix(std::min(code.size(), at + 1));
    return literal;
}

void collect_literals(std::string_view code, std::set<std::string>& literals) {
    std::string literal;
    while (code.find('"') != std::string_view::npos) {
        const std::string_view before = take_until(code, "\"");
        if (before.ends_with('\'') && code.starts_with('\'')) {
            continue;
        }
        if (!trimmed(before).empty() && trimmed(before) != "R") {
            literals.insert(std::exchange(literal, {}));
        }
        literal += before.ends_with('R') ? take_raw_literal(code) : take_plain_literal(code);
    }
    literals.insert(literal);
}

std::string from_hex_listing(std::string_view listing) {
    std::string digits;
    for (const std::string_view line : split_lines(listing)) {
        digits += line.substr(0, line.find('#'));
    }
    return boost::algorithm::unhex(boost::erase_all_copy(digits, " "));
}

}  // namespace

Files files_below(const Path& folder) {
    Files files;
    for (const DirectoryEntry& entry : list_below(folder)) {
        if (entry.type == FileType::file) {
            files[entry.name] = read_file(folder / entry.name);
        }
    }
    return files;
}

std::vector<std::string> example_texts(std::string_view extension) {
    const Path examples = test::source_directory() / "examples";

    std::vector<std::string> texts;
    for (const DirectoryEntry& entry : list_below(examples)) {
        if (entry.name.ends_with(extension) && entry.name.find("/outputs/") == std::string::npos) {
            texts.push_back(read_file(examples / entry.name));
        }
    }
    return texts;
}

Files route_example(const std::string& name) {
    const Path folder = test::source_directory() / "examples/routes" / name;

    Files files;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        Path file = entry.name;
        if (file.extension() == ".hex") {
            const std::string listing = read_file(folder / file);
            files[file.replace_extension(".aseprite").string()] = from_hex_listing(listing);
        } else if (entry.type == FileType::file) {
            files[entry.name] = read_file(folder / file);
        }
    }
    return files;
}

std::vector<std::string> literals_in(const std::vector<Path>& paths) {
    std::set<std::string> literals;
    for (const Path& path : paths) {
        const Path whole = test::source_directory() / path;
        const Files files = status_of(whole).is_directory()
                                ? files_below(whole)
                                : Files{{path.string(), read_file(whole)}};

        for (const auto& [name, code] : files) {
            if (name.ends_with(".cpp") || name.ends_with(".json")) {
                collect_literals(code, literals);
            }
        }
    }

    literals.erase("");
    return {literals.begin(), literals.end()};
}

std::vector<Path> tests_of(const std::string& plugin) {
    std::vector<Path> paths;
    for (const DirectoryEntry& entry : list_below(test::source_directory() / "tests")) {
        if (entry.name == plugin || Path(entry.name).stem().string().starts_with(plugin + '_')) {
            paths.push_back(Path("tests") / entry.name);
        }
    }
    return paths;
}

void append(std::vector<std::string>& seeds, const std::vector<std::string>& more) {
    seeds.insert(seeds.end(), more.begin(), more.end());
}

Bundle Bundle::parse(std::string_view text) {
    Bundle bundle{.head = std::string(take_until(text, file_mark))};
    while (!text.empty()) {
        const std::string_view name = take_until(text, "\n");
        bundle.files.emplace_back(name, take_until(text, file_mark));
    }
    return bundle;
}

std::string Bundle::text() const {
    std::string joined = head;
    for (const auto& [name, bytes] : files) {
        joined += fmt::format("{}{}\n{}", file_mark, name, bytes);
    }
    return joined;
}

}  // namespace tenon::fuzz
