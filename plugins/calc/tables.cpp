#include "tables.hpp"

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::calc {
namespace {

json::array table_cells(const json::object& table, const std::optional<Rows>& rows) {
    std::vector<std::string> columns = rows ? rows->columns() : std::vector<std::string>();
    if (const json::value* listed = table.if_contains("columns")) {
        columns = from_json<std::vector<std::string>>(*listed);
    }

    json::array lines;
    if (table.at("header").as_bool()) {
        lines.push_back(json::array(columns.begin(), columns.end()));
    }
    if (!rows) {
        return lines;
    }

    for (std::size_t index = 0; index < columns.size(); ++index) {
        rows->require_column(columns[index], fmt::format("/columns/{}", index));
    }
    for (std::size_t row = 0; row < rows->size(); ++row) {
        json::array line;
        for (const std::string& column : columns) {
            const json::value& cell = rows->cell(row, column);
            line.push_back(cell.is_structured() ? json::value(compact_json(cell)) : cell);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace

std::string with_table_fields(std::string_view schema) {
    json::value shared = parse_json(with_rows_fields(R"({"properties": {"version": {}}})"));
    json::object& rows_fields = shared.at("properties").as_object();
    rows_fields.erase("version");

    json::value completed = parse_json(schema);
    json::value& table = completed.at("properties").at("tables").at("additionalProperties");
    table.at("properties").as_object().insert(rows_fields.begin(), rows_fields.end());
    return compact_json(completed);
}

json::object read_tables(const json::object& fields, const std::vector<InputFile>& inputs) {
    json::object tables;
    for (const json::key_value_pair& entry : fields.at("tables").as_object()) {
        const json::object& table = entry.value().as_object();
        try {
            json::object& result = tables[entry.key()].emplace_object();
            result["header"] = table.at("header");
            result["rows"] = table_cells(table, Rows::read_if_known(table, inputs));
        } catch (Error& error) {
            for (Fault& fault : error.faults()) {
                if (!fault.pointer.empty()) {
                    fault.pointer = "/tables" + pointer_step(entry.key()) + fault.pointer;
                }
            }
            throw;
        }
    }
    return tables;
}

}  // namespace tenon::calc
