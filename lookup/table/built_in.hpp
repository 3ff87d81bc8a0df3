// The tables of data/tables, compiled into the library.
#pragma once

#include <span>
#include <string_view>

#include "lookup/table/bytes.hpp"

namespace tilebase {

struct BuiltInTable {
  std::string_view file_name;
  ByteView bytes;
};

std::span<const BuiltInTable> built_in_tables();

}  // namespace tilebase
