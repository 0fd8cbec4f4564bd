#include "macro.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "constant.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::imagej {
namespace {

using Kind = ScriptToken::Kind;

/// Until it meets a branch or a loop, ImageJ needs no semicolon between two statements.
bool starts_statement(const ScriptToken& token, const ScriptToken& before) {
    const bool ends_operand =
        before.kind != Kind::sign || before.spelling == ")" || before.spelling == "]";
    return ends_operand &&
           (token.kind != Kind::sign || token.spelling == "{" || token.spelling == "#");
}

void require_variable(const std::string& name, const std::vector<std::string>& sorted_variables,
                      const std::string& pointer) {
    if (!std::ranges::binary_search(sorted_variables, name)) {
        refuse_parameter(pointer, fmt::format("the macro has no variable '{}'", name),
                         near_miss_hint(name, sorted_variables));
    }
}

}  // namespace

std::string_view Macro::spelling_at(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].spelling : std::string_view();
}

std::string_view Macro::span(std::size_t first, std::size_t end) const {
    return {tokens_[first].spelling.begin(), tokens_[end - 1].spelling.end()};
}

/// The index after the last token of the line.
std::size_t Macro::end_of_line(std::size_t first) const {
    std::size_t end = first + 1;
    while (end < tokens_.size() && span(first, end + 1).find('\n') == std::string_view::npos) {
        ++end;
    }
    return end;
}

/// The index after an expression.
std::size_t Macro::end_of_value(std::size_t first) const {
    const int depth = tokens_[first].depth;
    const auto is_beyond = [&](std::size_t index) {
        const ScriptToken& token = tokens_[index];
        const bool separates = token.spelling == ";" || token.spelling == "," ||
                               starts_statement(token, tokens_[index - 1]);
        return token.depth < depth || (token.depth == depth && separates);
    };

    std::size_t end = first + 1;
    while (end < tokens_.size() && !is_beyond(end)) {
        ++end;
    }
    return end;
}

/// Not a function, nor a part of a name such as File.separator.
bool Macro::is_variable(std::size_t index) const {
    return tokens_[index].kind == Kind::name && spelling_at(index + 1) != "(" &&
           (index == 0 || spelling_at(index - 1) != ".");
}

/// Whether the statement that starts here lies in a block, or is one without braces.
bool Macro::is_conditional(std::size_t index) const {
    if (tokens_[index].depth > 0 || (index > 0 && spelling_at(index - 1) == "else")) {
        return true;
    }
    if (index < 2 || spelling_at(index - 1) != ")") {
        return false;
    }

    std::size_t opening = index - 2;
    while (opening > 0 && tokens_[opening].depth > 0) {
        --opening;
    }
    return opening > 0 && is_listed(spelling_at(opening - 1), "if for while");
}

/// A constant, or a question to the user.
bool Macro::starts_setting(std::size_t index) const {
    static const std::set<std::string_view> starts = {
        "-",          ".",         "true",         "false",  "newArray",
        "getBoolean", "getNumber", "getDirectory", "getDir", "getString"};

    return index < tokens_.size() &&
           (tokens_[index].kind == Kind::number || tokens_[index].kind == Kind::text ||
            starts.contains(spelling_at(index)));
}

/// With those that a command's options name as "&variable".
std::vector<std::string> Macro::variables() const {
    std::set<std::string> names;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        if (is_variable(index)) {
            names.emplace(spelling_at(index));
        } else if (tokens_[index].kind == Kind::text) {
            const std::vector<ScriptToken> options =
                read_script_tokens(spelling_at(index).substr(1), Quoting::escaped);
            for (std::size_t at = 1; at < options.size(); ++at) {
                if (options[at - 1].spelling == "&" && options[at].kind == Kind::name) {
                    names.emplace(options[at].spelling);
                }
            }
        }
    }
    return {names.begin(), names.end()};
}

/// Turns a line such as `#@ Double (label="Blur", value=2) sigma` into an assignment, and returns
/// the variable's name.
std::string Macro::declare(std::size_t first, const json::object& parameters) {
    const std::size_t end = end_of_line(first);

    std::string name;
    std::optional<std::string> value;
    for (std::size_t index = first; index < end; ++index) {
        if (tokens_[index].kind == Kind::name && tokens_[index].depth == 0) {
            name = spelling_at(index);
        } else if (spelling_at(index) == "value" && starts_setting(index + 2)) {
            value = span(index + 2, end_of_value(index + 2));
        }
    }

    if (spelling_at(first + 2) == "output") {
        edits_.push_back({span(first, end), ""});
        return {};
    }
    if (const json::value* given = parameters.if_contains(name)) {
        value = macro_constant(*given);
    }
    if (!value) {
        refuse_parameter("/macro", fmt::format("the macro needs the parameter '{}'", name),
                         "give it under `parameters`");
    }

    edits_.push_back({span(first, end), fmt::format("var {} = {};", name, *value)});
    return name;
}

void Macro::assign(const std::string& name, const json::value& value) {
    bool is_computed = false;

    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        if (spelling_at(index) != name || !is_variable(index) || spelling_at(index + 1) != "=") {
            continue;
        }
        if (!is_conditional(index) && starts_setting(index + 2)) {
            edits_.push_back({span(index + 2, end_of_value(index + 2)), macro_constant(value)});
            return;
        }
        is_computed = true;
    }

    if (is_computed) {
        refuse_parameter("/parameters" + pointer_step(name),
                         fmt::format("the macro sets '{}' itself", name),
                         fmt::format("write '{} = <constant>;' once, outside any block", name));
    }
    start_with(fmt::format("var {} = {}; ", name, macro_constant(value)));
}

void Macro::set_parameters(const json::object& parameters) {
    std::set<std::string> declared;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        if (spelling_at(index) == "#" && spelling_at(index + 1) == "@") {
            declared.insert(declare(index, parameters));
        }
    }

    const std::vector<std::string> known = variables();
    for (const json::key_value_pair& parameter : parameters) {
        const std::string name(parameter.key());
        require_variable(name, known, "/parameters" + pointer_step(name));
        if (!declared.contains(name)) {
            assign(name, parameter.value());
        }
    }
}

void Macro::require_variables(const json::array& names) const {
    const std::vector<std::string> known = variables();
    for (std::size_t index = 0; index < names.size(); ++index) {
        require_variable(std::string(names[index].as_string()), known,
                         fmt::format("/values/{}", index));
    }
}

void Macro::relink_files(const Relink& relink) {
    static const std::set<std::string_view> readers = {"open", "runMacro", "openAsString",
                                                       "openAsRawString"};

    for (std::size_t index = 0; index + 3 < tokens_.size(); ++index) {
        const ScriptToken& argument = tokens_[index + 2];
        const bool is_whole_name = argument.kind == Kind::text &&
                                   (spelling_at(index + 3) == ")" || spelling_at(index + 3) == ",");

        // File.open writes.
        const bool is_writer = index >= 2 && span(index - 2, index + 1) == "File.open";
        if (!readers.contains(spelling_at(index)) || !is_whole_name || is_writer) {
            continue;
        }

        const std::string name(argument.spelling.substr(1, argument.spelling.size() - 2));
        if (const auto staged = relink(name, spelling_at(index) == "runMacro")) {
            edits_.push_back({argument.spelling, macro_constant(json::string(*staged))});
        }
    }
}

void Macro::end_instead_of_quitting() {
    for (std::size_t index = 0; index + 3 < tokens_.size(); ++index) {
        if (spelling_at(index) == "run" && spelling_at(index + 2) == "\"Quit\"" &&
            spelling_at(index + 3) == ")") {
            edits_.push_back({span(index, index + 4), "exit()"});
        }
    }
}

std::string Macro::edited() const {
    std::vector<Edit> edits = edits_;
    std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.replaced.data(); });

    std::string result = opening_;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        const auto start = static_cast<std::size_t>(edit.replaced.data() - text_.data());
        if (start < copied) {
            continue;
        }
        result += text_.substr(copied, start - copied);
        result += edit.replacement;
        result.append(static_cast<std::size_t>(std::ranges::count(edit.replaced, '\n')), '\n');
        copied = start + edit.replaced.size();
    }
    return result.append(text_.substr(copied));
}

}  // namespace tenon::imagej
