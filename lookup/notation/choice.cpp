#include "tilebase/lookup/notation.hpp"

#include <algorithm>
#include <string>

#include "lookup/text/characters.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::size_t index_of_choice(std::string_view what, std::string_view value,
                            std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), lower_case(value));
  if (found != names.end()) return found - names.begin();
  std::string list;
  for (const std::string_view& choice : names) {
    if (!list.empty()) list += &choice == &names.back() ? " or " : ", ";
    list += choice;
  }
  throw InputError(std::string(what) + " takes " + list + ", not " + excerpt(value));
}

}  // namespace tilebase
