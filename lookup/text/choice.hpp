// One of a list of names, as a person typed it.
#pragma once

#include <span>
#include <string_view>

namespace tilebase {

// The value's place among `names`, in any case. Throws InputError, naming `option` and the choices.
std::size_t index_of_choice(std::string_view option, std::string_view value,
                            std::span<const std::string_view> names);

template <class Enum>
Enum choice_of(std::string_view option, std::string_view value,
               std::span<const std::string_view> names) {
  return static_cast<Enum>(index_of_choice(option, value, names));
}

}  // namespace tilebase
