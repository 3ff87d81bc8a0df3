// An amount of memory on the command line.
#pragma once

#include "tilebase/gen/size.hpp"

namespace tilebase::cli {

inline constexpr auto as_size = parse_size;  // for into()

}  // namespace tilebase::cli
