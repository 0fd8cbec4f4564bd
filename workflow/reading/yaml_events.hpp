#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/workflow/element.hpp"

namespace tenon::workflow {

/// One step of a walk through a YAML document. A map holds its keys and values in turn.
struct YamlEvent {
    enum class Kind { plain_scalar, quoted_scalar, list, map, end, alias };

    Kind kind = Kind::plain_scalar;
    std::uint32_t target = 0;  ///< Of an alias: the first event of what it stands for.
    Position position;
    std::string text;  ///< Of a scalar.
};

struct YamlEvents {
    /// The one document, which stays within the limits of size and depth when its aliases are
    /// expanded. Empty after a fault that ends the reading.
    std::vector<YamlEvent> events;

    std::vector<Fault> faults;
};

/// Expands no alias, so that a document beyond the limits costs no more than its own text.
YamlEvents read_yaml_events(std::string_view text);

}  // namespace tenon::workflow
