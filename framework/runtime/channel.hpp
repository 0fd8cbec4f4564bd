#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"

namespace tenon::runtime {

/// A word that says what is meant, and then JSON texts.
using Message = std::vector<std::string>;

/// One end of the socket between the coordinator and a worker.
class Channel {
public:
    explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

    int descriptor() const { return socket_.get(); }

    /// False if the other end has gone.
    bool send(const Message& message) const;

    /// Waits for a whole message. Nothing if the other end has gone or has stopped sending.
    std::optional<Message> receive();

private:
    bool fill(std::size_t size);

    Descriptor socket_;
    std::string received_;
};

}  // namespace tenon::runtime
