// A board that a shell has split into words, with more words after it.
#pragma once

#include <span>
#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

using Words = std::span<const std::string>;

std::string joined(Words words);

// How many of the words are the start, which may be typed unquoted. What follows is a goal, or an
// answer.
std::size_t words_in_start(Words words, const BoardStyle& style, bool answer_follows);

}  // namespace tilebase
