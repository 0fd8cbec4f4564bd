#include "tenon/cli/host_arguments.hpp"
#include "tenon/host/route_report.hpp"
#include "tenon/store/bundle.hpp"

namespace tenon::cli {
namespace {

class SchemaCommand : public Command {
public:
    SchemaCommand() : Command("schema", "Print a route's JSON Schema, for an editor") {}

    void declare(Arguments& arguments) override {
        arguments.add("ROUTE", route_, "Such as tenon.command/1, or tenon.workflow/1");
        arguments.add_flag("--expanded", expanded_,
                           "The literal fields, without expressions, inputs and axes");
        arguments.add("--bundle", bundle_, "Write it to this directory, in several files");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        const store::Capture capture = host::route_schema(host_.load(), route_, expanded_);
        if (bundle_) {
            write_as_bundle(console, capture);
        } else {
            const int broken_levels = console.wants_json() ? 0 : nesting_limit;
            console.write(record_text(capture.schema, broken_levels));
        }
        return exit_done;
    }

private:
    void write_as_bundle(const Console& console, const store::Capture& capture) const {
        const store::Bundle bundle = store::write_bundle(*bundle_, capture);
        if (console.wants_json()) {
            console.reply(bundle.to_json());
        } else {
            console.line((Path(*bundle_) / bundle.entry_point).string());
        }
    }

    std::string route_;
    bool expanded_ = false;
    std::optional<std::string> bundle_;
    HostArguments host_;
};

}  // namespace

void add_schema_command(Commands& commands) {
    commands.push_back(std::make_unique<SchemaCommand>());
}

}  // namespace tenon::cli
