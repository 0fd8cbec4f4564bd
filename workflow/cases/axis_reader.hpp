#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tenon/workflow/cases/case_evaluator.hpp"

namespace tenon::workflow {

/// One list of an axis that has been counted, but not yet built.
struct AxisList {
    Value absence;  ///< Null, or why there is no list.
    std::uint64_t count = 1;
    std::function<json::array()> build;

    std::string label_folder;  ///< Of a glob: what the paths of its matches all start with.

    std::string table;                                ///< Of a table: its source path,
    std::vector<int> lines;                           ///< the line of each row,
    std::map<std::string, std::string> text_columns;  ///< and its `explain_text_columns`.
};

/// Reads the forms of axes, and keeps what it read from the disk.
class AxisReader {
public:
    explicit AxisReader(const Model& model) : model_(model) {}

    /// The axis's list at the evaluator's point. A fault may have only a `pointer` into the form.
    AxisList read(CaseEvaluator& evaluator, const AxisModel& axis);

    /// Places a fault at the line of a table that was read.
    Fault placed_in_table(Fault fault, const std::string& table, int line) const;

    /// Source path -> text.
    const std::map<std::string, std::string>& tables() const { return tables_; }

    /// Pattern -> matches.
    const std::map<std::string, std::vector<std::string>>& globs() const { return globs_; }

private:
    AxisList read_form(CaseEvaluator& evaluator, const Template& form, const json::object& keys);
    AxisList read_rows(CaseEvaluator& evaluator, const Template& form, const json::object& keys);
    AxisList read_matches(const Template& form, const json::value& patterns);
    const std::vector<std::string>& matches_of(const std::string& pattern);

    const Model& model_;
    std::map<std::string, std::string> tables_;
    std::map<std::string, std::vector<std::string>> globs_;
};

}  // namespace tenon::workflow
