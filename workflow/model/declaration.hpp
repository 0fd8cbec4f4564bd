#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "tenon/workflow/model/fault_list.hpp"
#include "tenon/workflow/model/source_files.hpp"

namespace tenon::workflow {

/// What an input accepts.
class Declaration {
public:
    /// From a member of `inputs`: a bare default, or a schema. Throws placed faults.
    explicit Declaration(Origin origin);

    /// Nothing for an input that is required.
    const std::optional<Origin>& default_value() const { return default_; }

    /// Whether it takes just this one of JSON's types. A file is a "string".
    bool takes_only(std::string_view type) const { return only_type_ == type; }

    /// Types a value that was written at `origin` and turns its paths into files. It may hold
    /// unknowns. Throws placed faults.
    json::value admit(json::value value, Origin origin, const FindSource& find_source) const;

private:
    void admit_files(json::value& value, const std::string& pointer,
                     const FindSource& find_source) const;

    std::string name_;
    std::optional<Origin> default_;
    std::optional<registry::Schema> schema_;
    std::set<FileType> source_types_;  ///< Of the value, or of the items of its lists.
    std::string only_type_;
};

}  // namespace tenon::workflow
