#include "script.hpp"

#include <algorithm>
#include <span>

#include "tenon/sdk/adaptor/script_tokens.hpp"

namespace tenon::gmsh {
namespace {

class MarkReader {
public:
    explicit MarkReader(std::string_view script)
        : script_(script), tokens_(read_script_tokens(script, Quoting::plain)) {}

    std::vector<Mark> read() {
        for (at_ = 0; at_ < tokens_.size(); ++at_) {
            if (tokens_[at_].kind == ScriptToken::Kind::name) {
                read_name();
            }
        }
        return std::move(marks_);
    }

private:
    void read_name() {
        const ScriptToken& token = tokens_[at_];
        const std::string_view name = token.spelling;
        const std::string_view before = at_ > 0 ? spelling(at_ - 1) : "";

        if (name == "Include" || name == "Merge" || name == "ShapeFromFile" || name == "FileName") {
            read_file_names();
        } else if (name == "DefineConstant") {
            read_constants();
        } else if (name == "Exists" && spelling(at_ + 3) != "~" && at_ + 2 < tokens_.size()) {
            add(Mark::Kind::constant, spelling(at_ + 2), name.substr(0, 0));
        } else if (before == "." || before == "Background" || token.depth > 0) {
            return;
        } else if (name == "Mesh" && spelling(at_ + 1) != "." && spelling(at_ + 1) != ";") {
            add(Mark::Kind::mesh_command, name, name.substr(0, 0));
        } else if (name == "Exit") {
            add(Mark::Kind::exit_command, name, span_of(at_, statement_end()));
        } else {
            read_assignment();
        }
    }

    void read_file_names() {
        const std::size_t end = statement_end();
        const auto statement = std::span(tokens_).subspan(at_ + 1, end - at_ - 1);
        const bool is_computed =
            std::ranges::count(statement, ScriptToken::Kind::name, &ScriptToken::kind) > 0;

        Mark::Kind kind = spelling(at_) == "Include" ? Mark::Kind::include : Mark::Kind::file;
        if (is_computed) {
            kind = Mark::Kind::part_of_name;
        }
        for (const ScriptToken& token : statement) {
            if (token.kind == ScriptToken::Kind::text && token.spelling.size() > 2) {
                add(kind, token.spelling.substr(1, token.spelling.size() - 2), token.spelling);
            }
        }
        at_ = end;
    }

    void read_constants() {
        const std::size_t end = statement_end();
        const int depth = tokens_[at_].depth + 1;

        for (std::size_t index = at_ + 2; index < end; ++index) {
            const ScriptToken& token = tokens_[index];
            const bool starts_item = index == at_ + 2 || spelling(index - 1) == ",";
            if (starts_item && token.depth == depth && token.kind == ScriptToken::Kind::name) {
                add(Mark::Kind::constant, token.spelling, token.spelling).type = type_of(index);
            }
        }
        at_ = end;
    }

    void read_assignment() {
        const std::string_view name = spelling(at_);
        const std::size_t equals = at_ + (is_list(at_) ? 3 : 1);
        if (spelling(equals) != "=") {
            return;
        }

        const std::size_t end = statement_end();
        const auto value = std::span(tokens_).subspan(equals + 1, end - equals - 1);
        const auto holds = [&](std::string_view word) {
            return std::ranges::count(value, word, &ScriptToken::spelling) > 0;
        };

        // A value that makes geometry, as Extrude does, is not a setting.
        if (!value.empty() && !holds(name) && !holds(";") && !holds("ShapeFromFile")) {
            add(Mark::Kind::assignment, name, span_of(equals + 1, end)).type = type_of(at_);
            at_ = end;
        }
    }

    bool is_list(std::size_t name) const {
        const std::string_view closing = spelling(name + 2);
        return (spelling(name + 1) == "[" && closing == "]") ||
               (spelling(name + 1) == "(" && closing == ")");
    }

    Mark::Type type_of(std::size_t name) const {
        if (is_list(name)) {
            return Mark::Type::list;
        }
        if (spelling(name + 1) != "=") {
            return Mark::Type::unknown;
        }

        const std::size_t first = name + (spelling(name + 2) == "{" ? 3 : 2);
        const std::string_view start = spelling(first);
        if (start.find_first_of("\"'") == 0 || start == "Str" || start == "DefineString") {
            return Mark::Type::text;
        }

        const bool is_number =
            start.find_first_of("0123456789.+-(") == 0 || start == "DefineNumber";
        const bool is_braced_value = first == name + 3 && tokens_[name].depth == 0;
        if (is_braced_value) {
            return Mark::Type::list;
        }
        return is_number ? Mark::Type::number : Mark::Type::unknown;
    }

    /// The index of the semicolon that ends the present statement.
    std::size_t statement_end() const {
        std::size_t end = at_;
        while (end < tokens_.size() &&
               (tokens_[end].spelling != ";" || tokens_[end].depth > tokens_[at_].depth)) {
            ++end;
        }
        return end;
    }

    std::string_view spelling(std::size_t index) const {
        return index < tokens_.size() ? tokens_[index].spelling : "";
    }

    std::string_view span_of(std::size_t first, std::size_t end) const {
        return {tokens_[first].spelling.begin(), tokens_[end - 1].spelling.end()};
    }

    Mark& add(Mark::Kind kind, std::string_view name, std::string_view place) {
        marks_.push_back({.kind = kind,
                          .name = std::string(name),
                          .offset = static_cast<std::size_t>(place.data() - script_.data()),
                          .size = place.size()});
        return marks_.back();
    }

    std::string_view script_;
    std::vector<ScriptToken> tokens_;
    std::size_t at_ = 0;
    std::vector<Mark> marks_;
};

}  // namespace

std::vector<Mark> read_marks(std::string_view script) {
    return MarkReader(script).read();
}

}  // namespace tenon::gmsh
