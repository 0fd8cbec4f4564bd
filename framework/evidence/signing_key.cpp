#include "tenon/evidence/signing_key.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::evidence {
namespace {

using SharedKey = std::shared_ptr<EVP_PKEY>;
using SigningContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
using PemReader = EVP_PKEY* (*)(BIO*, EVP_PKEY**, pem_password_cb*, void*);

constexpr std::size_t largest_key_file = 64UL * 1024;
constexpr std::size_t signature_size = 64;

constexpr const char* new_key_hint = "`openssl genpkey -algorithm ed25519 -out key.pem` makes one";
constexpr const char* public_key_hint =
    "`openssl pkey -in key.pem -pubout -out key.pub` gives the public half of a key";

[[noreturn]] void refuse_key(const Path& pem, std::string_view problem, std::string hint = {}) {
    throw Error(Fault{.code = "BAD_USAGE",
                      .message = fmt::format("--key: {} {}", pem.string(), problem),
                      .hint = std::move(hint),
                      .path = pem.string()});
}

/// Not through `File`, since a key may come from a pipe so as to stay off the disk.
std::string read_key_text(const Path& pem) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(pem.c_str(), "re"), close);

    std::string text(largest_key_file, '\0');
    if (file) {
        text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        refuse_key(pem, "cannot be read: " + std::generic_category().message(errno));
    }
    return text;
}

struct Passphrase {
    std::optional<std::string> text;
    bool was_needed = false;
};

int give_passphrase(char* buffer, int size, int /*is_writing*/, void* context) {
    auto& passphrase = *static_cast<Passphrase*>(context);
    passphrase.was_needed = true;
    if (!passphrase.text) {
        return -1;
    }
    return static_cast<int>(passphrase.text->copy(buffer, static_cast<std::size_t>(size)));
}

/// Null if the text holds no such key.
SharedKey parse_pem(const std::string& text, PemReader reader, Passphrase& passphrase) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> source(
        BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
    return {reader(source.get(), nullptr, give_passphrase, &passphrase), EVP_PKEY_free};
}

bool is_ed25519(const SharedKey& key) {
    return key && EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_ED25519;
}

void require_ed25519(const SharedKey& key, const Path& pem) {
    if (!is_ed25519(key)) {
        refuse_key(pem,
                   fmt::format("holds a key of the kind {}, not Ed25519",
                               EVP_PKEY_get0_type_name(key.get())),
                   new_key_hint);
    }
}

const unsigned char* unsigned_bytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

PublicKey PublicKey::read(const Path& pem) {
    const std::string text = read_key_text(pem);
    if (text.find("PRIVATE KEY-----") != std::string::npos) {
        refuse_key(pem, "holds a private key, not a public one", public_key_hint);
    }

    Passphrase none;
    SharedKey key = parse_pem(text, PEM_read_bio_PUBKEY, none);
    if (!key) {
        refuse_key(pem, "holds no public key in PEM form", public_key_hint);
    }
    require_ed25519(key, pem);
    return PublicKey(std::move(key));
}

std::optional<PublicKey> PublicKey::from_der(std::string_view der) {
    const unsigned char* next = unsigned_bytes(der);
    SharedKey key(d2i_PUBKEY(nullptr, &next, static_cast<long>(der.size())), EVP_PKEY_free);
    return is_ed25519(key) ? std::optional(PublicKey(std::move(key))) : std::nullopt;
}

std::string PublicKey::der() const {
    std::string der(static_cast<std::size_t>(i2d_PUBKEY(key_.get(), nullptr)), '\0');
    auto* next = reinterpret_cast<unsigned char*>(der.data());
    i2d_PUBKEY(key_.get(), &next);
    return der;
}

bool PublicKey::accepts(std::string_view message, std::string_view signature) const {
    const SigningContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return context &&
           EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key_.get()) == 1 &&
           EVP_DigestVerify(context.get(), unsigned_bytes(signature), signature.size(),
                            unsigned_bytes(message), message.size()) == 1;
}

PrivateKey PrivateKey::read(const Path& pem, const std::optional<std::string>& passphrase) {
    const std::string text = read_key_text(pem);
    Passphrase offered{.text = passphrase};
    SharedKey key = parse_pem(text, PEM_read_bio_PrivateKey, offered);

    if (!key && offered.was_needed) {
        refuse_key(pem, passphrase ? "is encrypted with another passphrase" : "is encrypted",
                   fmt::format("give its passphrase in the variable {}", passphrase_variable));
    }
    if (!key && text.find("PUBLIC KEY-----") != std::string::npos) {
        refuse_key(pem, "holds a public key, and signing needs the private one");
    }
    if (!key && text.find("OPENSSH PRIVATE KEY") != std::string::npos) {
        refuse_key(pem, "holds a key in OpenSSH's own form, not PKCS #8", new_key_hint);
    }
    if (!key) {
        refuse_key(pem, "holds no private key in PEM form", new_key_hint);
    }
    require_ed25519(key, pem);
    return PrivateKey(std::move(key));
}

std::string PrivateKey::sign(std::string_view message) const {
    std::string signature(signature_size, '\0');
    std::size_t size = signature.size();

    const SigningContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!context || EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) != 1 ||
        EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                       unsigned_bytes(message), message.size()) != 1) {
        throw Error("INTERNAL_ERROR", "OpenSSL could not make an Ed25519 signature");
    }
    return signature;
}

}  // namespace tenon::evidence
