// The tables of data/tables, compiled into the library.
#pragma once

#include "lookup/os/embedded.hpp"

namespace tilebase {

std::span<const EmbeddedFile> built_in_tables();

}  // namespace tilebase
