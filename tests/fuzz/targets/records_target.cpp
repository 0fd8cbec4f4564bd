// One file of a real output root is replaced, and the run is sealed again, as a stranger could.

#include <memory>

#include <boost/algorithm/string/replace.hpp>
#include <boost/filesystem/operations.hpp>

#include "seeds.hpp"
#include "target.hpp"
#include "tenon/cache/maintenance.hpp"
#include "tenon/host/case_logs.hpp"
#include "tenon/host/diff.hpp"
#include "tenon/host/node_report.hpp"
#include "tenon/host/report.hpp"
#include "tenon/host/run_overview.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/store/inspect.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

namespace tenon::fuzz {
namespace {

constexpr std::string_view recorded_workflow = R"(version: tenon.workflow/1
inputs: {word: hello}
axes: {n: [1, 2]}
nodes:
  make:
    route: tenon.command/1
    allow_failure: true
    with:
      files: {a.txt: a.txt}
      env: {N: "${{ axes.n }}"}
      shell: |
        test $N = 1
        mkdir d
        cp a.txt d
        echo '{"x": 1.5}' | tee v.json
      outputs: {d: d}
      values: v.json
  list:
    route: tenon.table/1
    with:
      rows: "${{ ok({n: axes.n, x: nodes.make.values.x}) }}"
  never:
    route: tenon.command/1
    if: "false"
    with: {argv: ["true"]}
)";

constexpr std::string_view recording_script = R"(
$0 run flow.yaml
$0 promote outputs/latest list table promoted.csv
mv outputs/run-* outputs/run
cp -r outputs/run outputs/original
mkdir -p bare/libexec/tenon
touch bare/libexec/tenon/tenon-worker
)";

class RecordedRun {
public:
    RecordedRun() {
        project_.write("flow.yaml", recorded_workflow);
        project_.write("a.txt", "a\n");
        const Path program = test::build_directory() / "bin/tenon";
        const test::Finished finished = test::run_program(
            {.argv = {"bash", "-ec", std::string(recording_script), program.string()},
             .directory = project_.directory(),
             .env = project_.env});
        require(finished.status == 0, "a run can be recorded: " + finished.err);

        // With no plugins it starts no worker. Their checks are targets of their own.
        host_.emplace(host::HostOptions{.prefix = project_.path("bare")});

        for (const char* folder : {"run", "schemas", "cache"}) {
            for (const auto& [name, bytes] : files_below(root_ / folder)) {
                originals_[(Path(folder) / name).string()] = bytes;
            }
        }
    }

    std::vector<std::string> seeds() const {
        std::vector<std::string> texts;
        for (const auto& [name, bytes] : originals_) {
            if (!bytes.empty() && !Digest::parse(Path(name).stem().string())) {
                texts.push_back(Bundle{.files = {{name, bytes}}}.text());
            }
        }
        return texts;
    }

    void read(std::string_view text) {
        const Bundle bundle = Bundle::parse(text);
        if (bundle.files.empty() || !originals_.contains(bundle.files.front().first)) {
            return;
        }

        // Reading a whole run is slow, and broken JSON is another target's.
        const auto& [name, bytes] = bundle.files.front();
        if (name.ends_with(".json")) {
            parse_json(bytes);
        }

        replace(name, bytes);
        if (name.starts_with("cache/")) {
            require_clear(cache::verify_cache(root_ / "cache").faults);
        } else if (name.starts_with("schemas/")) {
            require_clear(store::inspect(root_).faults);
        } else {
            show_run();
            use_run();
        }
    }

private:
    /// Records that must be equal stay so, and the seal gets the new digest.
    void replace(const std::string& name, const std::string& bytes) {
        for (const std::string& changed : std::exchange(changed_, {})) {
            put(changed, originals_.at(changed));
        }

        const std::string& before = originals_.at(name);
        const std::string seal = "run/SHA256SUMS";
        put(seal, boost::replace_all_copy(originals_.at(seal), Digest::of(before).hex(),
                                          Digest::of(bytes).hex()));

        for (const auto& [other, content] : originals_) {
            if (content == before) {
                put(other, bytes);
                changed_.push_back(other);
            }
        }
    }

    /// The old file may have further links.
    void put(const std::string& name, std::string_view bytes) const {
        boost::filesystem::remove(root_ / name);
        write_new_file(root_ / name, bytes);
    }

    void show_run() const {
        succeeds([&] { host::overview_of(run_); });
        for (const char* node : {"make", "make@n=1", "list"}) {
            succeeds([&] { host::explain(host::report_node(run_, node)); });
        }
        succeeds([&] { host::find_logged_cases(run_, "make"); });
    }

    void use_run() const {
        host::ro_crate_metadata(host::require_intact(run_));
        host::write_report(*host_, run_, {.destination = project_.path("report.html")});
        host::diff(root_ / "original", run_);
    }

    test::Project project_;
    const Path root_ = project_.path("outputs");
    const Path run_ = root_ / "run";
    std::optional<host::Host> host_;
    Files originals_;
    std::vector<std::string> changed_;
};

}  // namespace

Target records_target() {
    const auto run = std::make_shared<RecordedRun>();
    return {[run](std::string_view text) { run->read(text); },
            run->seeds(),
            {"framework/evidence/schemas"}};
}

}  // namespace tenon::fuzz
