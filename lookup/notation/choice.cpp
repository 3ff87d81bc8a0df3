#include "tilebase/lookup/notation.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "lookup/text/characters.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

// As textbooks write them, in lower case, and our names for them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> textbook_spellings{
    {{"a*", "astar"}, {"ida*", "idastar"}, {"hamming", "misplaced"}}};

}  // namespace

std::size_t index_of_choice(std::string_view what, std::string_view value,
                            std::span<const std::string_view> names) {
  std::string name = lower_case(value);
  for (const auto& [spelling, ours] : textbook_spellings) {
    if (name == spelling) name = ours;
  }
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return found - names.begin();
  std::string list;
  for (const std::string_view& choice : names) {
    if (!list.empty()) list += &choice == &names.back() ? " or " : ", ";
    list += choice;
  }
  throw InputError(std::string(what) + " takes " + list + ", not " + excerpt(value));
}

}  // namespace tilebase
