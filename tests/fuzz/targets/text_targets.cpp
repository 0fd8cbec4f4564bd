// JSON, tables, and documents as far as their syntax goes.

#include <algorithm>
#include <optional>
#include <set>

#include <boost/algorithm/string/replace.hpp>

#include "seeds.hpp"
#include "target.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/element.hpp"

namespace tenon::fuzz {
namespace {

/// The same text as Windows would save it. Nothing if it has a part of that already.
std::optional<std::string> saved_on_windows(std::string_view text) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";

    if (text.starts_with(bom) || text.find('\r') != std::string_view::npos) {
        return std::nullopt;
    }
    return std::string(bom) + boost::replace_all_copy(std::string(text), "\n", "\r\n");
}

/// `read` gives JSON for a text, or throws.
void require_same(const json::value& expected, const std::function<json::value()>& read,
                  std::string_view property) {
    bool is_same = false;
    succeeds([&] { is_same = read() == expected; });
    require(is_same, property);
}

void read_json(std::string_view text) {
    const JsonOptions exact{.exact_integers = true};
    succeeds([&] {
        const json::value value = parse_json(text);
        require_same(value, [&] { return parse_json(compact_json(value)); }, "JSON reads back");
    });

    const json::value value = parse_json(text, exact);
    const std::string canonical = canonical_json(value);
    require_same(
        value, [&] { return parse_json(canonical, exact); }, "canonical JSON reads back equal");
    require(canonical_json(parse_json(canonical, exact)) == canonical, "canonical JSON is stable");
}

void require_regular(const Table& table) {
    const std::set<std::string> names(table.columns.begin(), table.columns.end());
    require(names.size() == table.columns.size(), "columns are distinct");
    require(!names.contains(""), "columns have names");
    require(table.lines.size() == table.rows.size(), "each row has its line");

    for (const json::value& row : table.rows) {
        require(row.as_object().size() == names.size(), "each row has every column");
    }
    require(find_invalid_utf8(csv_text(table.columns, table.rows)) == std::string::npos,
            "cells are UTF-8");
}

void read_csv(std::string_view bytes) {
    static const std::vector<TableOptions> choices = {
        {.delimiter = ';'}, {.decimal = ','},       {.delimiter = ' ', .decimal = '.'},
        {.header_row = 2},  {.encoding = "latin1"}, {.encoding = "UTF-16"},
        {.most_rows = 2}};

    const TableOptions& options = choices[bytes.size() % choices.size()];
    succeeds([&] { require_regular(read_table("a.csv", bytes, options)); });

    const Table table = read_table("a.csv", bytes);
    require_regular(table);
    if (const std::optional<std::string> saved = saved_on_windows(bytes)) {
        require_same(
            table.rows, [&] { return json::value(read_table("a.csv", *saved).rows); },
            "BOM and CRLF change nothing in a table");
    }
}

void require_places(const workflow::Document& document, const workflow::Element& element) {
    if (element.is_text()) {
        const std::size_t middle = element.scalar.get_string().size() / 2;
        const workflow::Position position = document.position_in_text(element, middle);
        require(document.placed({}, position).line > 0, "text has a place");
    }

    // Aliases can multiply the children without end.
    if (!element.children.empty()) {
        require_places(document,
                       element.children[document.text().size() % element.children.size()]);
    }
}

json::value document_value(const char* name, std::string text) {
    return workflow::Document(name, std::move(text)).root().to_json();
}

void read_document_as(const char* name, std::string_view text) {
    const workflow::Document document(name, std::string(text));
    require_places(document, document.root());

    const json::value value = document.root().to_json();
    require_same(
        value, [&] { return document_value("b.json", compact_json(value)); },
        "a document reads back from its JSON");
    if (const std::optional<std::string> saved = saved_on_windows(text)) {
        require_same(
            value, [&] { return document_value(name, *saved); },
            "BOM and CRLF change nothing in a document");
    }
}

void read_document(std::string_view text) {
    succeeds([&] { workflow::parse_setting(text); });
    succeeds([&] { read_document_as("a.json", text); });
    read_document_as("a.yaml", text);
}

}  // namespace

Target json_target() {
    Target target{read_json, literals_in({"tests/sdk"}), {"sdk/json_parser.cpp"}};
    append(target.seeds, example_texts(".json"));
    return target;
}

Target table_target() {
    Target target{read_csv, literals_in({"tests/reading", "tests/language"}), {"sdk/table"}};
    append(target.seeds, example_texts(".csv"));
    return target;
}

Target document_target() {
    Target target{read_document, literals_in({"tests/reading"}), {"workflow/reading"}};
    append(target.seeds, example_texts(".yaml"));
    return target;
}

}  // namespace tenon::fuzz
