// The exports for NumPy: arrays in version 1.0 of its format, and a file that explains them.
#include <algorithm>
#include <deque>
#include <string>

#include "gen/export/export.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/json.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t npy_header_size = 128;

// The data starts at a multiple of 64 bytes, so that it can be mapped. 0 columns make a vector.
std::string npy_header(std::string_view type, std::uint64_t rows, std::uint64_t columns = 0) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  std::string text = std::string(magic) + static_cast<char>(npy_header_size - magic.size() - 2) +
                     '\0' + "{'descr': '" + std::string(type) +
                     "', 'fortran_order': False, 'shape': (" + std::to_string(rows) + "," +
                     (columns == 0 ? "" : " " + std::to_string(columns)) + ")}";
  text.resize(npy_header_size - 1, ' ');
  return text + '\n';
}

void append_little(int number, int size, Bytes& bytes) {
  for (int at = 0; at < size; ++at) bytes.push_back(static_cast<unsigned>(number) >> 8 * at & 255);
}

int number_in_array(Tile tile) {
  return tile == any_tile ? -1 : tile == wall_tile ? -2 : number_of(tile);
}

// The narrowest that holds the numbers of boards like this one.
struct TileType {
  explicit TileType(const Board& board) {
    const int least = number_in_array(std::ranges::min(board.tiles(), {}, number_in_array));
    const int most = number_in_array(std::ranges::max(board.tiles(), {}, number_in_array));
    size = most <= (least < 0 ? 127 : 255) ? 1 : 2;
    code = size == 2 ? "<i2" : least < 0 ? "|i1" : "|u1";
    meaning = std::string(size == 2   ? "int16"
                          : least < 0 ? "int8"
                                      : "uint8") +
              " (states, cells): the tile in each cell, row by row, with 0 for the blank" +
              (least < 0 ? ", -1 for ? and -2 for a wall." : ".");
  }

  int size;
  std::string code;
  std::string meaning;
};

Json& open_conventions(Json& json, const Board& goal, Rules rules) {
  json.open().field("shape", goal.shape()).field("goal", AsGoal{goal});
  return json.field("rules", rules).field("blank", 0);
}

[[noreturn]] void refuse_to_replace(const fs::path& path) {
  throw InputError(
      {"the arrays would replace " + path.string() + ", which is not of an earlier export",
       "move it, or choose another folder"});
}

using Files = std::deque<OutputFile>;

// `write` fills the arrays of those names, and returns the text of conventions.json. Only this kind
// of export has `mark` in that. The user named the folder and not its files, so they replace only
// those of an earlier export of this kind.
Paths save_folder(const fs::path& folder, std::vector<std::string> names, std::string_view mark,
                  const std::function<std::string(Files&)>& write) {
  std::error_code error;
  const bool made = fs::create_directories(folder, error);
  if (error) throw_system_error("make the folder", folder.string(), error.value());
  try {
    const std::string earlier =
        start_of_file(folder / names.emplace_back("conventions.json"), 1 << 20);
    const bool is_ours = earlier.starts_with("{\"shape\":") && contains(earlier, mark);
    Paths paths;
    Files files;
    for (const std::string& name : names) files.emplace_back(paths.emplace_back(folder / name));
    for (const fs::path& path : paths) {
      const bool is_listed = path == paths.back() || contains(earlier, path.filename().string());
      if (fs::exists(path, error) && !(is_ours && is_listed)) refuse_to_replace(path);
    }
    files.back().append(write(files));
    for (std::size_t at = files.size(); at-- > 0;) files[at].commit();
    return paths;
  } catch (...) {
    if (made) fs::remove(folder, error);
    throw;
  }
}

void require_disk_for_arrays(std::uint64_t bytes, const fs::path& folder) {
  require_disk(bytes, folder, {"the arrays need", "free some, or write to another place"});
}

std::string conventions_of_states(const Census& census, std::span<const Move> moves) {
  const Numbering& numbering = census.numbering();
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(name_of(move));
  const Distribution& depths = census.distribution();
  std::string text;
  Json json(text);
  open_conventions(json, numbering.goal(), numbering.rules()).field("states", numbering.states());
  json.field("max_depth", depths.max_depth()).field("counts", depths.counts);
  json.field("moves", names).field("notation", "blank").key("order");
  json.value(
      "Row i of each array is the state of rank i, and line i + 1 of an exported list of boards.");
  json.key("files").open().field("states.npy", TileType(numbering.board(0)).meaning);
  json.field("distances.npy", "uint8 (states,): the fewest moves to the goal.");
  json.field("optimal_moves.npy",
             "bool (states, moves): whether each of 'moves' starts a shortest path. A move is "
             "named for the way the blank goes, and a number is the tiles that slide.");
  json.close().close();
  return text;
}

void write_states(const Census& census, std::span<const Move> moves, Files& files, Job& job) {
  const Numbering& numbering = census.numbering();
  const int cells = numbering.shape().cells();
  const auto bits = numbering.parent_bits();
  const TileType type(numbering.board(0));
  files[0].append(npy_header(type.code, numbering.states(), cells));
  files[1].append(npy_header("|u1", numbering.states()));
  files[2].append(npy_header("|b1", numbering.states(), moves.size()));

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
    if (type.size == 1) return;
    Bytes wide;
    for (const int tile : boards) append_little(tile >= wall_byte ? tile - 256 : tile, 2, wide);
    tiles[run.slot] = std::move(wide);
  };
  census.scan("export", Census::Fields::with_parents, job, make, [&](const Run& run) {
    files[0].append(tiles[run.slot]);
    files[1].append(run.distances);
    files[2].append(flags[run.slot]);
  });
}

// Returns the type of their tiles.
TileType write_sample(std::span<const RatedBoard> boards, const Board& goal, Files& files) {
  const TileType type(boards.empty() ? goal : boards.front().board);
  Bytes tiles;
  Bytes distances;
  for (const RatedBoard& rated : boards) {
    for (const Tile tile : rated.board.tiles())
      append_little(number_in_array(tile), type.size, tiles);
    append_little(rated.distance == unknown_distance ? out_of_reach_mark : rated.distance, 2,
                  distances);
  }
  files[0].append(npy_header(type.code, boards.size(), goal.tiles().size()));
  files[0].append(tiles);
  files[1].append(npy_header("<i2", boards.size()));
  files[1].append(distances);
  return type;
}

std::string conventions_of_patterns(std::span<const PatternDatabase> databases,
                                    std::span<const std::string> names) {
  std::string text;
  Json json(text);
  open_conventions(json, databases.front().goal(), Rules::single);
  json.field("cells", databases.front().cells()).key("patterns").open_list();
  for (std::size_t at = 0; at < databases.size(); ++at) {
    json.open().field("tiles", databases[at].tiles()).field("entries", names[2 * at]);
    json.field("rows", names[2 * at + 1]).field("counts", databases[at].histogram().counts).close();
  }
  json.close_list().key("indexing");
  json.value(
      "A board's value is entries[rows[placement, blank], order]: the fewest moves of the "
      "pattern's tiles that bring them home. Number the board's 'cells' from 0. Then blank is the "
      "blank's number, placement is the index of the tiles' cells in "
      "itertools.combinations(range(len(cells)), len(tiles)), and order is the index of the tiles, "
      "as those cells have them, in itertools.permutations(tiles). entries is uint8, and rows is "
      "int32, with -1 for a cell that a tile takes.");
  json.close();
  return text;
}

}  // namespace

Paths export_npy(const Census& census, const fs::path& folder, Job& job) {
  const Numbering& numbering = census.numbering();
  const std::vector<Move> moves = all_moves(numbering.shape(), numbering.rules());
  require_disk_for_arrays(numbering.states() * (numbering.shape().cells() + 1 + moves.size()),
                          folder);
  return save_folder(folder, {"states.npy", "distances.npy", "optimal_moves.npy"},
                     "optimal_moves.npy", [&](Files& files) {
                       write_states(census, moves, files, job);
                       return conventions_of_states(census, moves);
                     });
}

Paths export_npy(std::span<const PatternDatabase> databases, const fs::path& folder, Job& job) {
  std::vector<std::string> names;
  std::uint64_t size = 0;
  for (const PatternDatabase& database : databases) {
    const std::string name = "pattern-" + std::to_string(names.size() / 2 + 1);
    names.insert(names.end(), {name + ".npy", name + "-rows.npy"});
    size += database.zones() * (database.orders() + 4 * database.cells().size());
  }
  require_disk_for_arrays(size, folder);
  return save_folder(folder, names, "\"indexing\"", [&](Files& files) {
    for (std::size_t at = 0; at < databases.size(); ++at) {
      const PatternDatabase& database = databases[at];
      files[2 * at].append(npy_header("|u1", database.zones(), database.orders()));
      database.scan(job, [&](ByteView entries) { files[2 * at].append(entries); });
      Bytes rows;
      for (const std::int32_t row : database.rows()) append_little(row, 4, rows);
      const std::size_t cells = database.cells().size();
      files[2 * at + 1].append(npy_header("<i4", rows.size() / 4 / cells, cells));
      files[2 * at + 1].append(rows);
    }
    return conventions_of_patterns(databases, names);
  });
}

Paths save_sample_npy(const Board& goal, Rules rules, std::uint64_t seed, const fs::path& path,
                      const std::function<std::span<const RatedBoard>()>& draw) {
  if (lower_case(path.extension().string()) == ".npy") {
    const fs::path beside = fs::path(path).replace_extension(".distances.npy");
    // NumPy ends a header in another way.
    if (std::error_code absent;
        fs::exists(beside, absent) && !contains(start_of_file(beside, npy_header_size), ",)}"))
      refuse_to_replace(beside);
    Files files;
    for (const fs::path& each : {path, beside}) files.emplace_back(each);
    write_sample(draw(), goal, files);
    for (OutputFile& file : files) file.commit();
    return {path, beside};
  }
  return save_folder(path, {"states.npy", "distances.npy"}, "\"seed\"", [&](Files& files) {
    const std::span<const RatedBoard> boards = draw();
    std::string text;
    Json json(text);
    open_conventions(json, goal, rules).field("states", boards.size()).field("seed", seed);
    json.key("files").open().field("states.npy", write_sample(boards, goal, files).meaning);
    json.field("distances.npy",
               "int16 (states,): the fewest moves to the goal, or -2 if that is not known.");
    json.close().close();
    return text;
  });
}

}  // namespace tilebase
