#include "tilebase/gen/patterns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/solve/pattern_estimator.hpp"

namespace tilebase {

// The rows as the user's board has them, and where the stored puzzle keeps each.
struct PatternDatabase::Layout {
  using Places = std::array<std::uint8_t, max_pattern_tiles>;

  struct Row {
    CellSet taken;
    int blank;
    Places places;  // of the user's first cell, second cell... in the stored order
  };

  explicit Layout(const PatternDatabase& of)
      : reduction(of.goal_, Rules::single),
        ranking(reduction.puzzle().shape, count_of(of.pattern_)) {
    for (std::size_t at = 0; at < of.tiles_.size(); ++at) {
      const int home = home_of(reduction.stored_tile(of.tiles_[at]), reduction.puzzle());
      stored_tiles[at] = count_of(of.pattern_ & cells_before(home));
    }
    std::vector<std::int32_t> row_of_zone(ranking.zones().size(), -1);
    std::vector<int> is_taken(of.cells_.size());
    std::fill_n(is_taken.begin(), of.tiles_.size(), 1);
    do {
      Row row{};
      for (std::size_t at = 0; at < is_taken.size(); ++at) {
        if (is_taken[at] != 0) row.taken |= only_cell(reduction.stored_cell(of.cells_[at]));
      }
      for (std::size_t at = 0, tile = 0; at < is_taken.size(); ++at) {
        const CellSet before = cells_before(reduction.stored_cell(of.cells_[at]));
        if (is_taken[at] != 0) row.places[tile++] = count_of(row.taken & before);
      }
      for (const int cell : of.cells_) {
        row.blank = reduction.stored_cell(cell);
        row_numbers.push_back(-1);
        if (has_cell(row.taken, row.blank)) continue;
        std::int32_t& number = row_of_zone[ranking.zone_of(row.taken, row.blank)];
        if (number < 0) {
          number = static_cast<std::int32_t>(rows.size());
          rows.push_back(row);
        }
        row_numbers.back() = number;
      }
    } while (std::prev_permutation(is_taken.begin(), is_taken.end()));
  }

  // `stored` are the entries from the rank `first`, and hold the row's zone.
  void add_entries(const Row& row, ByteView stored, Rank first, Bytes& out) const {
    std::vector<int> tiles(ranking.tiles());
    std::iota(tiles.begin(), tiles.end(), 0);
    do {
      std::uint64_t order = 0;
      for (int at = 0; at < ranking.tiles(); ++at)
        order |= std::uint64_t{stored_tiles[tiles[at]]} << 4 * row.places[at];
      out.push_back(stored[ranking.rank({PatternTiles::of(row.taken, order), row.blank}) - first]);
    } while (std::next_permutation(tiles.begin(), tiles.end()));
  }

  Reduction reduction;
  PatternRanking ranking;
  Places stored_tiles{};
  std::vector<Row> rows;
  std::vector<std::int32_t> row_numbers;
};

PatternDatabase::PatternDatabase(const Board& goal, const Header& header)
    : goal_(goal), pattern_(header.pattern), histogram_{header.counts} {
  if (header.pattern == 0 || header.puzzle != puzzle_for(goal, Rules::single)) {
    throw InputError({"that table is no pattern database for the goal " + goal_in_words(goal),
                      "give one that is, under the usual rules"});
  }
  tiles_ = tiles_in(pattern_, goal);
  const Reduction reduction(goal, Rules::single);
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if (reduction.stored_cell(cell) >= 0) cells_.push_back(cell);
  }
}

std::uint64_t PatternDatabase::orders() const { return 2 * plane_size(count_of(pattern_)); }

std::vector<std::int32_t> PatternDatabase::rows() const { return Layout(*this).row_numbers; }

void PatternDatabase::scan(Job& job, const std::function<void(ByteView)>& use) const {
  require_memory(histogram_.states(), {"a pattern's entries need", "choose smaller patterns"});
  const Layout layout(*this);
  const Puzzle& puzzle = layout.reduction.puzzle();
  const Space space = pattern_space(puzzle, pattern_, layout.ranking);
  const SweepResult swept = sweep(space, depth_code_for(puzzle, Encoding::full), job);
  const Header header = with_counts({puzzle, Encoding::full, pattern_}, space, swept);
  const BlockMaker maker(header, space, swept);

  // A run of a table holds whole zones, or a zone whole runs.
  const std::uint64_t rows_at_once = std::max<std::uint64_t>(1, 8 * block_states / orders());
  const std::uint64_t rows = layout.rows.size();
  std::vector<Bytes> made(job.slots());
  const auto make = [&](std::uint64_t piece, std::size_t slot) {
    Bytes entries;
    Bytes stored;
    Bytes block;
    for (std::uint64_t at = piece * rows_at_once; at < std::min(rows, (piece + 1) * rows_at_once);
         ++at) {
      const Layout::Row& row = layout.rows[at];
      const Rank first = layout.ranking.zone_of(row.taken, row.blank) * orders();
      stored.clear();
      for (Rank run = first / block_states; run * block_states < first + orders(); ++run) {
        maker.make(run * header.blocks_per_run(), block);
        stored.insert(stored.end(), block.begin(), block.end());
      }
      layout.add_entries(row, stored, first - first % block_states, entries);
    }
    made[slot] = std::move(entries);
  };
  job.in_order(
      (rows + rows_at_once - 1) / rows_at_once, make, [&](std::uint64_t piece, std::size_t slot) {
        use(made[slot]);
        job.report("export", std::min(rows, (piece + 1) * rows_at_once) * orders(), header.states);
      });
}

std::vector<PatternDatabase> pattern_databases(const Solver& solver) {
  if (solver.options().rules == Rules::multi) {
    throw InputError(Message{"multi-tile moves are guided by the tables of stages, not by patterns",
                             "ask for the usual rules"});
  }
  const PatternEstimator estimator(solver);
  std::vector<PatternDatabase> databases;
  for (const auto& table : estimator.set())
    databases.emplace_back(solver.goal(), table->file().header());
  std::ranges::sort(databases, {}, &PatternDatabase::tiles);
  return databases;
}

}  // namespace tilebase
