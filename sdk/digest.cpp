#include "tenon/sdk/digest.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// Fetched once: OpenSSL's look-up costs more than hashing a small file.
const EVP_MD* sha256() {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    return algorithm;
}

void require_openssl(bool succeeded) {
    if (!succeeded) {
        throw Error("INTERNAL_ERROR", "OpenSSL could not compute SHA-256");
    }
}

/// Negative for anything but a digit. A table, since no branch on a random digit can be predicted.
int hex_value(char digit) {
    static constexpr auto values = [] {
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t i = 0; i < hex_digits.size(); ++i) {
            table[static_cast<unsigned char>(hex_digits[i])] = static_cast<int>(i);
        }
        return table;
    }();
    return values[static_cast<unsigned char>(digit)];
}

}  // namespace

Digest Digest::of(std::string_view data) {
    Hasher hasher;
    hasher.add(data);
    return hasher.finish();
}

std::optional<Digest> Digest::parse(std::string_view hex) {
    Digest digest;
    if (hex.size() != 2 * digest.bytes.size()) {
        return std::nullopt;
    }

    for (std::size_t i = 0; i < digest.bytes.size(); ++i) {
        const int high = hex_value(hex[2 * i]);
        const int low = hex_value(hex[2 * i + 1]);
        if (high < 0 || low < 0) {
            return std::nullopt;
        }
        digest.bytes[i] = static_cast<unsigned char>(high * 16 + low);
    }
    return digest;
}

std::string Digest::hex() const {
    std::string text(2 * bytes.size(), '0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text[2 * i] = hex_digits[bytes[i] / 16];
        text[2 * i + 1] = hex_digits[bytes[i] % 16];
    }
    return text;
}

Hasher::Hasher() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    require_openssl(context_ && EVP_DigestInit_ex(context_.get(), sha256(), nullptr) == 1);
}

void Hasher::add(std::string_view data) {
    require_openssl(EVP_DigestUpdate(context_.get(), data.data(), data.size()) == 1);
}

void Hasher::add_field(std::string_view data) {
    const fmt::format_int length(data.size());
    add({length.data(), length.size()});
    add(":");
    add(data);
}

Digest Hasher::finish() {
    Digest digest;
    require_openssl(EVP_DigestFinal_ex(context_.get(), digest.bytes.data(), nullptr) == 1);
    return digest;
}

}  // namespace tenon
