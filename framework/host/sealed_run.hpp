#pragma once

#include <functional>
#include <string_view>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::host {

using evidence::has_unfinished_name;

bool has_seal(const Path& run);

/// Throws NOT_A_RUN, with what to do, for a .zip file.
void refuse_archive(const Path& given);

/// Throws unless the run has its seal: RUN_LIVE, RUN_UNFINISHED, or FILE_MISSING for a run that
/// had ended. It needs no lock unless the seal is absent.
void require_sealed(const Path& run);

/// Hands over a file of a verified run in blocks, and then throws FILE_CHANGED unless those very
/// bytes had the digest, whatever has become of the run since.
void read_verified_bytes(File& file, const Digest& sha256,
                         const std::function<void(std::string_view)>& take);

/// Throws that FILE_CHANGED.
[[noreturn]] void refuse_late_change(const Path& path);

}  // namespace tenon::host
