#include "gen/plan/plan.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "gen/plan/partition.hpp"
#include "lookup/puzzle/pattern_rank.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/format.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr double bitmap_bytes_per_state = 8.0 / 60;  // a word holds 60 states

double orders_of(int items) {
  double orders = 1;
  for (int item = 2; item <= items; ++item) orders *= item;
  return orders;
}

// One bitmap for each bit that the sweep keeps of a depth.
int code_bitmaps(const TablePlan& table) {
  if (table.encoding == Encoding::full) return table.puzzle.shape.cells() <= 14 ? 7 : 8;
  return table.encoding ? compact_bits(table.puzzle.rules) : 0;
}

// The part of every plane that the peer with the most holds.
double largest_share(Shape shape, int peers) {
  const double chunks = std::ceil(orders_of(std::min(shape.cells(), 100)) / 2 / block_states);
  return std::ceil(chunks / peers) / chunks;
}

double disk_for(const TablePlan& table) {
  if (!table.encoding) return 0;
  const Rules rules = table.puzzle.rules;
  const double runs = table.states / block_states;
  return max_header_size + (table.encoding == Encoding::compact
                                ? table.states * compact_bits(rules) / 8 + runs * 8
                                : table.states * (rules == Rules::single ? 0.8 : 1.1) + runs * 32);
}

double memory_for(const TablePlan& table) {
  const int bitmaps = (table.puzzle.rules == Rules::multi ? 2 : 1) + code_bitmaps(table);
  const double bits = bitmaps * table.states * bitmap_bytes_per_state;
  constexpr double edge_bytes_per_zone = 400;
  if (table.ranking) {
    return bits + edge_bytes_per_zone * static_cast<double>(table.ranking->zones().size());
  }
  const double flags_and_hashes = table.states / block_states * (table.encoding ? 24 : 4);
  constexpr double own_buffers = 16e6;
  constexpr double mpi_itself = 16e6;
  const Split& split = table.split;
  const auto rounds = static_cast<double>(2 * rounds_in_flight * split.round_bytes);
  return (bits + flags_and_hashes) * largest_share(table.puzzle.shape, split.peers) + own_buffers +
         (split.peers > 1 ? mpi_itself + rounds : 0);
}

TableKind kind_of(const TableSpec& spec, bool alone) {
  if (spec.kind) return *spec.kind;
  const bool too_big = spec.goal.shape().cells() > max_table_cells && spec.rules == Rules::single;
  return (too_big && alone) || !spec.partition.empty() ? TableKind::patterns : TableKind::whole;
}

void require(bool holds, const char* rule, Remedy remedy = {}) {
  if (!holds) throw InputError({rule, "", std::move(remedy)});
}

}  // namespace

Encoding default_encoding(Shape shape) {
  return shape.cells() <= 12 ? Encoding::full : Encoding::compact;
}

TablePlan with_figures(TablePlan table) {
  assert(table.pattern == 0 || table.encoding == Encoding::compact);
  const Puzzle& puzzle = table.puzzle;
  if (table.pattern != 0 && !table.ranking) {
    table.ranking = std::make_shared<const PatternRanking>(puzzle.shape, count_of(table.pattern));
  }
  table.states = table.ranking
                     ? static_cast<double>(table.ranking->states())
                     : orders_of(puzzle.shape.cells()) / (puzzle.rules == Rules::diagonal ? 1 : 2);
  table.needed = {memory_for(table), disk_for(table)};
  const double flags = table.states / block_states * 3;
  table.checkpoint_bytes =
      (1 + code_bitmaps(table)) * table.states * bitmap_bytes_per_state + flags + max_header_size;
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

std::vector<TablePlan> plan(const TableSpec& spec, Split split) {
  const Puzzle puzzle = puzzle_for(spec.goal, spec.rules);
  const bool alone = split.peers == 1 && !split.over_mpi;
  const TableKind kind = kind_of(spec, alone);
  require(split.peers >= 1, "a job needs at least one rank");
  require(kind == TableKind::patterns || spec.partition.empty(),
          "only pattern tables have a partition", leave_out(Setting::patterns));
  if (kind == TableKind::counts) {
    require(!spec.encoding, "a count writes no table", leave_out(Setting::layout));
    return {with_figures({puzzle, std::nullopt, 0, split})};
  }
  const Encoding encoding = spec.encoding.value_or(default_encoding(puzzle.shape));
  if (kind == TableKind::whole) return {with_figures({puzzle, encoding, 0, split})};
  require(spec.encoding != Encoding::full, "pattern tables are always compact",
          leave_out(Setting::layout));
  require(alone, "pattern tables are not split among ranks; make them without MPI");
  std::vector<TablePlan> tables;
  for (const CellSet pattern : parse_partition(spec.partition, spec.goal, spec.rules)) {
    TablePlan table{puzzle, Encoding::compact, pattern};
    for (const TablePlan& earlier : tables) {
      if (count_of(earlier.pattern) == count_of(pattern)) table.ranking = earlier.ranking;
    }
    tables.push_back(with_figures(table));
  }
  return tables;
}

}  // namespace tilebase
