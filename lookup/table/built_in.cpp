#include "lookup/table/built_in.hpp"

#include "lookup/table/folder.hpp"

namespace tilebase {

std::optional<TableFile> built_in_table(const Puzzle& puzzle) {
  for (const Encoding encoding : {Encoding::full, Encoding::compact}) {
    const std::string name = table_file_name(puzzle, encoding);
    const std::string_view table = content_of(built_in_tables(), name);
    if (table.empty()) continue;
    const ByteView bytes(reinterpret_cast<const std::uint8_t*>(table.data()), table.size());
    return TableFile(bytes, "built-in " + name);
  }
  return std::nullopt;
}

}  // namespace tilebase
