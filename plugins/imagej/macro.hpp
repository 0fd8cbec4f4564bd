#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/adaptor/script_tokens.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::imagej {

/// Edits a macro for a run with nobody to ask. Every line keeps its number.
class Macro {
public:
    /// `text` must outlive it.
    explicit Macro(std::string_view text)
        : text_(text), tokens_(read_script_tokens(text, Quoting::escaped)) {}

    /// Sets each in its `#@` line, in its first assignment, or else before the macro starts. Throws
    /// INVALID_VALUE for one that the macro has no use for, computes itself, or needs and lacks.
    void set_parameters(const json::object& parameters);

    /// Throws INVALID_VALUE for a name that occurs nowhere.
    void require_variables(const json::array& names) const;

    /// Gives the name to use for a file that the macro names, or nothing to leave it.
    using Relink =
        std::function<std::optional<std::string>(const std::string& name, bool is_macro)>;

    void relink_files(const Relink& relink);

    /// `run("Quit")`, with which many a batch macro ends, would take the results with it.
    void end_instead_of_quitting();

    void start_with(const std::string& statement) { opening_ += statement; }

    std::string edited() const;

private:
    struct Edit {
        std::string_view replaced;
        std::string replacement;
    };

    std::string_view spelling_at(std::size_t index) const;
    std::string_view span(std::size_t first, std::size_t end) const;
    std::size_t end_of_value(std::size_t first) const;
    std::size_t end_of_line(std::size_t first) const;
    bool is_variable(std::size_t index) const;
    bool is_conditional(std::size_t index) const;
    bool starts_setting(std::size_t index) const;
    std::vector<std::string> variables() const;

    std::string declare(std::size_t first, const json::object& parameters);
    void assign(const std::string& name, const json::value& value);

    std::string_view text_;
    std::vector<ScriptToken> tokens_;
    std::string opening_;
    std::vector<Edit> edits_;
};

}  // namespace tenon::imagej
