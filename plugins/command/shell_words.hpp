#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::command {

/// Adds every word of the text that could name a program. Position says too little, since `env`,
/// `xargs` and `mpirun` take programs as arguments; the host keeps the words that it can find.
void add_program_words(std::string_view text, std::set<std::string>& words);

/// The relative paths that a script runs as commands, such as ".venv/bin/python", and perhaps more.
std::vector<std::string> relative_commands(std::string_view script);

}  // namespace tenon::command
