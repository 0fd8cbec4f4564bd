#pragma once

#include "tenon/registry/registry.hpp"

// The route "echo/1", which needs no plugin. Its fields:
//
//   v, w           anything; each becomes the value of that name
//   fail           true makes the case fail
//   make           the names of its outputs
//   deck, files    a file field, and the map of files
//   text, count    typed as text, and as a whole number
//   script         a code field

namespace tenon::test {

registry::RouteCaller& echo_caller();
const registry::Registry& echo_registry();

}  // namespace tenon::test
