#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/evidence/record_schemas.hpp"
#include "tenon/host/route_report.hpp"
#include "tenon/store/bundle.hpp"

namespace tenon::cli {

struct RecordKindsReply {
    std::vector<evidence::RecordKind> records;
};

BOOST_DESCRIBE_STRUCT(RecordKindsReply, (), (records))

namespace {

/// No route has this name, which lacks a version.
constexpr std::string_view all_records = "records";

void show_record_kinds(const Console& console, const RecordKindsReply& reply) {
    Rows rows = {{"version", "record"}};
    for (const evidence::RecordKind& kind : reply.records) {
        rows.push_back({kind.version, kind.description});
    }
    console.table(rows);
}

void print_schema(const Console& console, const json::value& schema) {
    const int broken_levels = console.wants_json() ? 0 : nesting_limit;
    console.write(record_text(schema, broken_levels));
}

class SchemaCommand : public Command {
public:
    SchemaCommand() : Command("schema", "Print the JSON Schema of a route or a record") {}

    void declare(Arguments& arguments) override {
        arguments.add("ROUTE", route_,
                      "Such as tenon.command/1, tenon.workflow/1 or tenon.trace/1. "
                      "'records' lists the kinds of record");
        arguments.add_flag("--expanded", expanded_,
                           "The literal fields, without expressions, inputs and axes");
        arguments.add("--bundle", bundle_, "Write it to this directory, in several files");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        if (route_ == all_records) {
            refuse_options_of_routes();
            console.present(RecordKindsReply{evidence::record_kinds()}, show_record_kinds);
            return exit_done;
        }
        if (const std::optional<json::object> schema = evidence::record_schema(route_)) {
            refuse_options_of_routes();
            print_schema(console, *schema);
            return exit_done;
        }

        const store::Capture capture = host::route_schema(host_.load(), route_, expanded_);
        if (bundle_) {
            write_as_bundle(console, capture);
        } else {
            print_schema(console, capture.schema);
        }
        return exit_done;
    }

private:
    void refuse_options_of_routes() const {
        if (expanded_ || bundle_) {
            throw Error("BAD_USAGE", "--expanded and --bundle are for routes, not for records");
        }
    }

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
