#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::calculix {

struct LogSummary {
    /// CalculiX's first errors, and its warnings that it has ignored part of the deck.
    std::string complaints;

    bool has_finished = false;
};

LogSummary read_logs(const CheckRequest& request);

}  // namespace tenon::calculix
