#include "tenon/runtime/application_version.hpp"

#include <boost/filesystem/operations.hpp>
#include <boost/regex.hpp>

#include "tenon/sdk/text.hpp"

namespace tenon::runtime {

std::string measure_version(Workshop& workshop, const VersionQuery& query) {
    constexpr std::size_t most_bytes_searched = 64UL * 1024;
    constexpr std::chrono::minutes patience(1);

    if (query.application.version_pattern.empty()) {
        return {};
    }

    const Environment environment = workshop.clean_environment();
    Launch launch{.program = query.program,
                  .argv = query.application.version_arguments,
                  .environment = environment_list(environment)};
    launch.argv.insert(launch.argv.begin(), query.program.string());

    std::string printed;
    const auto keep = [&](std::string_view bytes) {
        printed += bytes.substr(0, most_bytes_searched - printed.size());
    };

    // Whatever it writes must not land in the user's folder.
    boost::filesystem::current_path(environment.at("TMPDIR"));
    const Ending ending = workshop.supervisor().run(
        std::move(launch), {.out = keep, .err = keep, .deadline = Clock::now() + patience});
    boost::filesystem::current_path("/");

    if (ending.cause == Ending::Cause::cancelled) {
        throw Error("CANCELLED", "the run was stopped");
    }

    boost::smatch match;
    if (!boost::regex_search(printed, match, boost::regex(query.application.version_pattern))) {
        return {};
    }
    return valid_utf8(match[match.size() > 1 ? 1 : 0].str());
}

}  // namespace tenon::runtime
