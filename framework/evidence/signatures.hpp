#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/evidence/run_records.hpp"
#include "tenon/evidence/signing_key.hpp"

// signatures.intoto.jsonl: on each line a DSSE envelope, around an in-toto Statement whose subject
// is the run's seal.

namespace tenon::evidence {

/// The line, with its line feed. The same key and run always give the same one.
std::string signature_line(const PrivateKey& key, const Digest& seal, const Manifest& manifest);

class Signatures {
public:
    /// Throws SIGNATURE_INVALID unless each line is a statement about this seal, and each of
    /// Tenon's own kind is signed by the key that it names.
    Signatures(std::string_view text, const Digest& seal);

    /// The ids of those keys, each once, in the order of signing.
    const std::vector<Digest>& signers() const { return signers_; }

    /// Whether the key has signed a statement of Tenon's own kind. Another kind may say anything of
    /// the run, even that it is wrong.
    bool has_one_by(const PublicKey& key) const;

private:
    struct Signed {
        std::string message;
        std::vector<std::string> signatures;

        bool is_by(const PublicKey& key) const;
    };

    void add_line(std::string_view line, const Digest& seal);

    std::vector<Signed> statements_;
    std::vector<Digest> signers_;
};

}  // namespace tenon::evidence
