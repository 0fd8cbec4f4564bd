#include "tenon/sdk/plugin.hpp"

namespace tenon {

RetainedInputs digest_retained_inputs(const CheckRequest& request) {
    RetainedInputs retained;
    for (const InputFile& input : request.inputs) {
        if (input.source && input.location) {
            retained.sources[*input.source] = Content::of_path(*input.location).sha256;
        }
    }
    return retained;
}

void refuse_parameter(std::string pointer, std::string message, std::string hint) {
    throw Error(Fault{.code = "INVALID_VALUE",
                      .message = std::move(message),
                      .hint = std::move(hint),
                      .pointer = std::move(pointer)});
}

}  // namespace tenon
