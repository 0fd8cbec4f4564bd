#include "tenon/workflow/expression/value.hpp"

#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t result_size_limit = 256UL << 20;

}  // namespace

Value Value::view(const json::value& json) {
    Value value;
    value.viewed_ = &json;
    return value;
}

Value Value::view_or_unknown(const json::value& json) {
    return registry::is_unknown(json) ? unknown() : view(json);
}

Value Value::absent(State state, std::string_view reason) {
    Value value;
    value.state_ = state;
    value.owned_ = reason;
    return value;
}

json::value Value::take() && {
    if (viewed_ != nullptr) {
        return *viewed_;
    }
    return std::move(owned_);
}

Value Value::part(const json::value& inside) const {
    return viewed_ != nullptr ? view(inside) : Value(inside);
}

void Value::worsen(const Value& other) {
    if (other.state_ > state_) {
        *this = other;
    }
}

void ResultSize::add(const json::value& value) {
    add_bytes(sizeof value);

    if (const json::string* text = value.if_string()) {
        add_bytes(text->size());
    } else if (const json::array* items = value.if_array()) {
        for (const json::value& item : *items) {
            add(item);
        }
    } else if (const json::object* members = value.if_object()) {
        for (const json::key_value_pair& member : *members) {
            add_bytes(member.key().size());
            add(member.value());
        }
    }
}

void ResultSize::add_bytes(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > result_size_limit) {
        throw Error("LIMIT_EXCEEDED",
                    fmt::format("the result is larger than {} MiB", result_size_limit >> 20),
                    "pass bulk data between nodes as files");
    }
}

}  // namespace tenon::workflow
