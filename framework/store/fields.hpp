#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::store {

/// Reads a map whose keys and types a format fixes. Unlike Tenon's own records, these formats
/// allow no missing key, no further key and no null. Use it within `checking`.
class Fields {
public:
    /// `what` names the map in messages: "the reference". The value must outlive this.
    Fields(const json::value& value, std::string_view what, const std::vector<std::string>& keys);

    void require(std::string_view key, std::string_view expected) const;

    /// Not empty.
    std::string text(std::string_view key) const;

    bool flag(std::string_view key) const;
    std::uint64_t size(std::string_view key) const;
    Digest digest(std::string_view key) const;
    const json::object& map(std::string_view key) const;
    const json::array& list(std::string_view key) const;

private:
    const json::object* members_;
};

}  // namespace tenon::store
