#include "tenon/registry/schema.hpp"

#include <set>

#include "tenon/registry/validator/evaluator.hpp"
#include "tenon/registry/validator/reshape.hpp"
#include "tenon/registry/validator/stand_in.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::registry {
namespace {

/// A value that cannot be judged within the limits is refused.
std::vector<Violation> limit_violations(const Error& error) {
    const Fault& fault = error.fault();
    return {{.code = fault.code,
             .pointer = fault.pointer,
             .message = fault.message,
             .hint = fault.hint}};
}

std::vector<Violation> find_violations(const validator::Rule& rule, const json::value& value,
                                       std::vector<MarkedField>* marked) {
    validator::Failures failures;
    validator::Evaluator(&failures, marked).evaluate(rule, value, {.field = &rule});
    return validator::to_violations(failures);
}

void drop_repeated_marks(std::vector<MarkedField>& marked) {
    if (marked.size() > 1) {
        std::set<MarkedField> met;
        std::erase_if(marked, [&](const MarkedField& field) { return !met.insert(field).second; });
    }
}

}  // namespace

struct Schema::Compiled {
    explicit Compiled(json::value source) : document(std::move(source)), rules(document) {}

    json::value document;
    validator::RuleSet rules;
};

Schema Schema::compile(json::value document) {
    return Schema(std::make_shared<const Compiled>(std::move(document)));
}

const json::value& Schema::document() const {
    return compiled_->document;
}

std::vector<Violation> Schema::validate(const json::value& value) const {
    try {
        return find_violations(compiled_->rules.root(), value, nullptr);
    } catch (const Error& error) {
        return limit_violations(error);
    }
}

Conformance Schema::conform(json::value& value, const ConformOptions& options) const {
    try {
        validator::reshape(compiled_->rules.root(), value, options);

        Conformance conformance;
        conformance.violations =
            find_violations(compiled_->rules.root(), value, &conformance.marked);
        drop_repeated_marks(conformance.marked);
        return conformance;
    } catch (const Error& error) {
        return {.violations = limit_violations(error)};
    }
}

bool Schema::fill_stand_ins(json::value& value) const {
    try {
        return validator::fill_stand_ins(compiled_->rules.root(), value);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace tenon::registry
