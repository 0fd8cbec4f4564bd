#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/bundle.hpp"
#include "tenon/store/capture.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/inspect.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::cli {
namespace {

constexpr const char* store_root_help = "The output root, which holds the directory 'schemas'";

class StoreInspectCommand : public Command {
public:
    StoreInspectCommand()
        : Command("store inspect", "Verify a store and every reference below its root") {}

    void declare(Arguments& arguments) override { arguments.add("ROOT", root_, store_root_help); }

    int run(Console& console) override {
        const store::Inspection report = store::inspect(root_);
        if (console.wants_json()) {
            console.reply(report.to_json());
        } else {
            show(console, report);
        }
        return report.faults.empty() ? exit_done : exit_failed;
    }

private:
    static void show(const Console& console, const store::Inspection& report) {
        std::map<Digest, std::size_t> references;
        for (const store::VerifiedReference& reference : report.references) {
            ++references[reference.sha256];
        }

        std::vector<std::vector<std::string>> rows = {{"object", "bytes", "references found"}};
        for (const store::VerifiedObject& object : report.objects) {
            rows.push_back({object.sha256.hex(), std::to_string(object.bytes),
                            std::to_string(references[object.sha256])});
        }
        if (!report.objects.empty()) {
            console.table(rows);
            console.line();
        }

        console.line(fmt::format("{} and {} verified, {}", counted(report.objects.size(), "object"),
                                 counted(report.references.size(), "reference"),
                                 counted(report.faults.size(), "fault")));
        for (const Path& path : report.protected_paths) {
            console.line(fmt::format("keep {}: references elsewhere may need it", path.string()));
        }
        console.show_faults(report.faults);
    }

    std::string root_;
};

class StoreRebuildIndexCommand : public Command {
public:
    StoreRebuildIndexCommand()
        : Command("store rebuild-index",
                  "Make a store's index again from its objects and references") {}

    void declare(Arguments& arguments) override { arguments.add("ROOT", root_, store_root_help); }

    int run(Console& console) override {
        const json::object index = store::rebuild_index(root_);
        if (console.wants_json()) {
            console.reply(index);
        } else {
            console.line(fmt::format("{} now lists {}", (Path(root_) / store::index_path).string(),
                                     counted(index.at("objects").as_object().size(), "object")));
        }
        return exit_done;
    }

private:
    std::string root_;
};

class StoreReadCommand : public Command {
public:
    StoreReadCommand() : Command("store read", "Verify a reference and print its schema") {}

    void declare(Arguments& arguments) override {
        arguments.add("REFERENCE", path_,
                      "A *.snapshot.json, or a bundle.json to verify with all its members");
    }

    int run(Console& console) override {
        const Path path = path_;
        if (path.filename() == store::bundle_manifest_name) {
            const Path directory = path.has_parent_path() ? path.parent_path() : Path(".");
            console.reply(store::read_bundle(directory).to_json());
            return exit_done;
        }

        // A schema is one JSON object already, unless an exact capture kept a byte order mark.
        const std::string bytes = store::read(path).bytes;
        console.write(console.wants_json() ? without_bom(bytes) : std::string_view(bytes));
        return exit_done;
    }

private:
    std::string path_;
};

class StoreCaptureCommand : public Command {
public:
    StoreCaptureCommand()
        : Command("store capture", "Keep a schema in a store and write a reference to it") {}

    void declare(Arguments& arguments) override {
        arguments.add("DIR", directory_, "The directory that gets the reference");
        arguments.add("--input", input_, "The schema's file");
        arguments.add("--route", route_, "The document version that the schema describes");
        arguments.add("--provider", provider_, "Default: the last name in the route");
        arguments.add("--root", root_, "The directory that holds the store: DIR or an ancestor");
        arguments.add("--name", name_,
                      "Keep the exact bytes, as NAME.snapshot.json and in DIR/schemas");
        arguments.add_flag("--expanded", expanded_,
                           "It describes expanded, not authored, documents");
    }

    int run(Console& console) override {
        if (name_ && root_) {
            throw Error("BAD_USAGE", "--name and --root cannot be given together",
                        "a named capture keeps its schema beside it, in DIR/schemas");
        }

        const store::Captured captured = name_ ? capture_exact() : capture_shared();
        if (console.wants_json()) {
            console.reply(json::object{{"path", captured.path.string()},
                                       {"root", captured.root.string()},
                                       {"sha256", captured.reference.sha256.hex()},
                                       {"bytes", captured.reference.bytes}});
        } else {
            console.line(captured.path.string());
        }
        return exit_done;
    }

private:
    /// "gmsh" of "tenon.gmsh/1".
    std::string provider() const {
        const std::string name = route_.substr(0, route_.find('/'));
        return provider_.value_or(name.substr(name.rfind('.') + 1));
    }

    std::string input_bytes() const {
        return store::checking(input_,
                               [&] { return read_file(input_, store::largest_stored_file); });
    }

    store::Captured capture_exact() const {
        return store::capture_exact(directory_, {.name = *name_,
                                                 .provider = provider(),
                                                 .document_version = route_,
                                                 .authored = !expanded_,
                                                 .bytes = input_bytes()});
    }

    store::Captured capture_shared() const {
        const store::Capture capture{
            .provider = provider(),
            .document_version = route_,
            .authored = !expanded_,
            .schema = store::checking(input_, [&] { return store::parse_stored(input_bytes()); })};
        return store::capture(directory_, capture, std::optional<Path>(root_));
    }

    std::string directory_;
    std::string input_;
    std::string route_;
    std::optional<std::string> provider_;
    std::optional<std::string> root_;
    std::optional<std::string> name_;
    bool expanded_ = false;
};

}  // namespace

void add_store_command(Commands& commands) {
    commands.push_back(std::make_unique<StoreInspectCommand>());
    commands.push_back(std::make_unique<StoreRebuildIndexCommand>());
    commands.push_back(std::make_unique<StoreReadCommand>());
    commands.push_back(std::make_unique<StoreCaptureCommand>());
}

}  // namespace tenon::cli
