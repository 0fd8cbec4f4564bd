#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded.hpp"
#include "reference.hpp"
#include "tenon/cli/parsing.hpp"
#include "tenon/evidence/run_records.hpp"

namespace tenon::cli {
namespace {

/// Text that roff takes for nothing else, even at the start of a line.
std::string roff_text(std::string text) {
    boost::replace_all(text, "\\", "\\e");
    boost::replace_all(text, "-", "\\-");
    boost::replace_all(text, "'", "\\(aq");
    boost::replace_all(text, "`", "\\(ga");
    return "\\&" + text;
}

bool is_of_every_command(const Parameter& parameter) {
    return parameter.is_option() &&
           (parameter.spellings.back() == "--help" || parameter.spellings.back() == "--json");
}

/// "-o, --output VALUE", "RUN...".
std::string roff_term(const Parameter& parameter) {
    std::string value =
        fmt::format("\\fI{}\\fR{}", roff_text(parameter.value), parameter.repeatable ? "..." : "");
    if (!parameter.is_option()) {
        return value;
    }

    const std::string names = fmt::to_string(fmt::join(parameter.spellings, ", "));
    return fmt::format("\\fB{}\\fR{}", roff_text(names),
                       parameter.value.empty() ? "" : ' ' + value);
}

std::string roff_section(Command& command) {
    std::string heading = "tenon " + roff_text(command.name());
    std::string list;

    for (const Parameter& parameter : parameters_of(command)) {
        if (is_of_every_command(parameter)) {
            continue;
        }

        const std::string term = roff_term(parameter);
        list += fmt::format(".TP\n{}\n{}\n", term, roff_text(parameter.help));
        if (parameter.required) {
            heading += ' ' + term;
        } else if (!parameter.is_option()) {
            heading += " [" + term + ']';
        }
    }
    return fmt::format(".SS {}\n{}.\n{}", heading, roff_text(command.summary()), list);
}

}  // namespace

std::string manual_page(const Commands& commands) {
    std::string sections;
    for (const std::unique_ptr<Command>& command : commands) {
        sections += roff_section(*command);
    }

    std::string page(embedded::manual_1);
    boost::replace_first(page, "@VERSION@", evidence::generator().version);
    boost::replace_first(page, "@COMMANDS@\n", sections);
    return page;
}

}  // namespace tenon::cli
