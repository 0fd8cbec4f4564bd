#include "tenon/workflow/model/binder.hpp"

#include <numbers>

#include <fmt/format.h>

#include "tenon/workflow/expression/parser.hpp"

namespace tenon::workflow {
namespace {

/// Binds from the leaves up, so that `nodes`, then `nodes.a`, then `nodes.a.values` and then
/// `nodes.a.values.x` each fold into one expression.
class Binder {
public:
    Binder(const Model& model, Template& bound, FaultList& faults)
        : model_(model), template_(bound), scope_(*bound.scope), faults_(faults) {}

    void bind(Expression& expression) {
        bind_prefix(expression);
        if (expression.kind == Kind::name) {
            noting(expression, [&] { refuse_incomplete(expression); });
        }
    }

private:
    using Kind = Expression::Kind;

    /// It may leave a name that is not complete yet: `inputs`, `axes`, `nodes`, or one with no
    /// `name`, which stands for the node `target`.
    void bind_prefix(Expression& expression) {
        if (expression.kind == Kind::name) {
            noting(expression, [&] { bind_word(expression); });
        } else if (is_field(expression)) {
            bind_prefix(expression.operands[0]);
            noting(expression, [&] { fold_field(expression); });
        } else {
            for (Expression& operand : expression.operands) {
                bind(operand);
            }
        }
    }

    template <class Work>
    void noting(Expression& expression, const Work& work) {
        try {
            work();
        } catch (const Error& error) {
            const Expression& culprit = is_field(expression) ? expression.operands[1] : expression;
            faults_.add(culprit.placed(error.fault()));
            expression = Expression::faulty(expression.origin);
        }
    }

    static bool is_field(const Expression& expression) {
        return expression.kind == Kind::index && expression.operands[1].kind == Kind::literal &&
               expression.operands[1].literal.is_string();
    }

    void bind_word(Expression& word) const {
        const std::string name = *word.name;
        if (name == "pi") {
            word.kind = Kind::literal;
            word.literal = std::numbers::pi;
        } else if (name == "values" && template_.form == Template::Form::requirement) {
            word.kind = Kind::own_values;
            word.name.reset();
        } else if (name != "inputs" && name != "axes" && name != "nodes") {
            throw Error("UNKNOWN_NAME", fmt::format("'{}' names nothing here", name),
                        hint_for_word(name));
        }
    }

    std::string hint_for_word(const std::string& word) const {
        for (const auto& [root, names] : roots()) {
            if (names->contains(word)) {
                return fmt::format("did you mean '{}.{}'?", root, word);
            }
        }
        if (word == "values") {
            return "only `require` sees its node's values; write nodes.<name>.values";
        }

        const std::string near = near_miss_hint(
            word, {"inputs", "axes", "nodes", "values", "true", "false", "null", "pi"});
        return near.empty() ? "a name starts with inputs, axes or nodes; text goes in quotes"
                            : near;
    }

    std::map<std::string_view, const Names*> roots() const {
        return {{"inputs", &scope_.inputs}, {"axes", &scope_.axes}, {"nodes", &scope_.nodes}};
    }

    void fold_field(Expression& whole) {
        Expression& holder = whole.operands[0];
        const std::string field(whole.operands[1].literal.get_string());
        const bool takes_member = holder.kind == Kind::outputs || holder.kind == Kind::values ||
                                  holder.kind == Kind::own_values;

        if (holder.kind == Kind::name && holder.name) {
            bind_definition(holder, field);
        } else if (holder.kind == Kind::name) {
            bind_part_of_node(holder, field);
        } else if (takes_member && !holder.name) {
            require_offered(holder, field);
            holder.name = field;
        } else {
            return;
        }

        Expression folded = std::move(holder);
        folded.begin = whole.begin;
        folded.end = whole.end;
        whole = std::move(folded);
    }

    void bind_definition(Expression& root, const std::string& name) {
        const std::string word = *std::exchange(root.name, std::nullopt);
        Definition definition;
        if (word == "inputs") {
            definition = {Definition::Kind::input, find(scope_.inputs, "input", name, root)};
            root.kind = Kind::input;
        } else if (word == "axes") {
            definition = {Definition::Kind::axis, find(scope_.axes, "axis", name, root)};
            root.kind = Kind::axis;
        } else {
            definition = {Definition::Kind::node, find(scope_.nodes, "node", name, root)};
        }
        root.target = definition.id;
        template_.dependencies.push_back({definition, root.origin});
    }

    static std::uint32_t find(const Names& names, std::string_view noun, const std::string& name,
                              const Expression& root) {
        const auto longer = names.lower_bound(name + '-');
        const bool cut_at_dash =
            !names.contains(name) && longer != names.end() && longer->first.starts_with(name + '-');
        if (cut_at_dash) {
            throw Error(
                "UNKNOWN_NAME", fmt::format("there is no {} '{}'", noun, name),
                fmt::format("'-' subtracts, so write {}['{}']", root.text(), longer->first));
        }
        return look_up(names, noun, name);
    }

    static void bind_part_of_node(Expression& node, const std::string& part) {
        static const std::map<std::string, Kind> parts = {
            {"outputs", Kind::outputs}, {"values", Kind::values}, {"status", Kind::status}};

        if (!parts.contains(part)) {
            refuse_name("UNKNOWN_NAME", fmt::format("a node has no part '{}'", part), part,
                        names_in(parts));
        }
        node.kind = parts.at(part);
    }

    /// What a nested workflow offers is known from its document.
    void require_offered(const Expression& part, const std::string& name) const {
        if (part.kind == Kind::own_values || model_.nodes[part.target].inner == nullptr) {
            return;
        }

        const NodeModel& node = model_.nodes[part.target];
        const bool is_output = part.kind == Kind::outputs;
        const Templates& offers = is_output ? node.inner->outputs : node.inner->values;
        if (!offers.contains(name)) {
            refuse_member(node, is_output, name, names_in(offers));
        }
    }

    [[noreturn]] static void refuse_incomplete(const Expression& name) {
        throw Error("INVALID_EXPRESSION", fmt::format("'{}' is not a whole name", name.text()),
                    name.name ? fmt::format("write {}.<name>", name.text())
                              : "add .values.<name>, .outputs.<name> or .status");
    }

    const Model& model_;
    Template& template_;
    const Scope& scope_;
    FaultList& faults_;
};

}  // namespace

void bind_templates(Model& model, FaultList& faults) {
    for (Template& bound : model.templates) {
        const auto parse = bound.form == Template::Form::embedded ? parse_embedded : parse_bare;
        Binder binder(model, bound, faults);

        for (Hole& hole : bound.holes) {
            hole.expression = Expression::faulty(hole.origin);
            if (faults.noting([&] { hole.expression = parse(hole.origin); })) {
                binder.bind(hole.expression);
            }
        }
    }
}

}  // namespace tenon::workflow
