#pragma once

#include <optional>
#include <string>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {

/// Reads an option as a node key of that kind is read.
template <class Amount>
std::optional<Amount> amount_option(std::string_view option, const std::optional<std::string>& text,
                                    Amount (*read)(const json::value&)) {
    try {
        return text ? std::optional(read(json::value(valid_utf8(*text)))) : std::nullopt;
    } catch (const Error& error) {
        throw Error("BAD_USAGE", fmt::format("{}: {}", option, error.what()), error.fault().hint);
    }
}

}  // namespace tenon::cli
