#pragma once

#include <string>

// Writes Premiere projects, as XML.

namespace tenon::test {

/// "Film" starts at 01:00:00:00 and has 25 frames a second. It nests the empty sequence "Inner".
std::string film();

}  // namespace tenon::test
