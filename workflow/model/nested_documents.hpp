#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Opens the documents that nodes nest, each once, and keeps their nesting within bounds.
class NestedDocuments {
public:
    explicit NestedDocuments(Model& model);

    struct Use {
        const Document* document = nullptr;
        std::string directory;
    };

    /// Opens the document at a path that `outer` wrote. Unless it throws, call `leave` once that
    /// document has been read. Its faults have no place, but for those inside the document.
    Use enter(const Scope& outer, std::string_view path);

    void leave() { open_.pop_back(); }

    /// Counts one use, and throws LIMIT_EXCEEDED at `origin` when the uses are too many or large.
    void count(const Document& document, Origin origin);

private:
    struct Open {
        Path resolved;
        std::string name;
    };

    void refuse_recursion(const Open& next) const;

    Model& model_;
    std::vector<Open> open_;
    std::size_t bytes_ = 0;
};

}  // namespace tenon::workflow
