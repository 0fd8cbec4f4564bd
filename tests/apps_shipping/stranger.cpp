#include "stranger.hpp"

#include <numbers>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/support/adaptor_checks.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

/// Each corner frequency of the study is 1 / (2 pi R C).
void check_study_results(const Path& run) {
    const json::value results = parse_json(read_file(run / "results.json"));
    BOOST_TEST(results.at("rows").as_array().size() == 12);

    for (const json::value& row : results.at("rows").as_array()) {
        const double time_constant =
            row.at("resistance").to_number<double>() * row.at("capacitance").to_number<double>();
        BOOST_TEST(
            is_close(row.at("filter.corner"), 1 / (2 * std::numbers::pi * time_constant), 0.01));
    }
}

}  // namespace

Stranger::Stranger() {
    env["SOURCE"] = source_directory().string();
    env["BUILD"] = build_directory().string();
    env["XDG_CACHE_HOME"] = path("home/cache").string();
    env["XDG_DATA_HOME"] = path("home/data").string();
    env["TENON_PREFIX"] = "";
    env["CMAKE_GENERATOR"] = "Ninja";
    env["CMAKE_BUILD_PARALLEL_LEVEL"] = "1";
}

void Stranger::check_study_runs_from(const std::string& prefix) const {
    const std::string routes = shell(fmt::format(R"(prefix='{}'
        "$prefix/bin/tenon" run "$prefix/share/tenon/examples/rc-filter/study.yaml" -o study >&2
        "$prefix/bin/tenon" verify --strict study/latest >&2
        "$prefix/bin/tenon" routes --json)",
                                                 prefix));
    check_study_results(path("study/latest"));

    const json::value listed = parse_json(routes);
    BOOST_TEST(compact_json(listed.at("faults")) == "[]");
    for (const json::value& route : listed.at("routes").as_array()) {
        BOOST_TEST(is_within(route.at("plugin").as_string(), resolved_path(path(prefix)).string()));
    }
}

void Stranger::check_embedding(const std::string& program, const std::string& examples) const {
    remove_tree(path("embedded"));
    const std::string said = shell(fmt::format(
        "'{0}' '{1}/rc-filter/study.yaml' '{1}/embedding/slow.yaml' embedded", program, examples));

    for (const char* part : {"route tenon.ngspice/1: ", "[1/12] filter@", "[12/12] filter@",
                             "first run succeeded\nverified 12 cases\nsecond run cancelled\n"}) {
        BOOST_TEST(contains(said, part));
    }
    check_study_results(path("embedded/latest"));
}

}  // namespace tenon::test
