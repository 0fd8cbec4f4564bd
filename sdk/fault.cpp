#include "tenon/sdk/fault.hpp"

#include <cerrno>
#include <system_error>

#include <boost/filesystem/exception.hpp>
#include <fmt/format.h>

namespace tenon {

Error::Error(Fault fault) : faults_{std::move(fault)} {}

Error::Error(std::vector<Fault> faults) : faults_(std::move(faults)) {
    if (faults_.empty()) {
        faults_.push_back({.code = "INTERNAL_ERROR", .message = "a failure gave no cause"});
    }
}

Error::Error(std::string code, std::string message, std::string hint)
    : Error(
          Fault{.code = std::move(code), .message = std::move(message), .hint = std::move(hint)}) {}

const char* Error::what() const noexcept {
    return faults_.front().message.c_str();
}

void throw_system_error(std::string_view action, std::string_view path) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(Fault{.code = "IO_ERROR",
                      .message = fmt::format("cannot {} {}: {}", action, path, cause),
                      .path = std::string(path)});
}

std::vector<Fault> current_faults() {
    try {
        throw;
    } catch (const Error& error) {
        return error.faults();
    } catch (const boost::filesystem::filesystem_error& error) {
        const std::string& path = error.path1().string();
        return {{.code = "IO_ERROR",
                 .message = fmt::format("cannot use {}: {}", path, error.code().message()),
                 .path = path}};
    } catch (const std::exception& error) {
        return {{.code = "INTERNAL_ERROR", .message = error.what()}};
    } catch (...) {
        return {{.code = "INTERNAL_ERROR", .message = "an exception of unknown type was thrown"}};
    }
}

}  // namespace tenon
