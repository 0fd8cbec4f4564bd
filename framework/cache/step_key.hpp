#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tenon/cache/key.hpp"
#include "tenon/cache/surroundings.hpp"
#include "tenon/workflow/step.hpp"

namespace tenon::cache {

/// A route's application, as found and measured for this run.
struct Application {
    Path path;
    Fact file;
    evidence::ApplicationRecord record;
};

/// By route. One whose application is missing has no entry.
using Applications = std::map<const registry::Route*, Application>;

struct KeyedStep {
    Digest key;
    std::vector<KeyPart> parts;
    const Application* application = nullptr;

    /// The path of each word of the plan that names a program outside the step's directory.
    std::map<std::string, Path> programs;

    /// What the step uses in place. If one changes before the step ends, the key is not its key.
    std::vector<Fact> used_in_place;

    std::map<std::string, std::string> inherited;  ///< Keyed variables and their values.

    /// Why its result is neither looked up nor stored. Empty if it is.
    std::string uncached_because;
};

/// Works out steps' keys, and notes the facts that they rest on. Safe to use from many threads.
class StepKeyer {
public:
    /// The arguments must outlive it.
    StepKeyer(const Surroundings& surroundings, const Applications& applications, FactSheet& facts);

    /// `inputs` has the content of each of the step's inputs. Throws PROGRAM_MISSING,
    /// APPLICATION_MISSING or MISSING_FILE.
    KeyedStep key(const workflow::Node& node, const workflow::Step& step,
                  const std::vector<evidence::InputRecord>& inputs);

    /// Notes the facts about the programs that a step names. Throws PROGRAM_MISSING for one that it
    /// cannot start without.
    void note_programs(const workflow::Node& node, const workflow::Step& step);

    /// Notes the facts about a route, its application and the variables that every step gets.
    void note_route(const registry::Route& route);

    /// Call when a step may have changed something outside its own directory.
    void forget_lookups();

private:
    std::map<std::string, Path> find_programs(const workflow::Node& node,
                                              const workflow::Step& step);
    std::optional<Path> find_word(const workflow::Node& node, const workflow::Step& step,
                                  const std::string& word);
    std::optional<Path> look_up(const std::string& word, const std::optional<std::string>& path);
    void add_application(const registry::Route& route, KeyedStep& keyed, KeyParts& parts);
    void add_programs(const workflow::Node& node, const workflow::Step& step, KeyedStep& keyed,
                      KeyParts& parts);
    void add_variables(const workflow::Policy& policy, KeyedStep& keyed, KeyParts& parts);
    void add_dependencies(const workflow::Policy& policy, KeyedStep& keyed, KeyParts& parts);

    const Surroundings& surroundings_;
    const Applications& applications_;
    FactSheet& facts_;

    std::mutex mutex_;
    std::unordered_map<std::string, std::optional<Path>> lookups_;
    std::unordered_set<std::string> noted_programs_;
};

}  // namespace tenon::cache
