#include "tenon/workflow/model/nested_documents.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::workflow {
namespace {

constexpr std::size_t workflow_depth_limit = 16;
constexpr std::size_t workflow_use_limit = 10'000;

}  // namespace

NestedDocuments::NestedDocuments(Model& model)
    : model_(model),
      open_{{resolved_path(model.top_document->name()), model.top_document->name()}} {}

NestedDocuments::Use NestedDocuments::enter(const Scope& outer, std::string_view path) {
    const std::string& source = model_.sources.require(outer.directory, path).path;
    const Path location = model_.sources.location(source);

    Open next{resolved_path(location), model_.shown_path(source)};
    refuse_recursion(next);
    if (open_.size() > workflow_depth_limit) {
        throw Error("LIMIT_EXCEEDED",
                    fmt::format("workflows are nested more than {} deep", workflow_depth_limit),
                    "put the nodes of some levels into one document");
    }

    if (!model_.documents.contains(source)) {
        model_.documents.try_emplace(source, next.name, read_file(location, document_size_limit));
    }
    open_.push_back(std::move(next));
    return {&model_.documents.at(source), directory_of(source)};
}

void NestedDocuments::refuse_recursion(const Open& next) const {
    std::string loop;
    for (auto open = std::ranges::find(open_, next.resolved, &Open::resolved); open != open_.end();
         ++open) {
        loop += open->name + " -> ";
    }
    if (!loop.empty()) {
        throw Error("CYCLE", fmt::format("a workflow nests itself: {}{}", loop, next.name),
                    "to repeat a node, give it an axis");
    }
}

void NestedDocuments::count(const Document& document, Origin origin) {
    bytes_ += document.text().size();
    if (model_.scopes.size() > workflow_use_limit || bytes_ > document_size_limit) {
        throw Error(origin.placed(Fault{
            .code = "LIMIT_EXCEEDED",
            .message = fmt::format("nested workflows expand to more than {} documents or {} MiB",
                                   workflow_use_limit, document_size_limit >> 20),
            .hint = "nest a workflow once, and repeat it with an axis"}));
    }
}

}  // namespace tenon::workflow
