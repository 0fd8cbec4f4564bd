#include "tenon/workflow/cases/axis_reader.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/workflow/axis_forms.hpp"
#include "tenon/workflow/cases/text_columns.hpp"
#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/graph.hpp"
#include "tenon/workflow/source_tree.hpp"

namespace tenon::workflow {
namespace {

constexpr const char* axis_forms_hint =
    "an axis is a list, {from, to, step}, {from, to, count}, {table}, {glob} or {sample}";

[[noreturn]] void refuse_in_form(std::string pointer, std::string code, std::string message,
                                 std::string hint) {
    throw Error(Fault{.code = std::move(code),
                      .message = std::move(message),
                      .hint = std::move(hint),
                      .pointer = std::move(pointer)});
}

void require_form_keys(const json::object& keys, const std::vector<std::string>& allowed) {
    FaultList faults;
    for (const json::key_value_pair& member : keys) {
        const std::string_view key = member.key();
        if (std::ranges::find(allowed, key) == allowed.end()) {
            faults.add({.code = "UNKNOWN_KEY",
                        .message = fmt::format("this axis has no key '{}'", key),
                        .hint = choices_hint(key, allowed),
                        .pointer = pointer_step(key)});
        }
    }
    faults.throw_if_any();
}

AxisList list_of(json::array values) {
    const std::size_t count = values.size();
    return {.count = count,
            .build = [values = std::move(values)]() mutable { return std::move(values); }};
}

/// A pattern that matches just this text.
std::string as_glob(std::string_view text) {
    std::string pattern;
    for (const char character : text) {
        if (std::string_view(glob_characters).find(character) != std::string_view::npos) {
            pattern += '\\';
        }
        pattern += character;
    }
    return pattern;
}

/// The longest start of `folder` that ends with a slash and that `other` starts with too.
std::string common_folder(const std::string& folder, const std::string& other) {
    const std::string common(folder.begin(), std::ranges::mismatch(folder, other).in1);
    return common.substr(0, common.rfind('/') + 1);
}

}  // namespace

AxisList AxisReader::read(CaseEvaluator& evaluator, const AxisModel& axis) {
    const Template& form = *axis.form;
    Value given = evaluator.standing_on(axis.parents());
    if (!given.skips()) {
        given = evaluator.value_of(form);
    }
    if (!given.is_known()) {
        return {.absence = std::move(given)};
    }

    // A map from a step is data, and must not get to name files.
    const bool from_node = !form.usage->waits.empty();
    if (given->is_object() && (form.origin->is_map() || !from_node)) {
        return read_form(evaluator, form, given->get_object());
    }
    if (!given->is_array()) {
        throw Error("WRONG_TYPE",
                    fmt::format("axis '{}' must be a list, not {}", axis.name, kind_of(*given)),
                    axis_forms_hint);
    }
    if (given->get_array().empty() && !from_node && axis.parents().empty()) {
        throw Error("INVALID_VALUE", fmt::format("axis '{}' has no values", axis.name),
                    "give it at least one; `if` leaves a node out");
    }
    return list_of(std::move(std::move(given).take().get_array()));
}

AxisList AxisReader::read_form(CaseEvaluator& evaluator, const Template& form,
                               const json::object& keys) {
    if (keys.contains("table")) {
        return read_rows(evaluator, form, keys);
    }
    if (keys.contains("glob")) {
        require_form_keys(keys, {"glob"});
        return read_matches(form, keys.at("glob"));
    }

    std::vector<std::string> form_keys = computed_axis_keys();
    if (std::ranges::any_of(form_keys,
                            [&](const std::string& key) { return keys.contains(key); })) {
        ComputedAxis computed = compute_axis(keys);
        return {.count = computed.count, .build = std::move(computed.values)};
    }

    form_keys.insert(form_keys.end(), {"table", "glob"});
    require_form_keys(keys, form_keys);
    throw Error("INVALID_VALUE", "an empty map is no axis", axis_forms_hint);
}

AxisList AxisReader::read_rows(CaseEvaluator& evaluator, const Template& form,
                               const json::object& keys) {
    std::vector<std::string> allowed = table_option_names();
    allowed.emplace_back("table");
    require_form_keys(keys, allowed);

    const json::value& file = keys.at("table");
    std::string path;
    try {
        if (is_text(file)) {
            path = evaluator.sources_of(form)("/table", file.get_string()).path;
        } else if (registry::is_file_handle(file) && FileHandle::from(file).is_source()) {
            path = FileHandle::from(file).path;
        } else {
            throw Error("WRONG_TYPE", fmt::format("`table` must be a source, not {}", shown(file)),
                        "write the path of a CSV file; a node gives an axis as a list among its "
                        "values");
        }
        if (!tables_.contains(path)) {
            tables_.emplace(path, read_file(model_.sources.location(path), table_size_limit));
        }
    } catch (const Error& error) {
        refuse_in_form("/table", error.fault().code, error.fault().message, error.fault().hint);
    }

    TableOptions options = read_table_options(keys);
    options.most_rows = case_limit;
    Table table = read_table(model_.shown_path(path), tables_.at(path), options);
    if (table.rows.empty()) {
        refuse_in_form("/table", "INVALID_VALUE", fmt::format("the table '{}' has no rows", path),
                       "add a row for each case below its header");
    }

    auto text_columns = explain_text_columns(table, model_.shown_path(path));
    AxisList list = list_of(std::move(table.rows));
    list.text_columns = std::move(text_columns);
    list.table = std::move(path);
    list.lines = std::move(table.lines);
    return list;
}

Fault AxisReader::placed_in_table(Fault fault, const std::string& table, int line) const {
    fault.file = model_.shown_path(table);
    fault.line = line;
    fault.column = 1;
    add_excerpt(fault, tables_.at(table));
    return fault;
}

AxisList AxisReader::read_matches(const Template& form, const json::value& patterns) {
    const json::array listed =
        patterns.is_array() ? patterns.get_array() : json::array(1, patterns);
    if (listed.empty() || !std::ranges::all_of(listed, is_text)) {
        refuse_in_form("/glob", "WRONG_TYPE", "`glob` must be a pattern or a list of patterns",
                       R"(write one such as "clips/*.mp4")");
    }

    std::set<std::string> paths;
    std::optional<std::string> folder;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const std::string_view written = listed[index].get_string();
        const std::string pattern = model_.sources.joined(as_glob(form.scope->directory), written);
        const std::vector<std::string>& matches = matches_of(pattern);
        if (matches.empty()) {
            refuse_in_form(fmt::format("/glob/{}", index), "MISSING_FILE",
                           fmt::format("no file matches '{}'", written),
                           "a pattern starts from the document's folder, takes *, ?, [...] and **, "
                           "and matches files but no directories");
        }

        paths.insert(matches.begin(), matches.end());
        const std::string fixed = glob_directory(pattern);
        folder = common_folder(folder.value_or(fixed), fixed);
    }

    json::array files;
    files.reserve(paths.size());
    for (const std::string& path : paths) {
        files.push_back(FileHandle{.path = path}.to_value());
    }

    AxisList list = list_of(std::move(files));
    list.label_folder = *folder;
    return list;
}

const std::vector<std::string>& AxisReader::matches_of(const std::string& pattern) {
    if (!globs_.contains(pattern)) {
        globs_.emplace(pattern, match_glob(model_.sources.root(), pattern, model_.excluded));
    }
    return globs_.at(pattern);
}

}  // namespace tenon::workflow
