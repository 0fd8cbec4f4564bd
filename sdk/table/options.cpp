#include <cctype>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

std::optional<char> delimiter_option(const json::value& value) {
    if (value == "tab" || value == "\\t") {
        return '\t';
    }
    if (!value.is_string() || value.get_string().size() != 1) {
        return std::nullopt;
    }

    const char character = value.get_string().front();
    const bool is_mark = std::ispunct(static_cast<unsigned char>(character)) != 0;
    const bool separates = (is_mark && character != '"') || character == '\t' || character == ' ';
    return separates ? std::optional(character) : std::nullopt;
}

std::optional<char> decimal_option(const json::value& value) {
    return value == "." || value == "," ? std::optional(value.get_string().front()) : std::nullopt;
}

std::optional<int> header_row_option(const json::value& value) {
    boost::system::error_code code;
    const int line = value.to_number<int>(code);
    return !code && line >= 1 ? std::optional(line) : std::nullopt;
}

std::optional<std::string> encoding_option(const json::value& value) {
    if (!value.is_string() || value.get_string().empty()) {
        return std::nullopt;
    }
    return std::string(value.get_string());
}

}  // namespace

const std::vector<std::string>& table_option_names() {
    static const std::vector<std::string> names = {"delimiter", "decimal", "header_row",
                                                   "encoding"};
    return names;
}

TableOptions read_table_options(const json::object& fields) {
    std::vector<Fault> faults;

    const auto read = [&](std::string_view name, auto convert, std::string_view expected,
                          std::string_view example) -> decltype(convert(json::value())) {
        const json::value* value = fields.if_contains(name);
        if (value == nullptr || value->is_null()) {
            return std::nullopt;
        }

        auto option = convert(*value);
        if (!option) {
            faults.push_back({.code = "INVALID_VALUE",
                              .message = fmt::format("'{}' must be {}, not {}", name, expected,
                                                     shortened(compact_json(*value), 40)),
                              .hint = fmt::format("for example {}: {}", name, example),
                              .pointer = pointer_step(name)});
        }
        return option;
    };

    TableOptions options{
        .delimiter = read("delimiter", delimiter_option, "one punctuation mark or tab", R"(";")"),
        .decimal = read("decimal", decimal_option, "a point or a comma", R"(",")"),
        .header_row = read("header_row", header_row_option, "a line number from 1", "3"),
        .encoding = read("encoding", encoding_option, "the name of an encoding", "windows-1252")};

    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
    return options;
}

}  // namespace tenon
