// A whole puzzle as one ES module: web/puzzle.js with its table.
#pragma once

#include <string>
#include <string_view>

#include "tilebase/gen/census.hpp"

namespace tilebase {

// Why there is no module for this puzzle, said of `work`; empty if there is one.
std::string js_module_excuse(std::string_view work, Shape shape, Rules rules);

// The puzzle must have no such excuse.
std::string js_module(const Census& census, Job& job);

// Its types for TypeScript, which are the same for every puzzle.
std::string_view js_declarations();

}  // namespace tilebase
