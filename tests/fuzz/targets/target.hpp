#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::fuzz {

/// One reader under test.
struct Target {
    /// May only return or throw `Error`. A broken property is another exception.
    std::function<void(std::string_view)> read;

    std::vector<std::string> seeds;

    /// The reader's own code, whose string literals are the words that it looks for.
    std::vector<Path> sources;
};

std::vector<std::string> target_names();

/// Throws APPLICATION_MISSING for a target that reads the outputs of an absent application.
Target make_target(const std::string& name);

/// Whether the target accepts the input. Any exception is a finding.
bool try_input(const Target& target, std::string_view input);

/// False if the action throws `Error`, whose faults must then be fit for a user.
bool succeeds(const std::function<void()>& action);

void require_clear(const std::vector<Fault>& faults);

/// Throws std::logic_error unless the property holds.
void require(bool holds, std::string_view property);

Target json_target();
Target table_target();
Target document_target();
Target expression_target();
Target workflow_target();
Target schema_target();
Target records_target();
Target aseprite_target();
Target premiere_target();
Target inputs_target(const std::string& name);
Target outputs_target(const std::string& name);

}  // namespace tenon::fuzz
