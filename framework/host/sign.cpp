#include "tenon/host/sign.hpp"

#include "tenon/evidence/amendment.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/signatures.hpp"
#include "tenon/host/verified_run.hpp"

namespace tenon::host {

Signing sign(const Host& host, const Path& run, const Path& private_key) {
    using evidence::PrivateKey;
    const PrivateKey key =
        PrivateKey::read(private_key, cache::environment_value(PrivateKey::passphrase_variable));

    const VerifiedRun verified = require_verified(host, run);
    Signing signing{.run = verified.directory,
                    .seal = verified.seal,
                    .key_id = key.public_key().id(),
                    .signatures = verified.directory / evidence::run_file::signatures,
                    .warnings = verified.warnings};

    // Read again under the lock, since somebody else may have signed meanwhile.
    evidence::Amendment amendment(verified.directory);
    std::optional<File> file = File::open_if_present(signing.signatures, Links::refuse);
    std::string text = file ? file->read_all() : "";

    signing.added = !evidence::Signatures(text, verified.seal).has_one_by(key.public_key());
    if (signing.added) {
        text += text.empty() || text.ends_with('\n') ? "" : "\n";
        text += evidence::signature_line(key, verified.seal, verified.manifest);
        amendment.write(evidence::run_file::signatures, text);
    }
    amendment.finish();
    return signing;
}

}  // namespace tenon::host
