#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "embedded.hpp"
#include "layout.hpp"
#include "log.hpp"
#include "rewrite.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "vectors.hpp"

namespace tenon::ngspice {
namespace {

std::string text_field(const json::object& fields, std::string_view name) {
    return std::string(fields.at(name).as_string());
}

Plan plan(const PlanRequest& request) {
    Plan result{.env = {{"SPICE_USERINIT_DIR", driver_directory}, {"NGSPICE_MEAS_PRECISION", "16"}},
                .commands = {{.argv = {"ngspice", "--batch", driven_netlist}}},
                .outputs = {{.name = "vectors", .path = vectors_file, .kind = ContentKind::file},
                            {.name = "contents", .path = contents_file, .kind = ContentKind::file}},
                .has_values = true};

    add_declared_outputs(result, request.parameters);
    return result;
}

/// Nothing if a script makes up names as it runs.
std::optional<std::vector<std::string>> value_names(const json::object& fields, const Deck& deck) {
    std::set<std::string> names;
    bool is_known = deck.is_complete;

    for (const PlacedCard& placed : deck.cards) {
        const Card& card = *placed.card;
        if (card.kind == Card::Kind::measurement || card.kind == Card::Kind::measure_command) {
            names.insert(card.name);
            is_known = is_known && card.name.find('$') == std::string::npos;
        }
        is_known = is_known && (card.kind != Card::Kind::sourced_file || placed.target);
    }

    for (const json::key_value_pair& value : fields.at("values").as_object()) {
        if (!names.insert(value.key()).second) {
            refuse_parameter("/values" + pointer_step(value.key()),
                             fmt::format("the netlist has a measurement '{}' already",
                                         std::string_view(value.key())),
                             "each measurement is a value without being listed here");
        }
    }
    return is_known ? std::optional(std::vector(names.begin(), names.end())) : std::nullopt;
}

Cards remembered_cards(const Path& location, FileRole role) {
    static std::array<ParsedFiles<std::vector<Card>>, 3> files_by_role;

    return files_by_role.at(static_cast<std::size_t>(role))
        .get(location, [role](std::string_view bytes) { return parse_deck_file(bytes, role); });
}

Cards fresh_cards(const Path& location, FileRole role) {
    return std::make_shared<const std::vector<Card>>(parse_deck_file(read_file(location), role));
}

FoundSources sources(const SourcesRequest& request) {
    IncludeSearch search(request, text_field(request.parameters, "netlist"));
    const Deck deck = read_deck(search, remembered_cards);
    read_settings(request.parameters, deck);

    FoundSources found = search.found();
    found.value_names = value_names(request.parameters, deck);
    return found;
}

void prepare(const StepRequest& request) {
    IncludeSearch search(request, text_field(request.parameters, "netlist"));
    const Deck deck = read_deck(search, fresh_cards);

    const json::value* seed = request.parameters.if_contains("seed");
    const Driver driver(
        deck, read_settings(request.parameters, deck),
        seed != nullptr ? std::optional(seed->to_number<std::int64_t>()) : std::nullopt);
    write_driven_deck(request.directory, deck, driver);
}

void execute(const StepRequest& request) {
    write_vectors(request.directory, text_field(request.parameters, "complex"));
}

Verdict check(const CheckRequest& request) {
    Verdict verdict = judge_logs(request);
    if (!std::ranges::all_of(verdict.checks, &Check::passed)) {
        return verdict;
    }

    const Verdict vectors = judge_vectors(request);
    verdict.checks.insert(verdict.checks.end(), vectors.checks.begin(), vectors.checks.end());
    verdict.values.insert(vectors.values.begin(), vectors.values.end());
    return verdict;
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.ngspice/1",
        .provider = "ngspice",
        .summary = "Simulates a SPICE netlist with ngspice.",
        .application = ApplicationDeclaration{.name = "ngspice",
                                              .programs = {"ngspice"},
                                              .version_arguments = {"--version"},
                                              .version_pattern = R"(ngspice-(\S+))",
                                              .package = "ngspice"},
        .outputs = {{"vectors", "Every vector of every analysis, as one CSV table."},
                    {"contents", "The analyses and the columns of `vectors`, as JSON."},
                    {"<name>", "Each file that `outputs` names."}},
        .values = {{"<measurement>",
                    "Each .meas and meas, under its name in lower case. One that is made several "
                    "times is a list."},
                   {"<name>", "Each vector that `values` names."}},
        .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .execute = execute,
            .diagnose = diagnose_logs,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::ngspice

TENON_PLUGIN("ngspice", "1.0", tenon::ngspice::adaptor())
