// What a sweep needs if it keeps part of its bitmaps on disk, and how long any sweep takes.
#include <algorithm>
#include <array>
#include <cmath>

#include "gen/plan/plan.hpp"
#include "gen/sweep/disk_store.hpp"
#include "gen/write/block_maker.hpp"

namespace tilebase {
namespace {

// A thread's buffers for pulling and for writing a table. The first few come with the program.
constexpr double bytes_per_thread = 4e6;
constexpr int threads_in_program = 6;
constexpr double share_for_threads = 1.0 / 64;

// The packed bitmap of the states reached, over the plain one: at the worst depth, and summed over
// all depths. They are by rules, and fitted to boards of 12 and 14 cells.
struct Packing {
  double peak;
  double sum;
};

Packing packing_of(const TablePlan& table) {
  constexpr std::array<Packing, rules_names.size()> two_wide{{{0.45, 9}, {0.7, 5}, {0.4, 6}}};
  constexpr std::array<Packing, rules_names.size()> wider{{{0.5, 8}, {0.75, 5}, {0.55, 5}}};
  const Puzzle& puzzle = table.puzzle;
  return (puzzle.shape.cols == 2 ? two_wide : wider)[static_cast<int>(puzzle.rules)];
}

Bitmaps bitmaps_of(const TablePlan& table) {
  const DepthCode code = table.encoding ? depth_code_for(table.puzzle, *table.encoding) : nullptr;
  return {bitmap_bytes(table) / sizeof(Word),
          static_cast<double>(paged_bitmaps(compact_bits(table.puzzle) == 1, code))};
}

// The low bits of a depth are noise, and do not pack. The high bits of a full table's do.
double packed_code_bytes(const TablePlan& table) {
  if (!table.encoding) return 0;
  return bitmap_bytes(table) *
         (table.encoding == Encoding::full ? 4.5 : 1.1 * compact_bits(table.puzzle));
}

}  // namespace

int threads_within(double memory) {
  return threads_in_program + static_cast<int>(std::min<double>(
                                  max_threads, memory * share_for_threads / bytes_per_thread));
}

double memory_besides_pages(const TablePlan& table) {
  return memory_besides_bitmaps(table) + table.needed.memory * share_for_threads;
}

double least_scratch(const TablePlan& table) {
  // The two do not have their worst at one depth.
  const double reached = compact_bits(table.puzzle) * packing_of(table).peak * bitmap_bytes(table);
  const double codes = packed_code_bytes(table);
  return std::max(reached + 0.6 * codes, 1.05 * codes);
}

TablePlan on_disk(TablePlan table, double memory) {
  const double least = (memory_besides_bitmaps(table) + least_paging_memory(bitmaps_of(table))) /
                       (1 - share_for_threads);
  table.needed.memory = std::max(memory, std::ceil(least) + 1);
  table.scratch_bytes = 1.5 * least_scratch(table);  // much of the last save lies beside the sweep
  table.checkpoint_bytes = 0;
  return table;
}

// The times are of one core, as measured on 2x7 and 3x4.
double seconds_needed(const TablePlan& table, int threads) {
  constexpr double seconds_per_pulled_byte = 0.29e-9;
  constexpr double seconds_per_packed_byte = 0.7e-9;
  constexpr std::array<double, rules_names.size()> moves{1, 2.5, 2.5};
  const double bitmap = bitmap_bytes(table);
  const double steps = busy_frontiers(table.puzzle) * compact_bits(table.puzzle) / 2;
  const double pulled = bitmap * steps * moves[static_cast<int>(table.puzzle.rules)];
  const double seconds_per_entry = table.encoding == Encoding::full ? 4.5e-9
                                   : table.encoding                 ? 0.4e-9
                                                                    : 0;
  const double cores = static_cast<double>(threads) * table.split.peers;
  const double computing =
      (pulled * (table.is_on_disk() ? seconds_per_packed_byte : seconds_per_pulled_byte) +
       bitmap * 7.5 * seconds_per_entry) /
      cores;
  const double writing = table.needed.disk / disk_bytes_per_second;
  if (!table.is_on_disk()) return std::max(computing, writing);

  // The packed size rises and falls like a bell, and what is above the memory goes through the
  // disk: it is read in every step, and written in every step that changes it.
  const Packing packing = packing_of(table);
  const double above = std::max(0.0, 1 - table.needed.memory / least_scratch(table));
  const double reached = packing.sum * bitmap * (compact_bits(table.puzzle) == 1 ? 1.6 : 2.2);
  const double moved = std::pow(above, 1.4) * (reached + steps * packed_code_bytes(table) / 2);
  const double streaming = moved / disk_bytes_per_second + writing;
  return std::max(computing, streaming) + std::min(computing, streaming) / 3;
}

}  // namespace tilebase
