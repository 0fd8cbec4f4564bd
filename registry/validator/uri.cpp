#include "tenon/registry/validator/uri.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {
namespace {

/// Each part keeps its punctuation, so that joining them gives the URI back.
struct UriParts {
    std::string_view scheme = "";  // Not null, which fmt would hand to memcpy.
    std::string_view authority = "";
    std::string_view path;
    std::string_view query;
};

UriParts split_uri(std::string_view uri) {
    const auto take_until = [&uri](std::size_t end) {
        const std::string_view taken = uri.substr(0, end);
        uri.remove_prefix(taken.size());
        return taken;
    };

    UriParts parts;
    const std::size_t colon = uri.find(':');
    if (colon < uri.find_first_of("/?")) {
        parts.scheme = take_until(colon + 1);
    }
    if (uri.starts_with("//")) {
        parts.authority = take_until(uri.find_first_of("/?", 2));
    }
    parts.path = take_until(uri.find('?'));
    parts.query = uri;
    return parts;
}

std::string without_dot_segments(std::string_view path) {
    std::vector<std::string_view> kept;
    for (const std::string_view segment : split(path, '/')) {
        if (segment == ".." && kept.size() > 1) {
            kept.pop_back();
        } else if (segment != "." && segment != "..") {
            kept.push_back(segment);
        }
    }
    if (path.ends_with("/.") || path.ends_with("/..")) {
        kept.emplace_back("");
    }
    return fmt::to_string(fmt::join(kept, "/"));
}

std::string merged_path(const UriParts& base, std::string_view path) {
    if (path.starts_with('/')) {
        return std::string(path);
    }
    if (base.path.empty() && !base.authority.empty()) {
        return fmt::format("/{}", path);
    }
    return fmt::format("{}{}", base.path.substr(0, base.path.rfind('/') + 1), path);
}

}  // namespace

std::string resolve_uri(std::string_view base, std::string_view reference) {
    if (reference.empty()) {
        return std::string(base);
    }

    const UriParts from = split_uri(base);
    UriParts target = split_uri(reference);
    std::string path(target.path);
    if (target.scheme.empty() && target.authority.empty()) {
        target.authority = from.authority;
        path = path.empty() ? std::string(from.path) : merged_path(from, path);
    }
    if (target.scheme.empty()) {
        target.scheme = from.scheme;
    }
    return fmt::format("{}{}{}{}", target.scheme, target.authority, without_dot_segments(path),
                       target.query);
}

}  // namespace tenon::registry::validator
