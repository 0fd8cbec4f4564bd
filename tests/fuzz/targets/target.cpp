#include "target.hpp"

#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::fuzz {
namespace {

std::map<std::string, std::function<Target()>> target_makers() {
    std::map<std::string, std::function<Target()>> makers = {
        {"json", json_target},         {"table", table_target},
        {"document", document_target}, {"expression", expression_target},
        {"workflow", workflow_target}, {"schema", schema_target},
        {"records", records_target},   {"aseprite", aseprite_target},
        {"premiere", premiere_target}};

    for (const DirectoryEntry& entry : list_directory(test::source_directory() / "plugins")) {
        if (entry.type == FileType::directory) {
            makers[entry.name + ".inputs"] = [entry] { return inputs_target(entry.name); };
            makers[entry.name + ".outputs"] = [entry] { return outputs_target(entry.name); };
        }
    }
    return makers;
}

}  // namespace

std::vector<std::string> target_names() {
    std::vector<std::string> names;
    for (const auto& [name, make] : target_makers()) {
        names.push_back(name);
    }
    return names;
}

Target make_target(const std::string& name) {
    const auto makers = target_makers();
    if (!makers.contains(name)) {
        throw Error("BAD_USAGE", fmt::format("there is no target '{}'", name),
                    choices_hint(name, target_names()));
    }
    return makers.at(name)();
}

bool try_input(const Target& target, std::string_view input) {
    return succeeds([&] { target.read(input); });
}

bool succeeds(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        require_clear(error.faults());
        return false;
    }
}

void require_clear(const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        const bool is_own_mistake =
            fault.code == "INTERNAL_ERROR" || fault.code == "PLUGIN_REPLY_INVALID";
        require(!is_own_mistake && !fault.code.empty() && !fault.message.empty(),
                fmt::format("a fault tells the user the cause, unlike {}: {}", fault.code,
                            fault.message));
    }
}

void require(bool holds, std::string_view property) {
    if (!holds) {
        throw std::logic_error(fmt::format("this does not hold: {}", property));
    }
}

}  // namespace tenon::fuzz
