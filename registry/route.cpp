#include "tenon/registry/route.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::registry {

bool Route::has_hook(std::string_view hook) const {
    return std::ranges::find(description_.hooks, hook) != description_.hooks.end();
}

const Schema* Route::schema() const {
    if (!description_.schema) {
        return nullptr;
    }
    std::call_once(compiled_,
                   [this] { schema_ = compile_route_schema(name(), *description_.schema); });
    return &*schema_;
}

Schema compile_route_schema(std::string_view route, std::string_view text) {
    json::value document = parse_json(text);

    boost::system::error_code absent;
    const json::value* version = document.find_pointer("/properties/version/const", absent);
    if (version == nullptr || !version->is_string() || version->get_string() != route) {
        throw Error("INVALID_SCHEMA",
                    fmt::format("the schema's properties.version.const must be '{}'", route));
    }
    return Schema::compile(std::move(document));
}

}  // namespace tenon::registry
