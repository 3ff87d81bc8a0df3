// Makes the tables that a goal needs, where a Catalog will find them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lookup/table/block_reader.hpp"
#include "lookup/table/folder.hpp"
#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

struct GenerateOptions {
  Rules rules = Rules::single;
  std::optional<Encoding> layout{};  // by default, full up to 12 cells
  // Pattern tables of this partition, or if it is empty of the usual one. By default, only for a
  // board that needs_patterns.
  std::optional<std::string> patterns{};
  std::filesystem::path folder = default_table_folder();
  JobOptions job{};
};

// Returns the files that it wrote: one whole table, or a set of pattern tables.
std::vector<std::filesystem::path> generate(const Board& goal, const GenerateOptions& options = {});

constexpr bool needs_patterns(Shape shape, Rules rules) {
  return shape.cells() > max_table_cells && rules == Rules::single;
}

// The partition that options.patterns names. Throws InputError if the rules or the layout allow
// none.
Partition partition_for(const Board& goal, const GenerateOptions& options);

// The folder, which is made if it is missing.
std::filesystem::path folder_for_tables(const std::filesystem::path& folder);

}  // namespace tilebase
