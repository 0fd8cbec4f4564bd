#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/path.hpp"

struct evp_pkey_st;

// Ed25519 keys. A PEM file that holds anything else is BAD_USAGE, which says what it holds.

namespace tenon::evidence {

class PublicKey {
public:
    static PublicKey read(const Path& pem);

    /// From a SubjectPublicKeyInfo. Nothing unless that is of an Ed25519 key.
    static std::optional<PublicKey> from_der(std::string_view der);

    std::string der() const;

    /// The digest of `der()`.
    Digest id() const { return Digest::of(der()); }

    bool accepts(std::string_view message, std::string_view signature) const;

private:
    friend class PrivateKey;

    explicit PublicKey(std::shared_ptr<evp_pkey_st> key) : key_(std::move(key)) {}

    std::shared_ptr<evp_pkey_st> key_;
};

class PrivateKey {
public:
    /// Holds the passphrase of an encrypted key. Nothing is ever asked at the terminal.
    static constexpr const char* passphrase_variable = "TENON_KEY_PASSPHRASE";

    static PrivateKey read(const Path& pem, const std::optional<std::string>& passphrase);

    PublicKey public_key() const { return PublicKey(key_); }

    std::string sign(std::string_view message) const;

private:
    explicit PrivateKey(std::shared_ptr<evp_pkey_st> key) : key_(std::move(key)) {}

    std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace tenon::evidence
