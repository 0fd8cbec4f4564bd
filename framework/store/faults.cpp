#include "tenon/store/faults.hpp"

#include <fmt/format.h>

namespace tenon::store {
namespace {

bool is_io_fault(const Fault& fault) {
    return fault.code == "IO_ERROR";
}

void locate(Fault& fault, const Path& path) {
    fault.path = path.string();
    fault.message = fmt::format("{}: {}", fault.path, fault.message);
    if (fault.line > 0) {
        fault.file = fault.path;
    }
}

}  // namespace

Fault fault_at(const Path& path, std::string_view problem, std::string hint,
               std::string_view code) {
    Fault fault{
        .code = std::string(code), .message = std::string(problem), .hint = std::move(hint)};
    locate(fault, path);
    return fault;
}

Error destination_exists(const Path& destination) {
    return Error(fault_at(destination, "the destination exists",
                          "an export replaces nothing: give it a new name", "DESTINATION_EXISTS"));
}

Error destination_in_source(const Path& destination) {
    return Error(fault_at(destination, "the destination lies inside the source",
                          "choose a place outside it", "RESERVED_DESTINATION"));
}

void refuse(std::string problem, std::string hint) {
    throw Error(std::string(invalid_snapshot), std::move(problem), std::move(hint));
}

void rethrow_checked(const Path& path, std::string_view code, std::string_view hint) {
    std::vector<Fault> faults = current_faults();
    for (Fault& fault : faults) {
        if (is_io_fault(fault)) {
            continue;
        }

        fault.code = code;
        if (fault.hint.empty()) {
            fault.hint = hint;
        }
        if (fault.path.empty() && !path.empty()) {
            locate(fault, path);
        }
    }
    throw Error(std::move(faults));
}

void rethrow_io_as(std::string_view code) {
    std::vector<Fault> faults = current_faults();
    for (Fault& fault : faults) {
        if (is_io_fault(fault)) {
            fault.code = code;
        }
    }
    throw Error(std::move(faults));
}

}  // namespace tenon::store
