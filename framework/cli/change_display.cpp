#include "tenon/cli/change_display.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <span>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/cli/first_difference.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

using host::CaseChanges;
using host::Change;
using host::FileChange;
using host::StatusChange;

constexpr std::size_t most_members_named = 3;
constexpr std::size_t longest_side_shown = 48;
constexpr std::size_t longest_cause_shown = 100;
constexpr std::size_t digest_digits = 64;

std::string side_text(const json::value& value) {
    if (value.is_number()) {
        return cell_text(value);
    }
    if (value.is_string()) {
        const std::string_view text = value.get_string();
        if (const std::optional<Digest> digest = Digest::parse(text.substr(0, digest_digits))) {
            return short_digest(*digest).append(text.substr(digest_digits));
        }
    }
    return shortened(compact_json(value), longest_side_shown);
}

std::string change_text(const Change& change) {
    if (!change.before || !change.after) {
        return change.after ? "added: " + side_text(*change.after)
                            : "removed: " + side_text(*change.before);
    }

    std::string before = side_text(*change.before);
    std::string after = side_text(*change.after);
    const bool is_cut = before.ends_with("...") || after.ends_with("...");
    if (is_cut && change.before->is_string() && change.after->is_string()) {
        return first_difference(change.before->get_string(), change.after->get_string());
    }
    if (before == after && change.before->is_number()) {
        before = number_text(*change.before);
        after = number_text(*change.after);
    }

    std::string text = fmt::format("{} -> {}", before, after);
    if (change.relative) {
        const double percent = 100 * *change.relative;
        text += std::abs(percent) >= 100 && std::abs(percent) < 1e6
                    ? fmt::format(" ({:+.0f}%)", percent)
                    : fmt::format(" ({:+.3g}%)", percent);
    }
    return text;
}

std::string members_text(const std::vector<Change>& members) {
    const std::size_t named = std::min(members.size(), most_members_named);

    std::string text;
    for (const Change& member : std::span(members).first(named)) {
        const char* change = !member.before ? "added" : member.after ? "changed" : "removed";
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", member.name, change);
    }
    return named < members.size() ? fmt::format("{}, and {} more", text, members.size() - named)
                                  : text;
}

std::string change_text(const FileChange& change) {
    if (!change.before || !change.after) {
        return change.after ? "added" : "removed";
    }

    const host::FileState& before = *change.before;
    const host::FileState& after = *change.after;
    if (before.kind != after.kind) {
        return fmt::format("a {} -> a {}", name_of(before.kind), name_of(after.kind));
    }
    if (before.sha256 == after.sha256) {
        return after.executable ? "now executable" : "no longer executable";
    }
    if (before.kind == ContentKind::directory) {
        return members_text(change.members);
    }

    std::string sizes = fmt::format("{} -> {}", size_text(before.size), size_text(after.size));
    if (before.path.empty() || after.path.empty()) {
        return sizes;
    }
    return fmt::format(
        "{}, {}", sizes,
        first_difference(MappedFile(before.path).bytes(), MappedFile(after.path).bytes()));
}

std::string change_text(const StatusChange& change) {
    const auto cause = [](const std::optional<std::string>& text) {
        return shortened(split(text.value_or(""), '\n').front(), longest_cause_shown);
    };
    if (change.before == change.after) {
        return fmt::format("{} -> {}", cause(change.cause_before), cause(change.cause_after));
    }
    return change.cause_after ? cause(change.cause_after) : "was: " + cause(change.cause_before);
}

double weight_of(const Change& change) {
    return std::abs(change.relative.value_or(0));
}

template <class Item>
double weight_of(const Item& /*unweighed*/) {
    return 0;
}

/// The items of a list of values, or the files of a list, differ only in their numbers.
std::string without_positions(std::string_view name) {
    std::string folded;
    bool is_position = false;
    for (const char character : name) {
        const bool is_digit = std::isdigit(static_cast<unsigned char>(character)) != 0;
        if (!is_position || !is_digit) {
            folded += character;
            is_position = character == '[';
        }
        if (character == '/') {
            break;
        }
    }
    return folded;
}

/// Gathers the changes of many cases under a few labels, in the order in which those first appear.
template <class Item>
class ChangeGroups {
public:
    void add(const std::string& key, const CaseChanges& owner, std::string label,
             const Item& item) {
        const auto [place, is_new] = places_.try_emplace(key, groups_.size());
        if (is_new) {
            groups_.emplace_back();
        }

        Group& group = groups_[place->second];
        if (group.last_case != &owner) {
            group.last_case = &owner;
            ++group.cases;
        }
        if (is_new || weight_of(item) > weight_of(*group.example)) {
            group.label = std::move(label);
            group.example = &item;
            group.example_case = &owner;
        }
    }

    void show(const Console& console, std::string_view title) const {
        // Only the rows that will be shown are worth reading files for.
        Rows rows(groups_.size());
        for (std::size_t i = 0; i < std::min(groups_.size(), short_section_rows); ++i) {
            const Group& group = groups_[i];
            const std::string others =
                group.cases > 1 ? fmt::format(" and {} more", group.cases - 1) : "";
            rows[i] = {group.example_case->node_id + others, group.label,
                       change_text(*group.example)};
        }
        show_short_section(console, title, std::move(rows));
    }

private:
    struct Group {
        std::string label;
        const Item* example = nullptr;
        const CaseChanges* example_case = nullptr;
        const CaseChanges* last_case = nullptr;
        std::size_t cases = 0;
    };

    std::vector<Group> groups_;
    std::unordered_map<std::string, std::size_t> places_;
};

template <class Item>
void show_named_changes(const Console& console, std::string_view title,
                        const std::vector<const CaseChanges*>& cases,
                        std::vector<Item> CaseChanges::* items) {
    ChangeGroups<Item> groups;
    for (const CaseChanges* changes : cases) {
        for (const Item& item : changes->*items) {
            groups.add(changes->node + ' ' + without_positions(item.name), *changes, item.name,
                       item);
        }
    }
    groups.show(console, title);
}

void show_status_changes(const Console& console, const std::vector<const CaseChanges*>& cases) {
    ChangeGroups<StatusChange> groups;
    for (const CaseChanges* changes : cases) {
        if (const std::optional<StatusChange>& status = changes->status) {
            const std::string label =
                fmt::format("{} -> {}", name_of(status->before), name_of(status->after));
            groups.add(changes->node + ' ' + label, *changes, label, *status);
        }
    }
    groups.show(console, "statuses");
}

}  // namespace

void show_changes(const Console& console, std::string_view title,
                  const std::vector<Change>& changes) {
    Rows rows;
    for (const Change& change : changes) {
        rows.push_back({change.name, change_text(change)});
    }
    show_short_section(console, title, std::move(rows));
}

void show_case_changes(const Console& console, const std::vector<const CaseChanges*>& cases) {
    show_named_changes(console, "parameters", cases, &CaseChanges::parameters);
    show_named_changes(console, "files given", cases, &CaseChanges::inputs);
    show_status_changes(console, cases);
    show_named_changes(console, "values", cases, &CaseChanges::values);
    show_named_changes(console, "outputs", cases, &CaseChanges::outputs);
}

}  // namespace tenon::cli
