#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace tenon {

/// A SHA-256 digest.
struct Digest {
    std::array<unsigned char, 32> bytes{};

    static Digest of(std::string_view data);

    /// From exactly 64 lower-case hexadecimal digits.
    static std::optional<Digest> parse(std::string_view hex);

    std::string hex() const;

    auto operator<=>(const Digest&) const = default;
};

/// Digests data that arrives in pieces.
class Hasher {
public:
    Hasher();

    void add(std::string_view data);

    /// Adds the length and then the data, so that neighbouring fields cannot run together.
    void add_field(std::string_view data);

    /// Call once.
    Digest finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace tenon

template <>
struct std::hash<tenon::Digest> {
    std::size_t operator()(const tenon::Digest& digest) const noexcept {
        std::size_t prefix = 0;
        std::memcpy(&prefix, digest.bytes.data(), sizeof prefix);
        return prefix;
    }
};
