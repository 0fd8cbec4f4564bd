#include "script.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "statements.hpp"

namespace tenon::octave {
namespace {

constexpr std::string_view loop_openers = "for parfor while do";
constexpr std::string_view other_openers = "if switch try unwind_protect function";
constexpr std::string_view block_closers =
    "end endif endfor endparfor endwhile endswitch endfunction end_try_catch end_unwind_protect "
    "until";

/// No statement may stand before these.
constexpr std::string_view conditional_clauses = "elseif case";

using Tokens = std::span<const Token>;

std::vector<std::string> texts_of(Tokens tokens, Token::Kind kind) {
    std::vector<std::string> texts;
    for (const Token& token : tokens) {
        if (token.kind == kind) {
            texts.push_back(token.text);
        }
    }
    return texts;
}

/// The tokens before the first such mark, or all.
Tokens before(Tokens tokens, std::string_view mark) {
    return {tokens.begin(),
            std::ranges::find_if(tokens, [&](const Token& token) { return token.is_mark(mark); })};
}

Signature signature_of(const Statement& header) {
    const Tokens tokens = Tokens(header.tokens).subspan(1);
    const Tokens head = before(tokens, "(");
    const Tokens results = before(head, "=");

    Signature signature{.arguments =
                            texts_of(before(tokens.subspan(head.size()), ")"), Token::Kind::name)};
    if (results.size() < head.size()) {
        signature.results = texts_of(results, Token::Kind::name);
    }

    std::erase(signature.arguments, "varargin");
    std::erase(signature.results, "varargout");
    return signature;
}

/// What stands before the sign of `x = ...`, `[x, y] = ...` or `for x = ...`; else nothing.
Tokens whole_targets(const Statement& statement) {
    const Tokens targets = before(statement.tokens, "=");
    if (targets.empty() || targets.size() == statement.tokens.size()) {
        return {};
    }

    const auto is_plain = [](const Token& token) {
        return token.kind == Token::Kind::name || token.text.find_first_of("[,~]") == 0;
    };
    const bool is_list = targets[0].is_mark("[") && std::ranges::all_of(targets, is_plain);
    const bool is_whole = targets.size() == 1 || is_list || statement.starts_with("for parfor");
    return is_whole ? targets : Tokens();
}

std::vector<std::string> names_read(const Statement& statement) {
    if (statement.starts_with("global persistent clear clearvars catch")) {
        return {};
    }

    const Tokens read = Tokens(statement.tokens).subspan(whole_targets(statement).size());
    std::vector<std::string> names = texts_of(read, Token::Kind::name);
    if (std::ranges::count(names, "save") > 0) {
        const std::vector<std::string> saved = texts_of(read, Token::Kind::text);
        names.insert(names.end(), saved.begin(), saved.end());
    }
    return names;
}

std::set<std::string> globals_declared(const Statement& statement) {
    if (!statement.starts_with("global")) {
        return {};
    }
    const auto names = texts_of(Tokens(statement.tokens).subspan(1), Token::Kind::name);
    return {names.begin(), names.end()};
}

bool is_loop(const Statement* block) {
    return block->starts_with(loop_openers);
}

bool is_function(const Statement* block) {
    return block->starts_with("function");
}

/// An `end` may follow an expression without a comma.
bool closes_block(const Statement& statement) {
    const Statement last{.tokens = {statement.tokens.back()}};
    return statement.starts_with(block_closers) || last.starts_with(block_closers);
}

/// Takes a script's statements in order.
class FirstReadSearch {
public:
    void take(const Statement& statement) {
        if (is_function(&statement)) {
            function_ = {};
        } else if (std::ranges::any_of(blocks_, is_function)) {
            note_function_reads(statement);
        } else {
            note_reads(statement, names_read(statement), surely_read_);
        }
        if (is_loop(&statement) || statement.starts_with(other_openers)) {
            blocks_.push_back(&statement);
        }

        if (std::ranges::none_of(blocks_, is_loop)) {
            set_by_loop_.clear();
        } else if (is_loop(blocks_.back())) {
            const auto names = texts_of(whole_targets(statement), Token::Kind::name);
            set_by_loop_.insert(names.begin(), names.end());
        }

        if (!blocks_.empty() && closes_block(statement)) {
            blocks_.pop_back();
        }
    }

    const FirstReads& found() const { return found_; }

private:
    struct Function {
        std::set<std::string> globals;
        std::set<std::string> surely_read;
    };

    /// Of the script's variables, a function sees only those that it declares global.
    void note_function_reads(const Statement& statement) {
        function_.globals.merge(globals_declared(statement));

        std::vector<std::string> names = names_read(statement);
        std::erase_if(names,
                      [&](const std::string& name) { return !function_.globals.contains(name); });
        note_reads(statement, names, function_.surely_read);
    }

    void note_reads(const Statement& statement, const std::vector<std::string>& names,
                    std::set<std::string>& surely_read) {
        for (const std::string& name : names) {
            if (!surely_read.contains(name) && !set_by_loop_.contains(name)) {
                found_[name].insert(offset_before(statement));
            }
            if (blocks_.empty() || is_function(blocks_.back())) {
                surely_read.insert(name);
            }
        }
    }

    /// Where a call may go that is to run before the statement.
    std::size_t offset_before(const Statement& statement) const {
        const auto outer_loop = std::ranges::find_if(blocks_, is_loop);
        if (outer_loop != blocks_.end()) {
            return (*outer_loop)->offset;
        }

        const bool is_clause = !blocks_.empty() && statement.starts_with(conditional_clauses);
        return is_clause ? blocks_.back()->offset : statement.offset;
    }

    std::vector<const Statement*> blocks_;  ///< The open ones, the outermost first.
    std::set<std::string> surely_read_;
    std::set<std::string> set_by_loop_;  ///< A parameter given before the loop would be lost.
    Function function_;                  ///< The one that was opened last.
    FirstReads found_;
};

FirstReads first_reads_of(const std::vector<Statement>& statements) {
    FirstReadSearch search;
    for (const Statement& statement : statements) {
        search.take(statement);
    }
    return search.found();
}

}  // namespace

Script read_script(std::string_view text) {
    const std::vector<Statement> statements = read_statements(text);

    Script script;
    for (const Statement& statement : statements) {
        const std::vector<std::string> names = texts_of(statement.tokens, Token::Kind::name);
        script.names.insert(names.begin(), names.end());
        script.globals.merge(globals_declared(statement));

        const std::vector<std::string> texts = texts_of(statement.tokens, Token::Kind::text);
        script.texts.insert(script.texts.end(), texts.begin(), texts.end());
        if (statement.starts_with("addpath")) {
            script.path_texts.insert(script.path_texts.end(), texts.begin(), texts.end());
        }
    }

    if (!statements.empty() && statements.front().starts_with("function")) {
        script.function = signature_of(statements.front());
    }
    if (!script.names.contains("classdef")) {
        script.first_reads = first_reads_of(statements);
    }
    return script;
}

std::string with_parameters_given(std::string_view text, const json::object& parameters) {
    std::map<std::size_t, std::string> calls;
    for (const auto& [name, offsets] : read_script(text).first_reads) {
        if (!parameters.contains(name)) {
            continue;
        }
        for (const std::size_t offset : offsets) {
            calls[offset] += fmt::format(" tenon_give('{}'); ", name);
        }
    }

    std::string result;
    std::size_t copied = 0;
    for (const auto& [offset, call] : calls) {
        result += text.substr(copied, offset - copied);
        result += call;
        copied = offset;
    }
    return result += text.substr(copied);
}

}  // namespace tenon::octave
