#include "tilebase/lookup/catalog.hpp"

#include <utility>

#include "lookup/table/table_folders.hpp"

namespace tilebase {

Catalog::Catalog(CatalogOptions options)
    : folders_(std::make_shared<TableFolders>(std::move(options))) {}

const std::filesystem::path& Catalog::folder() const { return folders_->options().folder; }

std::shared_ptr<const Table> Catalog::find(const Puzzle& puzzle) const {
  return folders_->find_table(puzzle);
}

}  // namespace tilebase
