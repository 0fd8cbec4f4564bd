#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/digest.hpp"

// SHA256SUMS, in the format of `sha256sum`, its lines in byte order of path.

namespace tenon::evidence {

struct SealedFile {
    std::string path;
    Digest sha256;
};

/// Appends the line of one file.
void append_seal_line(std::string& text, std::string_view path, const Digest& sha256);

/// Throws SEAL_INVALID unless the text is exactly what Tenon would write for these files.
std::vector<SealedFile> parse_seal(std::string_view text);

/// Null if the seal does not list the path.
const SealedFile* find_sealed(const std::vector<SealedFile>& seal, std::string_view path);

}  // namespace tenon::evidence
