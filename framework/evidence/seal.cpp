#include "tenon/evidence/seal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::evidence {
namespace {

constexpr std::size_t digest_digits = 64;
constexpr std::string_view seal_separator = "  ";

/// `sha256sum` writes each of these as a backslash and a letter, and starts the line with one.
constexpr std::string_view escaped_characters = "\\\n\r";
constexpr std::string_view escape_letters = "\\nr";

std::string unescaped_path(std::string_view text) {
    std::string path;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_escape = text[i] == '\\' && i + 1 < text.size();
        const std::size_t letter = is_escape ? escape_letters.find(text[++i]) : std::string::npos;
        path += letter == std::string::npos ? text[i] : escaped_characters[letter];
    }
    return path;
}

/// `line` includes its line feed.
std::optional<SealedFile> parse_seal_line(std::string_view line) {
    const std::string_view body = line.substr(line.starts_with('\\') ? 1 : 0);
    const std::size_t path_start = digest_digits + seal_separator.size();
    const auto digest = Digest::parse(body.substr(0, digest_digits));
    if (!digest || body.size() <= path_start) {
        return std::nullopt;
    }

    SealedFile file{unescaped_path(body.substr(path_start, body.size() - path_start - 1)), *digest};
    std::string rewritten;
    append_seal_line(rewritten, file.path, file.sha256);
    if (rewritten != line || !is_inner_path(file.path)) {
        return std::nullopt;
    }
    return file;
}

}  // namespace

void append_seal_line(std::string& text, std::string_view path, const Digest& sha256) {
    const auto is_escaped = [](char c) { return c == '\\' || c == '\n' || c == '\r'; };
    const bool has_escapes = std::ranges::any_of(path, is_escaped);

    text += has_escapes ? "\\" : "";
    text += sha256.hex();
    text += seal_separator;
    if (!has_escapes) {
        text += path;
    } else {
        for (const char character : path) {
            text += is_escaped(character) ? "\\" : "";
            text += is_escaped(character) ? escape_letters[escaped_characters.find(character)]
                                          : character;
        }
    }
    text += '\n';
}

std::vector<SealedFile> parse_seal(std::string_view text) {
    std::vector<SealedFile> files;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        std::optional<SealedFile> file = parse_seal_line(text.substr(0, length));

        if (!file || (!files.empty() && files.back().path >= file->path)) {
            throw Error(
                Fault{.code = "SEAL_INVALID",
                      .message = fmt::format("{} has been changed: line {} is {}", run_file::seal,
                                             files.size() + 1, file ? "out of order" : "malformed"),
                      .path = run_file::seal});
        }
        files.push_back(std::move(*file));
        text.remove_prefix(length);
    }
    return files;
}

const SealedFile* find_sealed(const std::vector<SealedFile>& seal, std::string_view path) {
    const auto found = std::ranges::lower_bound(
        seal, path, {}, [](const SealedFile& file) { return std::string_view(file.path); });
    return found != seal.end() && found->path == path ? &*found : nullptr;
}

}  // namespace tenon::evidence
