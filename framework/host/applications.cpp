#include "tenon/host/applications.hpp"

#include <unistd.h>

#include <array>

namespace tenon::host {
namespace {

/// A script may start another version tomorrow and stay the same file.
bool starts_an_interpreter(const Path& program) {
    std::array<char, 2> start{};
    const File file = File::open(program);
    return ::read(file.descriptor(), start.data(), start.size()) == 2 &&
           std::string_view(start.data(), start.size()) == "#!";
}

}  // namespace

std::optional<cache::Application> measure_application(const Host& host,
                                                      const registry::Route& route,
                                                      cache::DigestMemo& memo,
                                                      parallel::WorkerPool& workers) {
    const std::optional<ApplicationDeclaration>& declared = route.description().application;
    const std::optional<Path> program =
        declared ? cache::find_application(route, host.applications()) : std::nullopt;
    if (!program) {
        return std::nullopt;
    }

    const Content content = memo.content_of(*program, status_of(*program));
    const std::optional<std::string> version =
        workers.measure_version(route, *program, starts_an_interpreter(*program));
    return cache::Application{
        .path = *program,
        .file = {evidence::FactKind::file, program->string(), cache::content_answer(content)},
        .record = {declared->name, version, content.sha256}};
}

}  // namespace tenon::host
