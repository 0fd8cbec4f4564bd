#include "exact_numbers.hpp"

#include <bit>
#include <cstdint>

#include "tenon/sdk/number.hpp"

namespace tenon::godot {
namespace {

constexpr std::string_view float_key = "tenon-float";
constexpr std::string_view integer_key = "tenon-int";

json::object as_halves(std::string_view key, std::uint64_t bits) {
    json::object halves;
    halves[key] = json::array{bits >> 32, bits & 0xFFFF'FFFF};
    return halves;
}

void for_each_child(json::value& tree, void (*change)(json::value&)) {
    if (json::array* items = tree.if_array()) {
        for (json::value& item : *items) {
            change(item);
        }
    } else if (json::object* members = tree.if_object()) {
        for (json::key_value_pair& member : *members) {
            change(member.value());
        }
    }
}

}  // namespace

void encode_numbers(json::value& tree) {
    constexpr std::int64_t largest_plain = 1'000'000'000;

    if (const std::int64_t* integer = tree.if_int64()) {
        if (*integer > largest_plain || *integer < -largest_plain) {
            tree = as_halves(integer_key, static_cast<std::uint64_t>(*integer));
        }
    } else if (tree.is_number()) {
        tree = as_halves(float_key, std::bit_cast<std::uint64_t>(tree.to_number<double>()));
    } else {
        for_each_child(tree, encode_numbers);
    }
}

void decode_numbers(json::value& tree) {
    const json::value* halves =
        tree.is_object() ? tree.as_object().if_contains(float_key) : nullptr;
    if (halves == nullptr) {
        for_each_child(tree, decode_numbers);
        return;
    }

    const auto high = halves->at(0).to_number<std::uint64_t>();
    const auto low = halves->at(1).to_number<std::uint64_t>();
    tree = normal_number(std::bit_cast<double>((high << 32) | low));
}

}  // namespace tenon::godot
