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

// One of the files of web/, which are built into the library.
std::string_view web_file(std::string_view name);

// Puts `source` in place of the module's one import statement.
std::string with_import(std::string_view module, std::string_view source);

}  // namespace tilebase
