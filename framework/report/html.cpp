#include "tenon/report/html.hpp"

#include <fmt/format.h>

#include "embedded.hpp"
#include "tenon/sdk/base64.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::report {
namespace {

std::string html_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : valid_utf8(text)) {
        if (c == '<' || c == '>' || c == '&' || c == '"') {
            escaped += fmt::format("&#{};", static_cast<int>(c));
        } else {
            escaped += c;
        }
    }
    return escaped;
}

/// Only "<" can end a script element or change how it is read, and JSON has it only in strings.
std::string script_safe(std::string_view json_text) {
    std::string safe;
    safe.reserve(json_text.size());
    for (std::size_t at = json_text.find('<'); at != std::string_view::npos;
         at = json_text.find('<')) {
        safe += json_text.substr(0, at);
        safe += "\\u003c";
        json_text.remove_prefix(at + 1);
    }
    safe += json_text;
    return safe;
}

std::string joined_page_files(std::string_view extension) {
    std::string text;
    for (const auto& [name, source] : embedded::page) {
        if (name.ends_with(extension)) {
            text += fmt::format("\n/* {} */\n{}", name, source);
        }
    }
    return text;
}

/// How a Content-Security-Policy names the one script or style that it allows.
std::string hash_source(std::string_view text) {
    const Digest digest = Digest::of(text);
    const std::string bytes(digest.bytes.begin(), digest.bytes.end());
    return fmt::format("'sha256-{}'", base64(bytes));
}

std::string media_elements(const std::vector<std::string>& media) {
    std::string elements;
    for (std::size_t i = 0; i < media.size(); ++i) {
        elements += fmt::format("<script type=\"text/plain\" id=\"media-{}\">{}</script>\n", i,
                                base64(media[i]));
    }
    return elements;
}

}  // namespace

std::string html_text(const HtmlParts& parts) {
    const std::string style = joined_page_files(".css");
    const std::string script = "\"use strict\";" + joined_page_files(".js");

    return fmt::format(
        fmt::runtime(embedded::page.at("page.html")), fmt::arg("title", html_escaped(parts.title)),
        fmt::arg("summary", html_escaped(parts.summary)), fmt::arg("style", style),
        fmt::arg("style_hash", hash_source(style)), fmt::arg("script", script),
        fmt::arg("script_hash", hash_source(script)), fmt::arg("library", embedded::d3_min_js),
        fmt::arg("library_hash", hash_source(embedded::d3_min_js)),
        fmt::arg("library_licence", html_escaped(embedded::d3_licence_txt)),
        fmt::arg("data", script_safe(parts.data)), fmt::arg("pool", script_safe(parts.pool)),
        fmt::arg("media", media_elements(parts.media)));
}

}  // namespace tenon::report
