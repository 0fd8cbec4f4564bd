#include "tenon/runtime/secrets.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include <boost/filesystem/operations.hpp>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

constexpr std::string_view mask = "***";

std::string json_spelling(const std::string& value) {
    const std::string quoted = compact_json(json::value(value));
    return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

Secrets::Secrets(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        // A value read from a file often ends in a line break, which a step may drop.
        const std::string value(trimmed(cache::environment_value(name).value_or("")));
        if (value.empty()) {
            continue;
        }
        spellings_.push_back({name, value});
        if (std::string escaped = json_spelling(value); escaped != value) {
            spellings_.push_back({name, std::move(escaped)});
        }
    }
    std::ranges::stable_sort(spellings_, std::greater(),
                             [](const Spelling& spelling) { return spelling.text.size(); });
}

const std::string* Secrets::find_in(std::string_view text) const {
    for (const Spelling& spelling : spellings_) {
        if (text.find(spelling.text) != std::string_view::npos) {
            return &spelling.name;
        }
    }
    return nullptr;
}

const std::string* Secrets::find_in_file(const Path& file) const {
    if (empty()) {
        return nullptr;
    }

    // Each block is searched with the end of the one before, for a secret that lies across both.
    const std::size_t overlap = spellings_.front().text.size();
    const std::string* found = nullptr;
    std::string window;
    File::open(file).read_blocks([&](std::string_view block) {
        if (found == nullptr) {
            window.erase(0, window.size() - std::min(window.size(), overlap));
            window += block;
            found = find_in(window);
        }
    });
    return found;
}

std::string Secrets::masked(std::string_view text) const {
    std::string pending(text);
    return take_masked(pending, true);
}

std::string Secrets::take_masked(std::string& pending, bool at_end) const {
    const std::size_t decided = pending.size() - (at_end ? 0 : undecided_length(pending));

    // Secrets may overlap, and are then masked together.
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    for (const Spelling& spelling : spellings_) {
        for (std::size_t at = pending.find(spelling.text); at < decided;
             at = pending.find(spelling.text, at + spelling.text.size())) {
            spans.emplace_back(at, at + spelling.text.size());
        }
    }
    std::ranges::sort(spans);

    std::string text;
    std::size_t taken = 0;
    for (const auto& [start, end] : spans) {
        if (start >= taken) {
            text.append(pending, taken, start - taken);
            text += mask;
        }
        taken = std::max(taken, end);
    }
    if (taken < decided) {
        text.append(pending, taken, decided - taken);
        taken = decided;
    }
    pending.erase(0, taken);
    return text;
}

std::size_t Secrets::undecided_length(std::string_view text) const {
    std::size_t longest = 0;
    for (const Spelling& spelling : spellings_) {
        const std::string_view secret = spelling.text;
        for (std::size_t length = std::min(secret.size() - 1, text.size()); length > longest;
             --length) {
            if (text.ends_with(secret.substr(0, length))) {
                longest = length;
            }
        }
    }
    return longest;
}

void Secrets::scrub(const Path& directory) const {
    if (empty()) {
        return;
    }

    ::chmod(directory.c_str(), S_IRWXU);
    for (const DirectoryEntry& entry : list_directory(directory)) {
        const Path path = directory / entry.name;
        bool tainted = find_in(entry.name) != nullptr;
        if (entry.type == FileType::file) {
            tainted = tainted || ::access(path.c_str(), R_OK) != 0 || find_in_file(path) != nullptr;
        } else if (entry.type == FileType::link) {
            tainted = tainted || find_in(boost::filesystem::read_symlink(path).string()) != nullptr;
        }

        if (tainted) {
            remove_tree(path);
        } else if (entry.type == FileType::directory) {
            scrub(path);
        }
    }
}

}  // namespace tenon::runtime
