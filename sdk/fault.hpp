#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include <boost/describe/class.hpp>

namespace tenon {

/// Something that went wrong, as a user reads it. Empty fields do not apply.
struct Fault {
    std::string code;     ///< Stable, in capitals: UNKNOWN_KEY.
    std::string message;  ///< What was expected and what was found. Lower case, no full stop.
    std::string hint;     ///< What to do about it.

    std::string file;     ///< The text file that holds the mistake.
    int line = 0;         ///< From 1.
    int column = 0;       ///< From 1, in characters.
    std::string excerpt;  ///< That line of the file, shown above a caret.

    std::string pointer;  ///< From a plugin: the JSON pointer of the parameter at fault.
    std::string node;     ///< The id of the case that failed.
    std::string path;     ///< The file or directory that is damaged or could not be used.

    bool operator==(const Fault&) const = default;
};

BOOST_DESCRIBE_STRUCT(Fault, (),
                      (code, message, hint, file, line, column, excerpt, pointer, node, path))

/// The one exception of Tenon. It carries at least one fault.
class Error : public std::exception {
public:
    explicit Error(Fault fault);
    explicit Error(std::vector<Fault> faults);
    Error(std::string code, std::string message, std::string hint = {});

    const char* what() const noexcept override;

    const Fault& fault() const { return faults_.front(); }

    const std::vector<Fault>& faults() const { return faults_; }

    /// For adding context on the way up.
    std::vector<Fault>& faults() { return faults_; }

private:
    std::vector<Fault> faults_;
};

/// Throws IO_ERROR with the cause in `errno`: "cannot <action> <path>: <cause>".
[[noreturn]] void throw_system_error(std::string_view action, std::string_view path);

/// The faults of the exception being handled, whatever its type. Call it inside a `catch`.
std::vector<Fault> current_faults();

/// "did you mean 'x'?" for the candidate that `word` most likely misspells, or empty.
std::string near_miss_hint(std::string_view word, const std::vector<std::string>& candidates);

/// The near miss if there is one, else "<lead> a, b, c".
std::string choices_hint(std::string_view word, const std::vector<std::string>& candidates,
                         std::string_view lead = "expected one of");

}  // namespace tenon
