#include "tenon/cli/tolerance_argument.hpp"

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"

namespace tenon::cli {

void ToleranceArgument::declare(Arguments& arguments) {
    arguments.add("--tolerance", text_,
                  "Values that differ by at most this share are equal, such as 1e-9. Default: 0");
}

double ToleranceArgument::value() const {
    const std::optional<double> tolerance = parse_double(text_.value_or("0"));
    if (!tolerance || *tolerance < 0 || *tolerance >= 1) {
        throw Error("BAD_USAGE",
                    fmt::format("--tolerance takes a number from 0 to below 1, not '{}'", *text_),
                    "it is relative: 0.01 is one percent");
    }
    return *tolerance;
}

}  // namespace tenon::cli
