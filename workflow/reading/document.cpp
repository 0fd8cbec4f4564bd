#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/element.hpp"
#include "tenon/workflow/reading/lines.hpp"
#include "tenon/workflow/reading/parsers.hpp"

namespace tenon::workflow {
namespace {

Element parse_document_text(std::string_view text, bool is_json) {
    if (std::optional<Fault> fault = encoding_fault(text)) {
        fault->hint = "save the file as UTF-8";
        throw Error(std::move(*fault));
    }
    return is_json ? parse_json_elements(text) : parse_yaml_elements(text);
}

}  // namespace

Document::Document(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
    if (text_.size() > document_size_limit) {
        throw Error(Fault{
            .code = "LIMIT_EXCEEDED",
            .message = fmt::format("the document is larger than {} MiB", document_size_limit >> 20),
            .hint = "keep large data in files of their own",
            .file = name_});
    }

    line_starts_ = find_line_starts(without_bom(text_));
    try {
        root_ = parse_document_text(without_bom(text_), boost::iends_with(name_, ".json"));
    } catch (Error& error) {
        for (Fault& fault : error.faults()) {
            fault = placed(fault, {.line = fault.line, .column = fault.column});
        }
        throw;
    }
}

Fault Document::placed(Fault fault, Position position) const {
    fault.file = name_;
    fault.column = position.column;

    // Given just its own line, the excerpt costs no search from the top of the file.
    fault.line = 1;
    add_excerpt(fault, line_text(without_bom(text_), line_starts_, position.line));
    fault.line = position.line;

    if (fault.excerpt.find('\0') != std::string::npos) {
        fault.excerpt.clear();
    }
    return fault;
}

Element parse_setting(std::string_view text) {
    try {
        if (std::optional<Fault> fault = encoding_fault(text)) {
            throw Error(std::move(*fault));
        }
        const bool is_yaml = text.find_first_of("[{\"'") == 0;
        return is_yaml ? parse_yaml_elements(text) : plain_scalar(text);
    } catch (Error& error) {
        for (Fault& fault : error.faults()) {
            fault = {.code = fault.code, .message = fault.message, .hint = fault.hint};
        }
        throw;
    }
}

}  // namespace tenon::workflow
