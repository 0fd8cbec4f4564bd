// The C hooks behind the C++ plugin API: JSON in, a call, JSON out, and no exception escaping.

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::plugin_detail {
namespace {

const Plugin& the_plugin() {
    static const Plugin plugin = make_plugin();
    return plugin;
}

const Adaptor* find_adaptor(std::string_view route) {
    for (const Adaptor& adaptor : the_plugin().adaptors) {
        if (adaptor.declaration.route == route) {
            return &adaptor;
        }
    }
    return nullptr;
}

int reply_with(tenon_bytes* reply, const std::function<std::string()>& compute) {
    int status = TENON_OK;
    std::string text;
    try {
        text = compute();
    } catch (...) {
        status = TENON_FAULT;
        text = message_text(Refusal{current_faults()});
    }

    char* bytes = new char[text.size()];
    std::ranges::copy(text, bytes);
    *reply = {bytes, text.size()};
    return status;
}

std::string absent_fields_hint(const Adaptor& adaptor, const json::object& parameters) {
    std::vector<std::string_view> given;
    for (const json::key_value_pair& field : parameters) {
        given.push_back(field.key());
    }

    std::vector<std::string> absent;
    if (!adaptor.schema.empty()) {
        const json::value schema = parse_json(adaptor.schema);
        for (const json::key_value_pair& field : schema.at("properties").as_object()) {
            if (!parameters.contains(field.key())) {
                absent.emplace_back(field.key());
            }
        }
    }

    const std::string lacks = fmt::format("lacks '{}' and ", fmt::join(absent, "', '"));
    return fmt::format(
        "the plugin may have asked at() for a field that is not there: this step {}has only '{}'",
        absent.empty() ? "" : lacks, fmt::join(given, "', '"));
}

/// Boost.JSON's `at` does not tell its key. Its exception's type and wording vary with the version,
/// but each speaks of a range.
bool may_be_failed_look_up(const Fault& fault) {
    return fault.code == "INTERNAL_ERROR" && fault.message.find("range") != std::string::npos;
}

template <class Reply, class Request>
std::string call_with_json(const Adaptor& adaptor, const std::function<Reply(const Request&)>& hook,
                           tenon_bytes bytes) {
    const auto request = parse_record<Request>({bytes.data, bytes.size});
    try {
        if constexpr (std::is_void_v<Reply>) {
            hook(request);
            return "{}";
        } else {
            return message_text(hook(request));
        }
    } catch (...) {
        std::vector<Fault> faults = current_faults();
        if (may_be_failed_look_up(faults.front())) {
            faults.front().hint = absent_fields_hint(adaptor, request.parameters);
        }
        throw Error(std::move(faults));
    }
}

template <auto member>
int call_hook(const char* route, tenon_bytes request, tenon_bytes* reply) {
    const Adaptor& adaptor = *find_adaptor(route);
    return reply_with(reply, [&] { return call_with_json(adaptor, adaptor.*member, request); });
}

template <auto member>
tenon_hook hook_if_present(const Adaptor& adaptor) {
    return adaptor.*member ? call_hook<member> : nullptr;
}

int declare(const char* /*route*/, tenon_bytes /*request*/, tenon_bytes* reply) {
    return reply_with(reply, [] {
        PluginDeclaration declaration{.name = the_plugin().name, .version = the_plugin().version};
        for (const Adaptor& adaptor : the_plugin().adaptors) {
            declaration.routes.push_back(adaptor.declaration);
        }
        return message_text(declaration);
    });
}

/// Adds the shared definitions that the schema refers to.
std::string complete_schema(std::string_view text) {
    json::value schema = parse_json(text, {.exact_integers = true});
    const json::value shared = parse_json(embedded::shared_fields_json);

    for (const json::key_value_pair& field : shared.as_object()) {
        if (text.find("\"#/$defs/" + std::string(field.key()) + '"') != std::string_view::npos) {
            json::value& definitions =
                schema.as_object().emplace("$defs", json::object()).first->value();
            definitions.as_object().emplace(field.key(), field.value());
        }
    }
    return compact_json(schema);
}

int bind_schema(const char* route, tenon_bytes /*request*/, tenon_bytes* reply) {
    return reply_with(reply, [&] { return complete_schema(find_adaptor(route)->schema); });
}

}  // namespace

tenon_hook find_hook(const char* route, const char* name) {
    if (std::strcmp(name, "declare") == 0) {
        return declare;
    }

    const Adaptor* adaptor = find_adaptor(route);
    if (adaptor == nullptr) {
        return nullptr;
    }

    const std::pair<std::string_view, tenon_hook> hooks[] = {
        {"schema", adaptor->schema.empty() ? nullptr : bind_schema},
        {"plan", hook_if_present<&Adaptor::plan>(*adaptor)},
        {"sources", hook_if_present<&Adaptor::sources>(*adaptor)},
        {"prepare", hook_if_present<&Adaptor::prepare>(*adaptor)},
        {"execute", hook_if_present<&Adaptor::execute>(*adaptor)},
        {"diagnose", hook_if_present<&Adaptor::diagnose>(*adaptor)},
        {"check", hook_if_present<&Adaptor::check>(*adaptor)},
        {"retainedInputs", hook_if_present<&Adaptor::retained_inputs>(*adaptor)},
    };
    for (const auto& [hook_name, hook] : hooks) {
        if (hook_name == name) {
            return hook;
        }
    }
    return nullptr;
}

void release(tenon_bytes reply) {
    delete[] reply.data;
}

}  // namespace tenon::plugin_detail
