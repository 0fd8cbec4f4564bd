#pragma once

#include <optional>
#include <string>

#include "tenon/cli/command.hpp"

namespace tenon::cli {

/// --tolerance, which `diff` and `replay` share.
class ToleranceArgument {
public:
    void declare(Arguments& arguments);

    /// Throws BAD_USAGE.
    double value() const;

private:
    std::optional<std::string> text_;
};

}  // namespace tenon::cli
