#pragma once

#include <vector>

#include "tenon/host/host.hpp"

namespace tenon::host {

struct Signing {
    Path run;
    Digest seal;
    Digest key_id;
    Path signatures;
    bool added = false;  ///< False if this key had signed the run already.
    std::vector<Fault> warnings;
};

BOOST_DESCRIBE_STRUCT(Signing, (), (run, seal, key_id, signatures, added, warnings))

/// Verifies a run, and adds a signature over its seal with the Ed25519 key in a PEM file. A failure
/// or a kill leaves the signatures as they were, or with the whole new one.
Signing sign(const Host& host, const Path& run, const Path& private_key);

}  // namespace tenon::host
