#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/path.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::store {

/// Checks that the bytes of a shared object are strict JSON, canonical and standalone. Returns the
/// document version that they describe. Use it within `checking`.
std::string check_shared_object(std::string_view bytes);

/// The same for what a version 1 manifest names, which need only be strict JSON.
std::string check_exact_object(std::string_view bytes);

/// Throws INVALID_SCHEMA_SNAPSHOT if the directory has an `authored.json` of another version.
void check_document_in(const Path& directory, const Reference& reference);

}  // namespace tenon::store
