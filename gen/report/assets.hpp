// The files of web/, built into the program, and the two ways to fill them in.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace tilebase::assets {

extern const std::string_view page_css;
extern const std::string_view page_html;
extern const std::string_view player_html;
extern const std::string_view player_js;
extern const std::string_view puzzle_js;
extern const std::string_view declarations_d_ts;

// Replaces each {{name}}. The values go in as they are, so they must be markup already.
std::string filled(std::string_view page,
                   std::initializer_list<std::pair<std::string_view, std::string>> values);

// Puts `source` in place of the module's one import statement.
std::string with_import(std::string_view module, std::string_view source);

}  // namespace tilebase::assets
