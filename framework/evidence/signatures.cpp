#include "tenon/evidence/signatures.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/base64.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::evidence {

// DSSE and in-toto fix the names of these fields.

struct EnvelopeSignature {
    std::string keyid;
    std::string sig;
};

BOOST_DESCRIBE_STRUCT(EnvelopeSignature, (), (keyid, sig))

struct Envelope {
    std::string payloadType;
    std::string payload;
    std::vector<EnvelopeSignature> signatures;
};

BOOST_DESCRIBE_STRUCT(Envelope, (), (payloadType, payload, signatures))

struct StatementSubject {
    std::string name;
    std::map<std::string, std::string> digest;
};

BOOST_DESCRIBE_STRUCT(StatementSubject, (), (name, digest))

struct Statement {
    std::string _type;
    std::vector<StatementSubject> subject;
    std::string predicateType;
    json::object predicate;
};

BOOST_DESCRIBE_STRUCT(Statement, (), (_type, subject, predicateType, predicate))

namespace {

constexpr const char* payload_type = "application/vnd.in-toto+json";
constexpr const char* statement_type = "https://in-toto.io/Statement/v1";
constexpr const char* run_predicate_type = "urn:tenon:run:1";
constexpr const char* signature_invalid = "SIGNATURE_INVALID";

[[noreturn]] void refuse_envelope(std::string problem) {
    throw Error(signature_invalid, std::move(problem));
}

/// DSSE allows the alphabet for URLs too.
std::string envelope_bytes(std::string text, std::string_view what) {
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    text.resize((text.size() + 3) / 4 * 4, '=');

    // OpenSSL passes over some mistakes, but none of them survives the way back.
    std::optional<std::string> bytes = from_base64(text);
    if (!bytes || base64(*bytes) != text) {
        refuse_envelope(fmt::format("its {} is not base64", what));
    }
    return std::move(*bytes);
}

/// What is signed: DSSE's pre-authentication encoding.
std::string message_to_sign(std::string_view payload) {
    const std::string_view type = payload_type;
    return fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload);
}

void require_about_seal(const Statement& statement, const Digest& seal) {
    if (statement._type != statement_type) {
        refuse_envelope("its payload is no in-toto Statement of version 1");
    }

    const bool names_seal = std::ranges::any_of(statement.subject, [&](const auto& subject) {
        const auto digest = subject.digest.find("sha256");
        return digest != subject.digest.end() && digest->second == seal.hex();
    });
    if (!names_seal) {
        refuse_envelope(fmt::format(
            "it signs another {}: the run has been rewritten, or the line is another run's",
            run_file::seal));
    }
}

PublicKey key_named_in(const Statement& statement) {
    const json::value* text = statement.predicate.if_contains("public_key");
    std::optional<PublicKey> key;
    if (text != nullptr && text->is_string()) {
        key = PublicKey::from_der(envelope_bytes(std::string(text->get_string()), "public key"));
    }
    if (!key) {
        refuse_envelope("its statement names no Ed25519 key");
    }
    return *key;
}

}  // namespace

std::string signature_line(const PrivateKey& key, const Digest& seal, const Manifest& manifest) {
    const PublicKey signer = key.public_key();
    const std::string payload =
        message_text(Statement{._type = statement_type,
                               .subject = {{run_file::seal, {{"sha256", seal.hex()}}}},
                               .predicateType = run_predicate_type,
                               .predicate = {{"run_id", manifest.run_id},
                                             {"status", name_of(manifest.status)},
                                             {"public_key", base64(signer.der())}}});

    const EnvelopeSignature signature{.keyid = signer.id().hex(),
                                      .sig = base64(key.sign(message_to_sign(payload)))};
    return message_text(Envelope{payload_type, base64(payload), {signature}}) + '\n';
}

Signatures::Signatures(std::string_view text, const Digest& seal) {
    std::size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        try {
            add_line(line, seal);
        } catch (const Error& error) {
            throw Error(Fault{.code = signature_invalid,
                              .message = fmt::format("line {} of {} is not valid: {}", number,
                                                     run_file::signatures, error.what()),
                              .path = run_file::signatures});
        }
    }
}

bool Signatures::has_one_by(const PublicKey& key) const {
    return std::ranges::any_of(statements_, [&](const Signed& one) { return one.is_by(key); });
}

bool Signatures::Signed::is_by(const PublicKey& key) const {
    return std::ranges::any_of(
        signatures, [&](const std::string& signature) { return key.accepts(message, signature); });
}

void Signatures::add_line(std::string_view line, const Digest& seal) {
    const auto envelope = parse_record<Envelope>(line);
    if (envelope.payloadType != payload_type || envelope.signatures.empty()) {
        refuse_envelope("it is no signed DSSE envelope of an in-toto statement");
    }

    const std::string payload = envelope_bytes(envelope.payload, "payload");
    Signed found{.message = message_to_sign(payload)};
    for (const EnvelopeSignature& signature : envelope.signatures) {
        found.signatures.push_back(envelope_bytes(signature.sig, "signature"));
    }

    const auto statement = parse_record<Statement>(payload);
    require_about_seal(statement, seal);
    if (statement.predicateType != run_predicate_type) {
        return;
    }

    const PublicKey key = key_named_in(statement);
    if (!found.is_by(key)) {
        refuse_envelope("its signature does not fit its statement");
    }
    if (std::ranges::find(signers_, key.id()) == signers_.end()) {
        signers_.push_back(key.id());
    }
    statements_.push_back(std::move(found));
}

}  // namespace tenon::evidence
