#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/protocol.hpp"

// For adaptors that read an application's file themselves.

namespace tenon {

constexpr std::uint64_t native_file_limit = 256UL << 20;

[[noreturn]] void throw_too_large(std::string cause, std::string hint = {});

/// Hands `read` the bytes of the input that `field` names, unless a node has yet to write it.
/// What `read` throws as DAMAGED_FILE or LIMIT_EXCEEDED gains the file's name and the field.
void read_native_file(const json::object& parameters, const std::vector<InputFile>& inputs,
                      const std::string& field, const std::function<void(std::string_view)>& read);

/// `FoundSources::value_names` for a route that always gives every value that it declares.
std::vector<std::string> declared_names(const std::map<std::string, std::string>& values);

/// `parse_json`, with DAMAGED_FILE for its faults.
json::value parse_json_or_damaged(std::string_view text);

}  // namespace tenon
