#include "tenon/workflow/model/ordering.hpp"

#include <array>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenon::workflow {
namespace {

constexpr std::size_t most_loop_names_shown = 20;

/// Depth first, with a stack of its own, since a chain of nodes may be very long.
class DefinitionSorter {
public:
    DefinitionSorter(Model& model, FaultList& faults)
        : model_(model),
          faults_(faults),
          marks_{Marks(model.inputs.size()), Marks(model.axes.size()), Marks(model.nodes.size())} {}

    void add_all(Definition::Kind kind) {
        for (std::uint32_t id = 0; id < marks_[static_cast<std::size_t>(kind)].size(); ++id) {
            if (!mark_of({kind, id}).seen) {
                add_from({kind, id});
            }
        }
    }

private:
    struct Mark {
        bool seen = false;
        std::optional<std::size_t> depth;  ///< While it is on the path.
    };

    using Marks = std::vector<Mark>;

    struct Visit {
        Definition definition;
        std::vector<Dependency> dependencies;
        std::size_t next = 0;
    };

    Mark& mark_of(Definition definition) {
        return marks_[static_cast<std::size_t>(definition.kind)][definition.id];
    }

    void enter(Definition definition) {
        mark_of(definition) = {true, path_.size()};
        path_.push_back({definition, model_.dependencies_of(definition)});
    }

    void add_from(Definition start) {
        enter(start);
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (visit.next == visit.dependencies.size()) {
                model_.order.push_back(visit.definition);
                mark_of(visit.definition).depth.reset();
                path_.pop_back();
                continue;
            }

            const Dependency dependency = visit.dependencies[visit.next++];
            if (!mark_of(dependency.on).seen) {
                enter(dependency.on);
            } else if (mark_of(dependency.on).depth) {
                report_loop(dependency);
                cut(visit.definition, dependency);
            }
        }
    }

    void report_loop(const Dependency& last) {
        std::vector<std::string> names = {name_of(path_.back().definition)};
        for (std::size_t depth = *mark_of(last.on).depth; depth < path_.size(); ++depth) {
            if (names.size() == most_loop_names_shown && depth + 1 < path_.size()) {
                names.emplace_back("...");
                depth = path_.size() - 1;
            }
            names.push_back(name_of(path_[depth].definition));
        }

        faults_.add(
            last.origin, "CYCLE",
            fmt::format("a cycle, in which each needs the next: {}", fmt::join(names, " -> ")),
            names.size() == 2
                ? "nothing can use itself; in `require`, a node's own values are values.x"
                : "remove one of these uses");
    }

    /// Takes back the use that closes a loop, so that the rest can still be checked.
    void cut(Definition user, const Dependency& use) {
        const auto is_that_use = [&](const auto& other) {
            return other.origin.element == use.origin.element;
        };

        for (Template* part : model_.templates_of(user)) {
            std::erase_if(part->dependencies, is_that_use);
            for (Hole& hole : part->holes | std::views::filter(is_that_use)) {
                hole.expression = Expression::faulty(hole.origin);
            }
        }
        if (user.kind == Definition::Kind::node) {
            std::erase_if(model_.nodes[user.id].needs, is_that_use);
            std::erase_if(model_.nodes[user.id].each, is_that_use);
        }
    }

    std::string name_of(Definition definition) const {
        switch (definition.kind) {
            case Definition::Kind::input:
                return "inputs." + model_.inputs[definition.id].name;
            case Definition::Kind::axis:
                return "axes." + model_.axes[definition.id].name;
            default:
                return model_.nodes[definition.id].name;
        }
    }

    Model& model_;
    FaultList& faults_;
    std::array<Marks, 3> marks_;  ///< By kind.
    std::vector<Visit> path_;
};

}  // namespace

void order_definitions(Model& model, FaultList& faults) {
    DefinitionSorter sorter(model, faults);
    sorter.add_all(Definition::Kind::node);
    sorter.add_all(Definition::Kind::axis);
    sorter.add_all(Definition::Kind::input);
}

}  // namespace tenon::workflow
