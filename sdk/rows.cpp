#include "tenon/sdk/rows.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "embedded.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/table.hpp"

namespace tenon {
namespace {

/// Rows with few keys in common make a table that is far larger than they are.
constexpr std::size_t rows_cell_limit = 32'000'000;

const InputFile& rows_file(const json::object& parameters, const std::vector<InputFile>& inputs) {
    const std::string_view name = parameters.at("rows").as_string();
    const auto input = std::ranges::find(inputs, name, &InputFile::name);
    if (input == inputs.end()) {
        refuse_parameter("/rows", fmt::format("'{}' is not among the step's inputs", name));
    }
    return *input;
}

void refuse_file_options(const json::object& parameters) {
    for (const std::string& option : table_option_names()) {
        if (parameters.contains(option)) {
            refuse_parameter("/" + option,
                             fmt::format("'{}' is for a CSV file, and 'rows' is a list", option),
                             "remove it");
        }
    }
}

}  // namespace

std::string with_rows_fields(std::string_view schema) {
    json::value completed = parse_json(schema);
    json::object& own = completed.at("properties").as_object();

    json::object properties = {{"version", own.at("version")}};
    const json::value shared = parse_json(embedded::rows_fields_json);
    properties.insert(shared.as_object().begin(), shared.as_object().end());
    properties.insert(own.begin(), own.end());

    own = std::move(properties);
    return compact_json(completed);
}

Rows Rows::read(const json::object& parameters, const std::vector<InputFile>& inputs) {
    Rows rows;
    if (const json::array* list = parameters.at("rows").if_array()) {
        refuse_file_options(parameters);
        rows.take_list(*list);
        return rows;
    }

    const InputFile& input = rows_file(parameters, inputs);
    rows.file_ = input.source.value_or(input.name);
    if (status_of(input.location.value()).is_directory()) {
        refuse_parameter("/rows", fmt::format("'{}' is a directory", rows.file_),
                         "give a CSV file or a list of maps");
    }

    Table table = read_table(rows.file_, read_file(*input.location, table_size_limit),
                             read_table_options(parameters));
    rows.columns_ = std::move(table.columns);
    rows.rows_ = std::move(table.rows);
    rows.lines_ = std::move(table.lines);
    return rows;
}

std::optional<Rows> Rows::read_if_known(const json::object& parameters,
                                        const std::vector<InputFile>& inputs) {
    const json::array* list = parameters.at("rows").if_array();
    if (list != nullptr ? !list->empty() : rows_file(parameters, inputs).location.has_value()) {
        return read(parameters, inputs);
    }

    // A bad option is a fault whatever the rows turn out to be.
    read_table_options(parameters);
    return std::nullopt;
}

void Rows::take_list(const json::array& list) {
    std::unordered_set<std::string_view> met;
    for (const json::value& row : list) {
        for (const json::key_value_pair& member : row.as_object()) {
            if (met.insert(member.key()).second) {
                columns_.emplace_back(member.key());
            }
        }
    }

    if (columns_.size() * list.size() > rows_cell_limit) {
        throw Error(Fault{.code = "LIMIT_EXCEEDED",
                          .message = fmt::format("{} rows of {} columns are more than {} cells",
                                                 list.size(), columns_.size(), rows_cell_limit),
                          .hint = "use the same keys in every row",
                          .pointer = "/rows"});
    }
    rows_ = list;
}

const json::value& Rows::cell(std::size_t row, std::string_view column) const {
    static const json::value nothing;
    const json::value* found = rows_[row].get_object().if_contains(column);
    return found != nullptr ? *found : nothing;
}

void Rows::require_column(std::string_view column, const std::string& pointer) const {
    if (columns_.empty() || std::ranges::find(columns_, column) != columns_.end()) {
        return;
    }
    refuse_parameter(
        pointer,
        fmt::format("{} no column '{}'", file_.empty() ? "the rows have" : file_ + " has", column),
        choices_hint(column, columns_, "the columns are"));
}

void Rows::refuse_row(std::size_t row, std::string_view cause, std::string hint) const {
    if (file_.empty()) {
        refuse_parameter(fmt::format("/rows/{}", row), fmt::format("row {}: {}", row + 1, cause),
                         std::move(hint));
    }
    refuse_parameter("/rows", fmt::format("{}, line {}: {}", file_, lines_[row], cause),
                     std::move(hint));
}

}  // namespace tenon
