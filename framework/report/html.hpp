#pragma once

#include <string>
#include <vector>

namespace tenon::report {

struct HtmlParts {
    std::string title;
    std::string summary;             ///< Plain text, for a reader whose browser runs no scripts.
    std::string data;                ///< JSON.
    std::string pool;                ///< JSON, a value to a line.
    std::vector<std::string> media;  ///< Any bytes.
};

/// The whole file, with the scripts and styles of page/. No part can become markup, and its policy
/// lets the browser run those scripts alone and fetch nothing.
std::string html_text(const HtmlParts& parts);

}  // namespace tenon::report
