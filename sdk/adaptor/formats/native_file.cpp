#include "tenon/sdk/adaptor/formats/native_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon {
namespace {

std::string native_bytes(const Path& location) {
    const FileStatus status = status_of(location);
    if (status.is_directory()) {
        throw_damaged("it is a directory");
    }
    if (status.identity.size > native_file_limit) {
        throw_too_large(fmt::format("it is larger than {} MiB", native_file_limit >> 20));
    }
    return read_file(location, native_file_limit);
}

}  // namespace

void throw_too_large(std::string cause, std::string hint) {
    throw Error("LIMIT_EXCEEDED", std::move(cause), std::move(hint));
}

void read_native_file(const json::object& parameters, const std::vector<InputFile>& inputs,
                      const std::string& field, const std::function<void(std::string_view)>& read) {
    const std::string name(parameters.at(field).as_string());
    const auto input = std::ranges::find(inputs, name, &InputFile::name);
    if (input == inputs.end() || !input->location) {
        return;
    }

    try {
        read(native_bytes(*input->location));
    } catch (Error& error) {
        Fault& fault = error.faults().front();
        if (fault.code == "DAMAGED_FILE" || fault.code == "LIMIT_EXCEEDED") {
            fault.message =
                fmt::format("cannot use {}: {}", input->source.value_or(name), fault.message);
            fault.pointer = pointer_step(field);
        }
        throw;
    }
}

std::vector<std::string> declared_names(const std::map<std::string, std::string>& values) {
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const auto& [name, description] : values) {
        names.push_back(name);
    }
    return names;
}

json::value parse_json_or_damaged(std::string_view text) {
    try {
        return parse_json(text);
    } catch (const Error& error) {
        throw_damaged(fmt::format("it is not JSON: {}", error.fault().message));
    }
}

}  // namespace tenon
