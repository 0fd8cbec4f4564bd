#include "tenon/evidence/seal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/parallel.hpp"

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
    const bool has_escapes = line.starts_with('\\');
    const std::string_view body = line.substr(has_escapes ? 1 : 0);
    const std::size_t path_start = digest_digits + seal_separator.size();
    const auto digest = Digest::parse(body.substr(0, digest_digits));
    if (!digest || body.size() <= path_start) {
        return std::nullopt;
    }

    const std::string_view path = body.substr(path_start, body.size() - path_start - 1);
    SealedFile file{has_escapes ? unescaped_path(path) : std::string(path), *digest};

    // Kept from line to line, so that it is allocated once.
    thread_local std::string rewritten;
    rewritten.clear();
    append_seal_line(rewritten, file.path, file.sha256);
    if (rewritten != line || !is_inner_path(file.path)) {
        return std::nullopt;
    }
    return file;
}

/// Nothing for each line that is malformed.
std::vector<std::optional<SealedFile>> parse_seal_lines(std::string_view text) {
    constexpr std::size_t lines_in_task = 4096;

    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }

    std::vector<std::optional<SealedFile>> files(lines.size());
    parallel_for(lines.size() / lines_in_task + 1, allowed_cpus(), [&](std::size_t task) {
        const std::size_t end = std::min(lines.size(), (task + 1) * lines_in_task);
        for (std::size_t i = task * lines_in_task; i < end; ++i) {
            files[i] = parse_seal_line(lines[i]);
        }
    });
    return files;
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
    std::vector<std::optional<SealedFile>> lines = parse_seal_lines(text);

    std::vector<SealedFile> files;
    files.reserve(lines.size());
    for (std::optional<SealedFile>& file : lines) {
        if (!file || (!files.empty() && files.back().path >= file->path)) {
            throw Error(
                Fault{.code = "SEAL_INVALID",
                      .message = fmt::format("{} has been changed: line {} is {}", run_file::seal,
                                             files.size() + 1, file ? "out of order" : "malformed"),
                      .path = run_file::seal});
        }
        files.push_back(std::move(*file));
    }
    return files;
}

const SealedFile* find_sealed(const std::vector<SealedFile>& seal, std::string_view path) {
    const auto found = std::ranges::lower_bound(
        seal, path, {}, [](const SealedFile& file) { return std::string_view(file.path); });
    return found != seal.end() && found->path == path ? &*found : nullptr;
}

}  // namespace tenon::evidence
