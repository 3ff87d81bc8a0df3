#include "gen/write/places.hpp"

#include <sys/stat.h>

#include "lookup/os/machine.hpp"
#include "lookup/table/checkpoint_name.hpp"
#include "lookup/table/folder.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// Each file is this with an ending.
std::string stem_of(const TablePlan& table) {
  const std::string file =
      table.pattern != 0 ? pattern_file_name(table.puzzle, table.pattern)
                         : table_file_name(table.puzzle, table.encoding.value_or(Encoding::full));
  return table.encoding ? file.substr(0, file.rfind('.'))
                        : file.substr(0, file.rfind('-')) + "-counts";
}

fs::path table_path(const TablePlan& table, const GenerateOptions& options) {
  if (!table.encoding) return {};
  if (!table.is_in_set && !options.path.empty()) return options.path;
  const fs::path& folder = options.path.empty() ? options.folder : options.path;
  if (folder.empty()) {
    throw InputError(
        {"there is no home folder to keep tables in", "", give(Setting::tables, "DIR")});
  }
  return folder / (stem_of(table) + ".tlb");
}

// Of the nearest folder that exists.
dev_t device_of(const fs::path& file) {
  std::error_code ignored;
  struct stat status {};
  fs::path place = fs::absolute(file, ignored);
  while (stat(place.c_str(), &status) != 0 && place.has_relative_path())
    place = place.parent_path();
  return status.st_dev;
}

}  // namespace

Places::Places(const TablePlan& plan, const GenerateOptions& options)
    : table(table_path(plan, options)) {
  fs::path folder = options.job.checkpoints.folder;
  const bool saves = options.resumable || !folder.empty();
  if (folder.empty()) folder = table.empty() ? options.folder : table.parent_path();
  if (folder.empty()) folder = ".";
  const std::string stem = stem_of(plan);
  if (saves) checkpoint = folder / (stem + checkpoint_ending);
  scratch = (options.scratch.empty() ? folder : options.scratch) / (stem + scratch_ending);
}

FreeRoom Places::room(const Peers& peers) const {
  std::error_code absent;
  const std::uint64_t used = fs::file_size(scratch, absent);
  return {.free = resources_available(table, peers),
          .scratch_folder = scratch.parent_path(),
          .scratch_free = static_cast<double>(available_disk(scratch.parent_path())),
          .scratch_used = absent ? 0 : static_cast<double>(used),
          .is_one_disk = !table.empty() && device_of(table) == device_of(scratch)};
}

}  // namespace tilebase
