#include "tenon/runtime/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

// A message is its length and then its parts, and a part is its length and then its bytes. Both
// ends are on one machine, so a length is a native 64-bit number.

namespace tenon::runtime {
namespace {

constexpr std::size_t length_size = sizeof(std::uint64_t);

void append_length(std::string& bytes, std::uint64_t length) {
    bytes.append(reinterpret_cast<const char*>(&length), length_size);
}

std::uint64_t length_at(const char* bytes) {
    std::uint64_t length = 0;
    std::memcpy(&length, bytes, length_size);
    return length;
}

}  // namespace

bool Channel::send(const Message& message) const {
    std::uint64_t total = 0;
    for (const std::string& part : message) {
        total += length_size + part.size();
    }

    std::string bytes;
    bytes.reserve(length_size + total);
    append_length(bytes, total);
    for (const std::string& part : message) {
        append_length(bytes, part.size());
        bytes += part;
    }

    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t sent =
            TEMP_FAILURE_RETRY(::send(descriptor(), rest.data(), rest.size(), MSG_NOSIGNAL));
        if (sent < 0) {
            return false;
        }
        rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
}

std::optional<Message> Channel::receive() {
    if (!fill(length_size)) {
        return std::nullopt;
    }
    const std::uint64_t end = length_size + length_at(received_.data());
    if (!fill(end)) {
        return std::nullopt;
    }

    Message message;
    for (std::size_t next = length_size; next + length_size <= end;) {
        const std::uint64_t length = length_at(received_.data() + next);
        message.push_back(received_.substr(next + length_size, length));
        next += length_size + message.back().size();
    }
    received_.erase(0, end);
    return message;
}

bool Channel::fill(std::size_t size) {
    std::array<char, 64UL * 1024> block;
    while (received_.size() < size) {
        const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor(), block.data(), block.size()));
        if (count <= 0) {
            return false;
        }
        received_.append(block.data(), static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace tenon::runtime
