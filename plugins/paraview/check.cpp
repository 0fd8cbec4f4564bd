#include "check.hpp"

#include <fmt/format.h>

#include "log.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::paraview {
namespace {

/// ParaView writes many formats that cannot be parsed here, so each file's size is compared too.
Check check_exports(const CheckRequest& request, const DriverReport& report) {
    for (const json::key_value_pair& written : report.details.at("sizes").as_object()) {
        const std::string path = written.key();
        const auto expected = written.value().to_number<std::uint64_t>();

        const std::uint64_t found = status_of(request.locate_recorded(path)).identity.size;
        if (found != expected) {
            return {.name = "exports",
                    .message = fmt::format("{} has {}, and ParaView wrote {}", path,
                                           counted(found, "byte"), expected)};
        }
    }
    return {.name = "exports", .passed = true};
}

std::vector<Path> pictures_at(const Path& output) {
    if (!status_of(output).is_directory()) {
        return {output};
    }

    std::vector<Path> frames;
    for (const DirectoryEntry& entry : list_directory(output)) {
        frames.push_back(output / entry.name);
    }
    return frames;
}

Check check_images(const CheckRequest& request, const DriverReport& report) {
    for (const json::key_value_pair& image : request.parameters.at("images").as_object()) {
        const std::string name = image.key();
        const std::vector<Path> pictures = pictures_at(request.output(name));

        const auto drawn = report.details.at("pictures").at(name).to_number<std::size_t>();
        if (pictures.size() != drawn) {
            return {.name = "images",
                    .message = fmt::format("'{}' has {}, and ParaView drew {}", name,
                                           counted(pictures.size(), "picture"), drawn)};
        }

        const json::value& size = image.value().at("size");
        const PictureSize wanted{.width = size.at(0).to_number<std::uint32_t>(),
                                 .height = size.at(1).to_number<std::uint32_t>()};
        for (const Path& picture : pictures) {
            const PictureSize found = read_png_size(MappedFile(picture).bytes());
            if (found != wanted) {
                return {
                    .name = "images",
                    .message = fmt::format("'{}' has {} x {} pixels, not {} x {}", name,
                                           found.width, found.height, wanted.width, wanted.height)};
            }
        }
    }
    return {.name = "images", .passed = true};
}

}  // namespace

Verdict check_paraview(const CheckRequest& request) {
    const LoggedFaults logged = read_logged_faults(request);
    const std::string& fault = logged.error.empty() ? logged.exception : logged.error;
    if (!fault.empty()) {
        return {.checks = {{.name = "log", .message = fault}}};
    }

    Verdict verdict = with_format_checks(request, judge_driver_report(request));
    if (!has_passed(verdict)) {
        return verdict;
    }

    const DriverReport report = read_driver_report(request);
    verdict.checks.push_back({.name = "log", .passed = true});
    verdict.checks.push_back(check_exports(request, report));
    verdict.checks.push_back(check_images(request, report));
    return verdict;
}

Diagnosis diagnose_paraview(const CheckRequest& request) {
    const LoggedFaults logged = read_logged_faults(request);
    return logged.error.empty() ? diagnose_driver(request) : Diagnosis{logged.error};
}

}  // namespace tenon::paraview
