#include "tenon/store/fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {

Fields::Fields(const json::value& value, std::string_view what,
               const std::vector<std::string>& keys)
    : members_(value.if_object()) {
    if (members_ == nullptr) {
        refuse(fmt::format("{} must be a map, not {}", what, kind_name(value)));
    }

    for (const std::string& key : keys) {
        if (!members_->contains(key)) {
            refuse(fmt::format("{} lacks the key '{}'", what, key));
        }
    }
    for (const json::key_value_pair& member : *members_) {
        const std::string_view key = member.key();
        if (std::ranges::find(keys, key) == keys.end()) {
            refuse(fmt::format("{} has the unknown key '{}'", what, shortened(key, 60)));
        }
    }
}

void Fields::require(std::string_view key, std::string_view expected) const {
    if (!has_text(*members_, key, expected)) {
        record_detail::refuse(key, fmt::format("\"{}\"", expected), members_->at(key));
    }
}

std::string Fields::text(std::string_view key) const {
    const json::value& value = members_->at(key);
    if (!value.is_string() || value.get_string().empty() || is_huge_integer(value)) {
        record_detail::refuse(key, "text that is not empty", value);
    }
    return std::string(value.get_string());
}

bool Fields::flag(std::string_view key) const {
    bool truth = false;
    read_record(members_->at(key), key, truth);
    return truth;
}

std::uint64_t Fields::size(std::string_view key) const {
    const json::value& value = members_->at(key);
    if (!value.is_int64() || value.get_int64() < 0) {
        record_detail::refuse(key, "a count without a point", value);
    }
    return static_cast<std::uint64_t>(value.get_int64());
}

Digest Fields::digest(std::string_view key) const {
    Digest digest;
    read_record(members_->at(key), key, digest);
    return digest;
}

const json::object& Fields::map(std::string_view key) const {
    return record_detail::object_of(members_->at(key), key);
}

const json::array& Fields::list(std::string_view key) const {
    return record_detail::array_of(members_->at(key), key);
}

}  // namespace tenon::store
