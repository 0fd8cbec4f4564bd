#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

// For applications that find fonts through Fontconfig, and quietly take another for one that is
// missing. Only a program in the step's environment sees the fonts that the application will, so
// `prepare` notes what is needed, and a command asks Fontconfig before the application starts.

namespace tenon {

struct FontUse {
    std::vector<std::string> families;  ///< Any one will do, as will a generic one such as "serif".
    std::string user;                   ///< For the message: "the text 'title'".
};

/// Has Fontconfig look in the step's directory "fonts" too.
void add_font_directory(Plan& plan);

/// Fails the step at the first use that no font serves. It needs `write_font_uses`.
Command font_check_command();

/// `own_files` are the staged fonts that the application loads itself.
void write_font_uses(const Path& step_directory, const std::vector<FontUse>& uses,
                     const std::vector<std::string>& own_files = {});

/// Why that command failed, followed by `advice`. Empty if it did not.
std::string missing_font_message(const CheckRequest& request, const std::string& advice);

}  // namespace tenon
