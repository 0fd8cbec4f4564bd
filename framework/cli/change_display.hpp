#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/host/changes.hpp"

// What `diff` and `replay` have in common. The text stays short whatever the number of cases.

namespace tenon::cli {

/// --tolerance.
class ToleranceArgument {
public:
    void declare(Arguments& arguments);

    /// Throws BAD_USAGE.
    double value() const;

private:
    std::optional<std::string> text_;
};

/// Enough of a digest to tell it from others.
std::string short_digest(const Digest& digest);

/// A section with its first rows, and how many more there are.
void show_short_section(const Console& console, std::string_view title, Rows rows);

void show_changes(const Console& console, std::string_view title,
                  const std::vector<host::Change>& changes);

/// A section each for statuses, parameters, inputs, values and outputs. Each row is one of those
/// of a node, with the number of cases and one of them: for a number, the one that changed most.
void show_case_changes(const Console& console, const std::vector<const host::CaseChanges*>& cases);

}  // namespace tenon::cli
