#include "tenon/store/layout.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::store {
namespace {

constexpr std::string_view object_suffix = ".json";

bool is_letter_or_digit(char character) {
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

bool is_name_character(char character) {
    return is_letter_or_digit(character) || character == '_' || character == '.' ||
           character == '-';
}

}  // namespace

std::string object_path(const Digest& digest) {
    return fmt::format("{}/{}{}", store_name, digest.hex(), object_suffix);
}

std::optional<Digest> object_named(std::string_view name) {
    if (!name.ends_with(object_suffix)) {
        return std::nullopt;
    }
    name.remove_suffix(object_suffix.size());
    return Digest::parse(name);
}

bool is_simple_name(std::string_view name) {
    return !name.empty() && is_letter_or_digit(name.front()) &&
           std::ranges::all_of(name, is_name_character);
}

}  // namespace tenon::store
