// The export for NumPy: three arrays in version 1.0 of its format, and a file that explains them.
#include <algorithm>
#include <string>

#include "gen/export/export.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/text/json.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// The data starts at a multiple of 64 bytes, so that it can be mapped.
std::string npy_header(const std::string& type, const std::string& shape) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t size = 128;
  std::string text = std::string(magic) + static_cast<char>(size - magic.size() - 2) + '\0' +
                     "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + ")}";
  text.resize(size - 1, ' ');
  return text + '\n';
}

bool has_unnamed(const Numbering& numbering) {
  return std::ranges::count(numbering.tiles(0, 1), any_tile_byte) > 0;
}

std::string conventions(const Census& census, std::span<const Move> moves) {
  const Numbering& numbering = census.numbering();
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(name_of(move));
  const Distribution& depths = census.distribution();
  std::string text;
  Json json(text);
  json.open().field("shape", numbering.shape()).field("goal", numbering.goal());
  json.field("rules", numbering.rules()).field("blank", 0).field("states", numbering.states());
  json.field("max_depth", depths.max_depth()).field("counts", depths.counts);
  json.field("moves", names).field("notation", "blank").key("order");
  json.value(
      "Row i of each array is the state of rank i, and line i + 1 of an exported list of boards.");
  json.key("files").open().key("states.npy");
  json.value(
      has_unnamed(numbering)
          ? "int8 (states, cells): the tile in each cell, row by row, with 0 for the blank and -1 "
            "for ?."
          : "uint8 (states, cells): the tile in each cell, row by row, with 0 for the blank.");
  json.field("distances.npy", "uint8 (states,): the fewest moves to the goal.");
  json.field("optimal_moves.npy",
             "bool (states, moves): whether each of 'moves' starts a shortest path. A move is "
             "named for the way the blank goes, and a number is the tiles that slide.");
  json.close().close();
  return text;
}

// The user named the folder and not its files, so they replace only those of an earlier export.
void require_no_others(const Paths& paths) {
  const std::string text = start_of_file(paths.back(), 1 << 16);
  if (text.starts_with("{\"shape\":") && text.find("optimal_moves.npy") != std::string::npos)
    return;
  for (const fs::path& path : paths) {
    if (std::error_code absent; !fs::exists(path, absent)) continue;
    throw InputError(
        {"the arrays would replace " + path.string() + ", which is not of an earlier export",
         "move it, or choose another folder"});
  }
}

Paths write_files(const Census& census, std::span<const Move> moves, const fs::path& folder,
                  Job& job) {
  const Numbering& numbering = census.numbering();
  const int cells = numbering.shape().cells();
  const auto bits = numbering.parent_bits();
  Paths paths{folder / "states.npy", folder / "distances.npy", folder / "optimal_moves.npy",
              folder / "conventions.json"};
  OutputFile states(paths[0]);
  OutputFile distances(paths[1]);
  OutputFile optimal(paths[2]);
  OutputFile notes(paths[3]);
  require_no_others(paths);
  const std::string rows = std::to_string(numbering.states()) + ",";
  states.append(
      npy_header(has_unnamed(numbering) ? "|i1" : "|u1", rows + " " + std::to_string(cells)));
  distances.append(npy_header("|u1", rows));
  optimal.append(npy_header("|b1", rows + " " + std::to_string(moves.size())));
  notes.append(conventions(census, moves));

  std::vector<Bytes> tiles(job.slots());
  std::vector<Bytes> flags(job.slots());
  const auto make = [&](const Run& run) {
    const ByteView boards = tiles[run.slot] = numbering.tiles(run.first, run.size);
    flags[run.slot].resize(run.size * moves.size());
    auto out = flags[run.slot].begin();
    for (std::size_t at = 0; at < run.size; ++at) {
      for (const std::uint64_t bit : bits[blank_in(&boards[at * cells])])
        *out++ = (run.parents[at] & bit) != 0 ? 1 : 0;
    }
  };
  census.scan("export", Census::Fields::with_parents, job, make, [&](const Run& run) {
    states.append(tiles[run.slot]);
    distances.append(run.distances);
    optimal.append(flags[run.slot]);
  });
  for (OutputFile* file : {&notes, &states, &distances, &optimal}) file->commit();
  return paths;
}

}  // namespace

Paths export_npy(const Census& census, const fs::path& folder, Job& job) {
  const Numbering& numbering = census.numbering();
  const std::vector<Move> moves = all_moves(numbering.shape(), numbering.rules());
  const std::uint64_t size = numbering.states() * (numbering.shape().cells() + 1 + moves.size());
  require_disk(size, folder, {"the arrays need", "free some, or write to another place"});
  std::error_code error;
  const bool made = fs::create_directories(folder, error);
  if (error) throw_system_error("make the folder", folder.string(), error.value());
  try {
    return write_files(census, moves, folder, job);
  } catch (...) {
    if (made) fs::remove(folder, error);
    throw;
  }
}

}  // namespace tilebase
