#include "row_step.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {

RowStep::RowStep(const std::string& provider, std::string_view fields, std::string_view csv)
    : route_(fmt::format("tenon.{}/1", provider)),
      plugin_(build_directory() / "lib/tenon/plugins" / (provider + ".so")) {
    json::value written = parse_json(fields);
    normalise_numbers(written);
    written.as_object()["version"] = route_;

    const std::string schema = plugin_.describe().routes.at(0).schema.value();
    violations_ = registry::compile_route_schema(route_, schema).conform(written).violations;
    parameters_ = std::move(written.as_object());

    const std::string path = provider == "plot" ? "plot.svg" : "table.csv";
    output_ = {.name = provider, .path = path, .location = scratch_.path("step") / path};
    make_directory(scratch_.path("step"));
    if (!csv.empty()) {
        const std::string name(parameters_.at("rows").as_string());
        scratch_.write("step/" + name, csv);
        inputs_.push_back({.name = name, .location = scratch_.write(name, csv), .source = name});
    }
}

std::string RowStep::refusal() const {
    const auto first_of = [](const auto& faults) {
        return faults.empty() ? std::string()
                              : fmt::format("{}: {} ({})", faults[0].pointer, faults[0].message,
                                            faults[0].hint);
    };
    return violations_.empty() ? first_of(inspect().faults) : first_of(violations_);
}

registry::Inspection RowStep::inspect() const {
    return plugin_.inspect(route_, {.parameters = parameters_, .inputs = inputs_});
}

std::string RowStep::execute() const {
    BOOST_TEST_REQUIRE(violations_.empty(), refusal());

    StepRequest request{
        .parameters = parameters_, .directory = scratch_.path("step"), .inputs = inputs_};
    for (InputFile& input : request.inputs) {
        input.location = request.directory / input.name;
    }
    plugin_.call<json::object>(route_, "execute", request);
    return read_file(output());
}

Verdict RowStep::check() const {
    return plugin_.call<Verdict>(
        route_, "check",
        CheckRequest{.parameters = parameters_, .inputs = inputs_, .outputs = {output_}});
}

}  // namespace tenon::test
