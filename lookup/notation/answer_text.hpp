// The words around an answer. Only what wraps it comes off: any other word must make it an error.
#pragma once

#include <string>
#include <string_view>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

// In lower case, without markup, a label such as "Answer:", or a remark such as "(4 moves)".
std::string bare_answer(std::string_view text, Convention convention);

// Whether it is how a program writes that it has no answer: null, None or NaN.
bool is_missing(std::string_view bare);

// Whether a bare answer says that there is no solution, and nothing else.
bool claims_unsolvable(std::string_view bare);

}  // namespace tilebase
