// The tables of data/tables, compiled into the library.
#pragma once

#include <optional>

#include "lookup/os/embedded.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

std::span<const EmbeddedFile> built_in_tables();

// There is one for every ordinary puzzle of up to nine cells.
std::optional<TableFile> built_in_table(const Puzzle& puzzle);

}  // namespace tilebase
