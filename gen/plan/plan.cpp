#include "gen/plan/plan.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "gen/space/space.hpp"
#include "gen/sweep/geometry.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/table/format.hpp"
#include "lookup/table/missing.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// Unless it is asked for: the states of 3x4 with diagonal moves.
constexpr double most_entries_in_full = 479'001'600;

// One bitmap for each bit that the sweep keeps of a depth.
int code_bitmaps(const TablePlan& table) {
  if (table.encoding == Encoding::full) return table.puzzle.shape.cells() <= 14 ? 7 : 8;
  return table.encoding ? compact_bits(table.puzzle) : 0;
}

// The part of every plane that the peer with the most holds.
double largest_share(const Extent& extent, int peers) {
  const auto chunks =
      static_cast<double>(Geometry(std::min(extent.ordered, max_ordered_tiles)).plane_chunks);
  return std::ceil(chunks / peers) / chunks;
}

double disk_for(const TablePlan& table, double entries) {
  if (!table.encoding) return 0;
  const double runs = entries / block_states;
  const double full_bytes = table.puzzle.rules == Rules::single ? 0.8 : 1.1;
  return max_header_size + (table.encoding == Encoding::compact
                                ? entries * compact_bits(table.puzzle) / 8 + runs * 8
                                : entries * full_bytes + runs * 32);
}

// What every peer keeps of a space and a sweep for each plane, which tells once there are
// millions.
double bytes_per_plane(const Puzzle& puzzle) {
  const Shape shape = puzzle.shape;
  const auto moves = legal_moves(Board::in_order(shape, 0),
                                 shape.cell_at(shape.rows / 2, shape.cols / 2), puzzle.rules)
                         .size();
  return 20 + static_cast<double>(moves * sizeof(Edge)) / 2;
}

// The space itself.
double graph_bytes(const TablePlan& table, const Extent& extent) {
  constexpr double edge_bytes_per_zone = 400;
  if (table.ranking)
    return edge_bytes_per_zone * static_cast<double>(table.ranking->zones().size());
  constexpr double bytes_per_frame = 300;
  return table.puzzle.is_ordinary()
             ? 0
             : extent.layouts * bytes_per_plane(table.puzzle) + extent.frames * bytes_per_frame;
}

double memory_for(const TablePlan& table, const Extent& extent) {
  const double bits = (compact_bits(table.puzzle) + code_bitmaps(table)) * bitmap_bytes(table);
  if (table.ranking) return bits + graph_bytes(table, extent);
  const double flags_and_hashes = extent.entries / block_states * (table.encoding ? 24 : 4);
  constexpr double mpi_itself = 16e6;
  const Split& split = table.split;
  const auto rounds = static_cast<double>(2 * rounds_in_flight * split.round_bytes);
  return (bits + flags_and_hashes) * largest_share(extent, split.peers) +
         graph_bytes(table, extent) + own_buffers + (split.peers > 1 ? mpi_itself + rounds : 0);
}

// As it is if it fits, and otherwise on disk.
TablePlan within(const TablePlan& table, double memory) {
  const double in_memory = table.needed.memory - (table.ranking ? 0 : own_buffers);
  if (in_memory <= memory || !(table.ranking || Extent(table.puzzle).is_ranked())) return table;
  const std::string allowed = ", and only " + in_units(memory) + " is allowed";
  if (table.split.peers > 1) {
    throw SystemError(
        {work_in_words(table) + " needs " + in_units(in_memory) + " of memory a rank" + allowed,
         "use more ranks, or one alone, which can keep the rest on disk",
         {},
         Code::no_room});
  }
  TablePlan spilled = on_disk(table, memory);
  if (spilled.needed.memory <= memory) return spilled;
  const double least = std::min(in_memory, spilled.needed.memory);
  throw SystemError(
      {work_in_words(table) + " needs at least " + in_units(least) + " of memory" + allowed, "",
       give(Setting::memory, std::to_string(std::llrint(std::ceil(least / 1e6))) + "M"),
       Code::no_room});
}

TableKind kind_of(const Puzzle& puzzle, const GenerateOptions& options, bool alone) {
  if (options.kind) return *options.kind;
  const bool too_big = options.rules == Rules::single
                           ? puzzle.shape.cells() > max_table_cells && puzzle.is_ordinary()
                           : !stages_of(puzzle).empty();
  return (too_big && alone) || options.patterns ? TableKind::patterns : TableKind::whole;
}

void require(bool holds, const char* rule, Remedy remedy = {}) {
  if (!holds) throw InputError({rule, "", std::move(remedy)});
}

std::vector<TablePlan> plan_in_memory(const Board& goal, const GenerateOptions& options,
                                      Split split) {
  const Puzzle puzzle = puzzle_for(goal, options.rules);
  const bool alone = split.peers == 1 && !split.over_mpi;
  const TableKind kind = kind_of(puzzle, options, alone);
  const std::string partition = options.patterns.value_or("");
  require(split.peers >= 1, "a job needs at least one rank");
  require(kind == TableKind::patterns || !options.patterns,
          "only pattern databases have a partition", leave_out(Setting::patterns));
  if (kind == TableKind::counts) {
    require(!options.layout, "a count writes no table", leave_out(Setting::layout));
    return {with_figures({puzzle, std::nullopt, 0, split})};
  }
  const Encoding encoding = options.layout.value_or(default_encoding(puzzle));
  require(encoding == Encoding::compact || can_be_full(puzzle) || puzzle.is_ordinary(),
          "a full table has room for eight moves from a board, and this one has more",
          give(Setting::layout, "compact"));
  if (kind == TableKind::whole) return {with_figures({puzzle, encoding, 0, split})};
  require(options.layout != Encoding::full, "pattern databases are always compact",
          leave_out(Setting::layout));
  require(alone, "pattern databases are not split among ranks; make them without MPI");
  std::vector<TablePlan> tables;
  for (const Board& stage : stages_of(puzzle)) {
    const TablePlan table{.puzzle = puzzle_for(stage, options.rules),
                          .encoding = Encoding::compact,
                          .is_in_set = true};
    if (tables.empty() || tables.back().puzzle != table.puzzle)
      tables.push_back(with_figures(table));
  }
  if (!tables.empty()) {
    require(partition.empty(), "multi-tile tables are not of a partition",
            leave_out(Setting::patterns));
    return tables;
  }
  for (const CellSet pattern : patterns_named(partition, goal, options.rules)) {
    TablePlan table{
        .puzzle = puzzle, .encoding = Encoding::compact, .pattern = pattern, .is_in_set = true};
    for (const TablePlan& earlier : tables) {
      if (count_of(earlier.pattern) == count_of(pattern)) table.ranking = earlier.ranking;
    }
    tables.push_back(with_figures(table));
  }
  return tables;
}

}  // namespace

// A word holds 60 states, or the whole of a smaller plane.
double bitmap_bytes(const TablePlan& table) {
  const Extent extent(table.puzzle);
  const int tiles = std::min(table.ranking ? word_tiles : extent.ordered, word_tiles);
  return (table.ranking ? table.states : extent.entries) *
         (8.0 / static_cast<double>(plane_size(tiles)));
}

double memory_besides_bitmaps(const TablePlan& table) {
  const Extent extent(table.puzzle);
  const double runs = (table.ranking ? table.states : extent.entries) / block_states;
  const double index = table.encoding == Encoding::full ? 48 : table.encoding ? 16 : 0;
  // The list of the deepest is copied on its way to the file, and a short one is of no account.
  const double listed = table.encoding ? 0 : 5 * sizeof(Rank) * max_deepest * (extent.copies - 1);
  return graph_bytes(table, extent) + runs * index + listed;
}

std::size_t deepest_ranks(const TablePlan& table) {
  return table.encoding ? 0 : max_deepest * static_cast<std::size_t>(Extent(table.puzzle).copies);
}

Encoding default_encoding(const Puzzle& puzzle) {
  return Extent(puzzle).entries <= most_entries_in_full && can_be_full(puzzle) ? Encoding::full
                                                                               : Encoding::compact;
}

TablePlan with_figures(TablePlan table) {
  assert(table.pattern == 0 || table.encoding == Encoding::compact);
  const Puzzle& puzzle = table.puzzle;
  if (table.pattern != 0 && !table.ranking) {
    table.ranking = std::make_shared<const PatternRanking>(puzzle.shape, count_of(table.pattern));
  }
  const Extent extent(puzzle);
  table.states = table.ranking ? static_cast<double>(table.ranking->states()) : extent.states;
  const double entries = table.ranking ? table.states : extent.entries;
  table.needed = {memory_for(table, extent), disk_for(table, entries)};
  const double flags =
      std::max(entries / block_states, puzzle.is_ordinary() ? 0 : extent.layouts) * 3;
  table.scratch_bytes = 0;
  table.checkpoint_bytes =
      (1 + code_bitmaps(table)) * bitmap_bytes(table) + flags + max_header_size;
  return table;
}

Split split_among(const Peers& peers) {
  const Mailbox* mailbox = peers.mailbox();
  return mailbox != nullptr ? Split{peers.count(), mailbox->round_bytes(), true} : Split{};
}

std::string work_in_words(const TablePlan& table) {
  if (table.pattern != 0) return "a pattern of " + counted(count_of(table.pattern), "tile");
  return table.encoding ? "a " + std::string(name_of(*table.encoding)) + " table" : "a count";
}

std::vector<TablePlan> plan(const Board& goal, const GenerateOptions& options, Split split) {
  require(split.peers <= 1 || options.scratch.empty(), "ranks keep their shares in memory",
          leave_out(Setting::scratch));
  std::vector<TablePlan> tables = plan_in_memory(goal, options, split);
  if (!options.memory) return tables;
  for (TablePlan& table : tables) table = within(table, static_cast<double>(*options.memory));
  return tables;
}

}  // namespace tilebase
