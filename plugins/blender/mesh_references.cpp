#include "mesh_references.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::blender {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&bytes[offset]));
}

/// `spelling` is a part of `bytes`.
void add_reference(MeshReferences& references, std::string_view bytes, std::string_view spelling,
                   std::string path) {
    if (path.empty() || path.find('\0') != std::string::npos ||
        find_invalid_utf8(path) != std::string_view::npos) {
        return;
    }

    std::ranges::replace(path, '\\', '/');
    references.push_back({.path = std::move(path),
                          .offset = static_cast<std::size_t>(spelling.data() - bytes.data()),
                          .length = spelling.size()});
}

/// Removes the text up to and with `end`, and returns what came before that.
std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
    return taken;
}

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" \t"));
}

std::string_view after_first_word(std::string_view text) {
    return trimmed(text.substr(first_word(text).size()));
}

/// An option has one argument, or up to three numbers: "-clamp on", "-s 2 2 1".
std::string_view without_map_options(std::string_view text) {
    while (text.starts_with('-')) {
        text = after_first_word(after_first_word(text));
        while (is_decimal(first_word(text)) && !after_first_word(text).empty()) {
            text = after_first_word(text);
        }
    }
    return text;
}

/// The paths in the lines whose keyword `is_wanted`.
MeshReferences read_line_references(std::string_view bytes, bool (*is_wanted)(std::string_view)) {
    MeshReferences references;
    for (std::string_view rest = without_bom(bytes); !rest.empty();) {
        const std::string_view line = trimmed(take_until(rest, "\n"));
        if (!is_wanted(first_word(line))) {
            continue;
        }

        std::string_view path = without_map_options(after_first_word(line));
        if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) {
            path = path.substr(1, path.size() - 2);
        }
        add_reference(references, bytes, path, std::string(path));
    }
    return references;
}

}  // namespace

MeshReferences read_obj_references(std::string_view bytes) {
    return read_line_references(bytes,
                                [](std::string_view keyword) { return keyword == "mtllib"; });
}

MeshReferences read_mtl_references(std::string_view bytes) {
    return read_line_references(bytes, [](std::string_view keyword) {
        return boost::istarts_with(keyword, "map_") || keyword == "bump" || keyword == "refl";
    });
}

MeshReferences read_gltf_references(std::string_view bytes) {
    MeshReferences references;

    std::string_view rest = bytes.starts_with("glTF") ? json_in_glb(bytes) : bytes;
    for (take_until(rest, "\"uri\""); !rest.empty(); take_until(rest, "\"uri\"")) {
        if (trimmed(take_until(rest, "\"")) != ":") {
            continue;
        }

        const std::string_view uri = take_until(rest, "\"");
        if (!uri.starts_with("data:")) {
            const json::value text = parse_json(fmt::format("\"{}\"", uri));
            add_reference(references, bytes, uri, percent_decoded(text.as_string()));
        }
    }
    return references;
}

MeshReferences read_collada_references(std::string_view bytes) {
    constexpr std::string_view scheme = "file://";

    std::string_view rest = bytes;
    take_until(rest, "<library_images");
    rest = take_until(rest, "</library_images>");

    MeshReferences references;
    for (take_until(rest, "<init_from>"); !rest.empty(); take_until(rest, "<init_from>")) {
        const std::string_view uri = trimmed(take_until(rest, "<"));
        const std::string_view path = uri.substr(uri.starts_with(scheme) ? scheme.size() : 0);
        add_reference(references, bytes, uri, percent_decoded(path));
    }
    return references;
}

MeshReferences read_fbx_references(std::string_view bytes) {
    // The name of a record, and the letter that says that a length and a text follow.
    constexpr std::string_view mark = "RelativeFilenameS";
    constexpr std::uint32_t longest_path = 1024;

    MeshReferences references;
    std::string_view rest = bytes;
    for (take_until(rest, mark); rest.size() >= 4; take_until(rest, mark)) {
        const std::string_view path = rest.substr(4, std::min(word_at(rest, 0), longest_path));
        add_reference(references, bytes, path, std::string(path));
    }
    return references;
}

std::string_view json_in_glb(std::string_view bytes) {
    constexpr std::size_t file_size_at = 8;
    constexpr std::size_t json_size_at = 12;
    constexpr std::size_t json_at = 20;

    if (bytes.size() < json_at || !bytes.starts_with("glTF")) {
        throw_damaged("it is not a binary glTF file");
    }
    if (word_at(bytes, file_size_at) > bytes.size()) {
        throw_damaged("it is cut short");
    }
    return bytes.substr(json_at, word_at(bytes, json_size_at));
}

}  // namespace tenon::blender
