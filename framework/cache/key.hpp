#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tenon/evidence/node_records.hpp"

// One list of parts gives both a step's key and the explanation of why it differs from another.

namespace tenon::cache {

using evidence::KeyPart;

class KeyParts {
public:
    /// Text that is long, or is not UTF-8, is kept as its digest.
    void add(std::string_view kind, std::string name, std::string_view value);

    /// A part for each leaf of the maps in `value`. The order of a map's keys makes no difference.
    void add_tree(std::string_view kind, const std::string& name, const json::value& value);
    void add_members(std::string_view kind, const std::string& prefix, const json::object& members);

    /// A part for the order of the keys of each map in `value`.
    void add_order(const std::string& name, const json::value& value);

    /// Sorted, each once.
    std::vector<KeyPart> take();

private:
    std::vector<KeyPart> parts_;
};

Digest key_of(const std::vector<KeyPart>& parts);

/// The kinds of part, as a sentence names them.
namespace part {
constexpr std::string_view plugin = "plugin of";
constexpr std::string_view application = "application";
constexpr std::string_view application_version = "version of";
constexpr std::string_view parameter = "parameter";
constexpr std::string_view order = "order of";
constexpr std::string_view input = "input";
constexpr std::string_view program = "program";
constexpr std::string_view variable = "variable";
constexpr std::string_view unkeyed_variable = "passed variable";
constexpr std::string_view dependency = "dependency";
constexpr std::string_view axis = "axis";
}  // namespace part

/// Says more about an input that changed, given its staged name: " (data/a.csv)".
using InputDetail = std::function<std::string(const std::string& name)>;

/// A sentence for each difference, up to a few: "the parameter env.N changed from 2 to 3".
std::vector<std::string> explain_difference(const std::vector<KeyPart>& before,
                                            const std::vector<KeyPart>& after,
                                            const InputDetail& detail);

/// Cuts a list of reasons to a few, and says how many more there were.
void keep_first_reasons(std::vector<std::string>& reasons);

}  // namespace tenon::cache
