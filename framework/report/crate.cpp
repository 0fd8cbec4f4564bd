#include "tenon/report/crate.hpp"

#include <array>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/report/crate/actions.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::report {
namespace {

struct Profile {
    const char* id;
    const char* name;
    const char* version;
};

constexpr Profile base_profile = {"https://w3id.org/ro/crate/1.1", "RO-Crate", "1.1"};
constexpr Profile workflow_profile = {"https://w3id.org/workflowhub/workflow-ro-crate/1.0",
                                      "Workflow RO-Crate", "1.0"};
constexpr std::array<Profile, 4> run_profiles = {
    {{"https://w3id.org/ro/wfrun/process/0.5", "Process Run Crate", "0.5"},
     {"https://w3id.org/ro/wfrun/workflow/0.5", "Workflow Run Crate", "0.5"},
     {"https://w3id.org/ro/wfrun/provenance/0.5", "Provenance Run Crate", "0.5"},
     workflow_profile}};

const Entity& add_profile(Entities& crate, const Profile& profile) {
    return crate.add(profile.id, "CreativeWork")
        .set_text("name", profile.name)
        .set_text("version", profile.version);
}

void describe_root(Entities& crate, const RunEvidence& run) {
    crate.descriptor()
        .include("conformsTo", add_profile(crate, base_profile))
        .include("conformsTo", add_profile(crate, workflow_profile));
    for (const Profile& profile : run_profiles) {
        crate.root().include("conformsTo", add_profile(crate, profile));
    }

    const evidence::Manifest& manifest = run.manifest;
    const std::string& document = run.provenance.documents.front().source;
    crate.root()
        .set_text("name", fmt::format("Run {} of {}", manifest.run_id, document))
        .set_text("description",
                  fmt::format("The evidence of a run of the Tenon document {}, with the status "
                              "'{}'. Its identifier is the digest of {}.",
                              document, name_of(manifest.status), evidence::run_file::seal))
        .set_text("identifier", "sha256:" + run.seal.hex())
        .set_text("datePublished", manifest.finished.value_or(manifest.started))
        .set_text("license", "No licence is stated. Ask the owner of this run for terms of use.");
}

void add_top_files(Entities& crate, const Path& run, Entity& action) {
    namespace file = evidence::run_file;
    const auto add_file = [&](const char* name) -> Entity& {
        return crate.add_content(name, Content::of_path(run / name));
    };

    for (const char* table : {file::results_csv, file::results_json}) {
        action.include("result", add_file(table));
    }
    for (const char* record : {file::seal, file::finalized_manifest, file::provenance, file::log}) {
        add_file(record).point("about", action);
    }
}

}  // namespace

std::string crate_metadata(const RunEvidence& run) {
    Entities crate;
    describe_root(crate, run);

    const CrateWorkflow workflow = add_workflow(crate, run);
    crate.root().point("mainEntity", *workflow.main);

    CrateActions actions(crate, run, workflow);
    add_top_files(crate, run.directory, actions.run_action());
    actions.add_cases();
    return crate.text();
}

}  // namespace tenon::report
