#include "tenon/cache/user_memory.hpp"

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/record.hpp"

// A record is a line with the file's identity and a checksum, and then the answer,
// so a torn record and a stale one are alike passed over.

namespace tenon::cache {
namespace {

/// Only accidents are to be told apart, and starting OpenSSL would take a quarter of a short
/// command's time.
std::string quick_hash(std::string_view text) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(text));
}

std::string checksum_line(const FileIdentity& identity, std::string_view answer) {
    return message_text(identity) + quick_hash(answer) + '\n';
}

std::optional<std::string> read_answer(const Path& record, const FileIdentity& identity) {
    try {
        std::optional<File> file = File::open_if_present(record);
        const std::string text = file ? file->read_all() : std::string();
        std::string answer = text.substr(text.find('\n') + 1);
        if (text.starts_with(checksum_line(identity, answer))) {
            return answer;
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

UserMemory::UserMemory() {
    if (const std::optional<Path> base = user_directory("XDG_CACHE_HOME", ".cache")) {
        directory_ = *base / "tenon";
    }
}

std::string UserMemory::recall(const Path& file, const std::string& question,
                               const std::function<std::string()>& find_out, bool afresh) const {
    if (directory_.empty()) {
        return find_out();
    }

    const std::string subject =
        fmt::format("{}\n{}\n{}", evidence::generator().version, file.string(), question);
    const Path record = directory_ / quick_hash(subject);

    const FileIdentity identity = status_of(file).identity;
    if (std::optional<std::string> known = afresh ? std::nullopt : read_answer(record, identity)) {
        return std::move(*known);
    }

    const bool settled = identity.is_settled();
    std::string answer = find_out();
    if (!answer.empty() && settled && status_of(file).identity == identity) {
        keep(record, checksum_line(identity, answer) + answer);
    }
    return answer;
}

void UserMemory::keep(const Path& record, const std::string& text) const {
    try {
        make_directories(directory_);
        publish_file(record, text, {.replace = true, .durable = false});
    } catch (const Error&) {
        // A home that is read-only or full costs only the time to find it out again.
        return;
    }
}

}  // namespace tenon::cache
