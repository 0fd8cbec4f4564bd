#include "statements.hpp"

#include <algorithm>
#include <cctype>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::octave {
namespace {

constexpr std::string_view lone_keywords =
    "else otherwise try do unwind_protect unwind_protect_cleanup";
constexpr std::string_view leading_keywords =
    "if elseif while until for parfor switch case function global persistent catch";

bool is_word_character(unsigned char character) {
    return std::isalnum(character) != 0 || character == '_';
}

bool is_letter(unsigned char character) {
    return std::isalpha(character) != 0 || character == '_';
}

class StatementReader {
public:
    explicit StatementReader(std::string_view script)
        : size_(script.size()), rest_(without_bom(script)) {}

    std::vector<Statement> read() {
        while (!rest_.empty()) {
            read_next();
        }
        end_statement();
        return std::move(statements_);
    }

private:
    void read_next() {
        const char next = rest_.front();
        if (current_.tokens.empty()) {
            current_.offset = size_ - rest_.size();
        }

        if (next == '%' || next == '#') {
            skip_comment();
        } else if (rest_.starts_with("...")) {
            take_line();
            take(1);
        } else if (depth_ == 0 && (next == '\n' || next == ';' || next == ',')) {
            take(1);
            end_statement();
        } else if (std::isspace(static_cast<unsigned char>(next)) != 0) {
            take(1);
        } else if (is_word_character(next)) {
            read_word();
        } else if (next == '"' || (next == '\'' && !follows_operand())) {
            read_quoted();
        } else {
            read_mark();
        }
    }

    void skip_comment() {
        const auto is_edge = [](std::string_view line, char brace) {
            line = trimmed(line);
            return line.size() == 2 && (line[0] == '%' || line[0] == '#') && line[1] == brace;
        };

        int open_blocks = is_edge(take_line(), '{') ? 1 : 0;
        while (open_blocks > 0 && !rest_.empty()) {
            take(1);
            const std::string_view line = take_line();
            open_blocks += (is_edge(line, '{') ? 1 : 0) - (is_edge(line, '}') ? 1 : 0);
        }
    }

    void read_word() {
        const bool is_name = is_letter(rest_.front()) && previous_ != '.';
        const auto end = std::ranges::find_if_not(rest_, is_word_character);
        add(is_name ? Token::Kind::name : Token::Kind::mark, take(end - rest_.begin()));

        if (current_.tokens.size() > 1 || !is_name) {
            return;
        }
        if (current_.starts_with(lone_keywords)) {
            end_statement();
        } else if (!current_.starts_with(leading_keywords) && starts_command_words()) {
            read_command_words();
        }
    }

    bool starts_command_words() const {
        const std::size_t start = rest_.find_first_not_of(" \t");
        if (start == 0 || start == std::string_view::npos) {
            return false;
        }

        const std::string_view words = rest_.substr(start);
        return is_letter(words[0]) || words.starts_with("./") ||
               (words.size() > 1 && words[0] == '-' && is_letter(words[1]));
    }

    void read_command_words() {
        for (const std::string_view word : split(take(rest_.find_first_of(";,\n%#")), ' ')) {
            if (!trimmed(word).empty()) {
                add(Token::Kind::text, trimmed(word));
            }
        }
    }

    /// A doubled quote gives two texts, which is near enough for finding files.
    void read_quoted() {
        const char quote = take(1).front();

        std::size_t length = 0;
        while (length < rest_.size() && rest_[length] != quote && rest_[length] != '\n') {
            length += quote == '"' && rest_[length] == '\\' ? 2 : 1;
        }
        add(Token::Kind::text, take(length));

        if (rest_.starts_with(quote)) {
            take(1);
            previous_ = quote == '\'' ? ' ' : quote;
        }
    }

    void read_mark() {
        const std::string_view mark = take(rest_.starts_with("==") ? 2 : 1);
        if (mark.find_first_of("([{") == 0) {
            ++depth_;
        } else if (mark.find_first_of(")]}") == 0 && depth_ > 0) {
            --depth_;
        }
        add(Token::Kind::mark, mark);
    }

    /// Then an apostrophe transposes.
    bool follows_operand() const {
        return is_word_character(previous_) ||
               std::string_view(")]}.'\"").find(previous_) != std::string_view::npos;
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        previous_ = taken.empty() ? previous_ : taken.back();
        return taken;
    }

    std::string_view take_line() { return take(rest_.find('\n')); }

    void add(Token::Kind kind, std::string_view text) {
        current_.tokens.push_back({.kind = kind, .text = std::string(text)});
    }

    void end_statement() {
        if (!current_.tokens.empty()) {
            statements_.push_back(std::move(current_));
        }
        current_ = {};
    }

    std::size_t size_;
    std::string_view rest_;
    char previous_ = ' ';
    int depth_ = 0;
    Statement current_;
    std::vector<Statement> statements_;
};

}  // namespace

bool Statement::starts_with(std::string_view words) const {
    return tokens.front().kind == Token::Kind::name && is_listed(tokens.front().text, words);
}

std::vector<Statement> read_statements(std::string_view script) {
    return StatementReader(script).read();
}

}  // namespace tenon::octave
