#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon::freecad {

/// The fields that say how one shape is made: those of the part route, or one part of an assembly.
struct ModelFields {
    const json::object& fields;
    std::string pointer;
};

/// Finds the documents that the models link to, the files that they name, and the modules that
/// their scripts import. Refuses a damaged model, a broken link, and a parameter or object that a
/// model plainly lacks.
FoundSources find_model_sources(const SourcesRequest& request,
                                const std::vector<ModelFields>& models);

/// Refuses the same of the models that other nodes have made. Then writes tenon-driver/links.json,
/// which maps a document -> a link as it spells it -> the staged name, wherever the link as it
/// stands would miss the staged file.
void prepare_models(const StepRequest& request, const std::vector<ModelFields>& models);

}  // namespace tenon::freecad
