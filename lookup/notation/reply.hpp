// The answer in a reply that has reasoning too, as a language model writes one.
#pragma once

#include <string>
#include <string_view>

namespace tilebase {

// The last part that is marked as the answer, outside any <think> block: by <answer>, \boxed, a
// label such as "Final answer:", or a code fence that ends the reply. With no mark, it is all the
// text. Throws InputError if the reply ends before its answer does.
std::string marked_answer(std::string_view reply);

}  // namespace tilebase
