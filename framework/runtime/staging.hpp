#pragma once

#include "tenon/runtime/messages.hpp"

namespace tenon::runtime {

/// Makes the parents of a name in a step's directory, and clears what a staged directory has there.
/// The parents must be the step's own, never a link to a directory of the user's.
Path prepare_place(const Path& directory, const std::string& name);

/// Fills a step's directory with private, writable copies of its inputs and with the plan's files.
/// An input that lies inside a directory input takes the place of what that directory has there.
void stage(const Path& directory, const AttemptJob& job, const Plan& plan);

/// Moves a failed attempt's directory to where it is kept, across file systems if need be.
void move_directory(const Path& from, const Path& to);

}  // namespace tenon::runtime
