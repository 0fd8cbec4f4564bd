#pragma once

#include <string>

#include "tenon/cli/command.hpp"

// Each fills the commands and their arguments into the file of its kind in this folder.

namespace tenon::cli {

std::string manual_page(const Commands& commands);
std::string bash_completion(const Commands& commands);
std::string zsh_completion(const Commands& commands);

}  // namespace tenon::cli
