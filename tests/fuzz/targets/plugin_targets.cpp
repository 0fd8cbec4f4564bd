// Any plugin, through its C ABI: on what a user gives it, and on what its application leaves.

#include <memory>

#include <boost/algorithm/string/replace.hpp>
#include <boost/range/adaptor/reversed.hpp>
#include <fmt/format.h>

#include "plugin_step.hpp"
#include "target.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/workflow/element.hpp"

namespace tenon::fuzz {
namespace {

/// The document with the first value of each axis written in.
std::string first_case_of(std::string document) {
    const json::value tree = workflow::Document("example.yaml", document).root().to_json();
    if (const json::value* axes = tree.as_object().if_contains("axes")) {
        for (const json::key_value_pair& axis : axes->as_object()) {
            const std::string use = "${{ axes." + std::string(axis.key()) + " }}";
            const std::string value = compact_json(axis.value().at(0));
            boost::replace_all(document, '"' + use + '"', value);
            boost::replace_all(document, use, value);
        }
    }
    return document;
}

/// The fields and files of the plugin's standalone examples, and then of its variants. A variant
/// has the files of the first example after its own.
std::vector<Bundle> samples_of(const Plugin& plugin, const std::string& name) {
    constexpr std::string_view prefix = "tenon.";

    std::vector<Bundle> samples;
    Files shared;
    for (const auto& route : boost::adaptors::reverse(plugin.routes)) {
        const std::string folder = Path(route.first.substr(prefix.size())).parent_path().string();
        Files files = route_example(folder);
        const std::string document = files.extract("example.yaml").mapped();
        shared.insert(files.begin(), files.end());

        if (document.find(registry::workflow_version) == std::string::npos) {
            samples.push_back({first_case_of(document), {files.begin(), files.end()}});
        }
    }

    const std::string heading = fmt::format("\n=== {}\n", name);
    const std::string variants = read_file(test::source_directory() / "tests/fuzz/variants.txt");
    for (std::size_t start = variants.find(heading); start != std::string::npos;
         start = variants.find(heading, start)) {
        start += heading.size();
        Bundle variant =
            Bundle::parse(variants.substr(start, variants.find("\n=== ", start) - start));
        variant.files.insert(variant.files.end(), shared.begin(), shared.end());
        samples.push_back(std::move(variant));
    }
    return samples;
}

/// A file that the fields name and the bundle lacks gets the bytes of its first file. So one change
/// to the fields hands those to another reader.
Files given_files(const PluginStep& step, const Bundle& bundle) {
    Files files(bundle.files.begin(), bundle.files.end());
    for (const std::string& name : step.input_names()) {
        const auto next = files.lower_bound(name);
        if (next == files.end() || !is_within(next->first, name)) {
            files[name] = bundle.files.empty() ? "" : bundle.files.front().second;
        }
    }
    return files;
}

void read_inputs(const Plugin& plugin, std::string_view text) {
    const Bundle bundle = Bundle::parse(text);
    PluginStep step(plugin, bundle.head);
    step.prepare(given_files(step, bundle));

    if (step.plan().commands.empty()) {
        step.execute();
        step.judge();
    }
}

/// Runs each sample with the real application, and then repeats the hooks with one file replaced.
class RecordedSteps {
public:
    explicit RecordedSteps(const std::string& name) : plugin_(name) {
        for (Bundle sample : samples_of(plugin_, name)) {
            const auto step = std::make_shared<PluginStep>(plugin_, sample.head);
            for (const std::string& input : step->input_names()) {
                if (made_.contains(input)) {
                    sample.files.emplace_back(input, made_.at(input));
                }
            }
            record(step, given_files(*step, sample));
        }
    }

    const std::vector<std::string>& seeds() const { return seeds_; }

    void read(std::string_view text) const {
        const std::size_t end = text.find('\n');
        const auto found = places_.find(std::string(text.substr(0, end)));
        if (end == std::string_view::npos || found == places_.end()) {
            return;
        }

        const Place& place = found->second;
        Files files = *place.files;
        files[place.name] = text.substr(end + 1);
        try {
            place.resume(files);
        } catch (const Error& error) {
            // A plugin may count on the fields that its own driver writes.
            if (place.name != "tenon-report.json" || error.fault().code != "INTERNAL_ERROR") {
                throw;
            }
        }
    }

private:
    using Resume = std::function<void(const Files&)>;

    /// A file at one stage of a step, and how the step goes on from there.
    struct Place {
        std::string name;
        std::shared_ptr<const Files> files;
        Resume resume;
    };

    void record(const std::shared_ptr<PluginStep>& step, const Files& given) {
        add_places(
            given, [&](const std::string& name) { return made_.contains(name); },
            [fresh = *step](const Files& files) { PluginStep(fresh).prepare(files); });
        step->prepare(given);

        const Files prepared = step->snapshot();
        step->run_commands();
        if (step->has_hook("execute")) {
            add_places(
                step->snapshot(), [&](const std::string& name) { return !prepared.contains(name); },
                [step](const Files& files) {
                    step->restore(files);
                    step->execute();
                    step->judge();
                });
            succeeds([&] { step->execute(); });
        }

        const Files kept = step->snapshot();
        add_places(
            kept,
            [&](const std::string& name) { return step->is_output(name) || step->is_log(name); },
            [step](const Files& files) {
                step->restore(files);
                step->judge();
            });

        for (const auto& [name, bytes] : kept) {
            if (step->is_output(name)) {
                made_.emplace(Path(name).filename().string(), bytes);
            }
        }
    }

    void add_places(const Files& files, const std::function<bool(const std::string&)>& is_read,
                    const Resume& resume) {
        const auto shared = std::make_shared<const Files>(files);
        for (const auto& [name, bytes] : files) {
            if (is_read(name)) {
                const std::string key = fmt::format("{} {}", places_.size(), name);
                places_[key] = {name, shared, resume};
                seeds_.push_back(fmt::format("{}\n{}", key, bytes));
            }
        }
    }

    Plugin plugin_;
    Files made_;  ///< The outputs so far, by file name. A later sample may take them as inputs.
    std::map<std::string, Place> places_;
    std::vector<std::string> seeds_;
};

}  // namespace

Target inputs_target(const std::string& name) {
    const auto plugin = std::make_shared<Plugin>(name);
    Target target{.read = [plugin](std::string_view text) { read_inputs(*plugin, text); },
                  .sources = {Path("plugins") / name}};

    const std::vector<Bundle> samples = samples_of(*plugin, name);
    for (const Bundle& sample : samples) {
        target.seeds.push_back(sample.text());
    }

    // Each literal of the tests may be fields, or a file.
    for (const std::string& literal : literals_in(tests_of(name))) {
        if (literal.find(": ") != std::string::npos) {
            target.seeds.push_back(Bundle{literal, samples.front().files}.text());
        }
        for (Bundle sample : samples) {
            if (!sample.files.empty() && literal.find_first_of("\n<(") != std::string::npos) {
                sample.files.front().second = literal;
                target.seeds.push_back(sample.text());
            }
        }
    }
    return target;
}

Target outputs_target(const std::string& name) {
    const auto steps = std::make_shared<RecordedSteps>(name);
    return {[steps](std::string_view text) { steps->read(text); },
            steps->seeds(),
            {Path("plugins") / name, "sdk/adaptor/formats"}};
}

}  // namespace tenon::fuzz
