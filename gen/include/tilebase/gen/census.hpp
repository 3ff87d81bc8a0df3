// The distance and the optimal moves of every state, and samples drawn from them. Each call that
// takes a Job throws Interrupted if that is stopped, and TableError for a damaged table.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

// Consecutive states, with the fields that were asked of a Census.
struct Run {
  Rank first = 0;
  std::size_t size = 0;
  std::size_t slot = 0;  // below Job::slots(), and this run's own until it has been used
  ByteView distances{};
  std::span<const std::uint64_t> parents{};  // the optimal moves; see Numbering::parent_bits
};

// For any_tile and wall_tile, where a cell has a byte. A locked tile has its number.
inline constexpr std::uint8_t any_tile_byte = 255;
inline constexpr std::uint8_t wall_byte = 254;

// The boards that can reach a goal, numbered by their ranks in its table. Where that has several
// entries for a state, the states are numbered without gaps.
class Numbering {
 public:
  // Throws InputError for a goal that can have no whole table: an ordinary one past 16 cells.
  Numbering(const Board& goal, Rules rules);

  const Board& goal() const { return goal_; }
  Shape shape() const { return goal_.shape(); }
  Rules rules() const { return rules_; }
  Rank states() const;

  // These three throw InputError unless the ranks are below states().
  Board board(Rank rank) const;

  // Board after board, a byte for each cell.
  Bytes tiles(Rank first, std::size_t count) const;

  // One board of those.
  Board board_of(ByteView tiles) const;

  // For each state, the ranks that are one move away. Bit i of its parents is about the ith.
  using NeighbourWork = std::function<void(std::size_t offset, std::span<const Rank> next)>;
  void neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const;

  // Nothing if the board cannot reach the goal. Throws InputError if it has other tiles.
  std::optional<Rank> rank(const Board& board) const;

  // For a blank in each cell, the bit of each of all_moves among a state's parents; 0 if illegal.
  std::vector<std::vector<std::uint64_t>> parent_bits() const;

  // Calls `make` for every run in parallel, and then `use`, if there is one, in order. Progress is
  // reported as that phase.
  void scan(std::string_view phase, Job& job, const std::function<void(Run&)>& make,
            const std::function<void(const Run&)>& use = {}) const;

 private:
  friend class Census;
  struct Stored;
  struct Ordinary;
  struct WithAlike;

  Rank entry_of(Rank rank) const;  // in the table

  void require_ranks(Rank first, std::size_t count) const;

  Board goal_;
  Rules rules_;
  std::shared_ptr<const Stored> stored_;
};

class BlockReader;

// The distance of every state, ready to be scanned.
class Census {
 public:
  enum class Fields : std::uint8_t { distances, with_parents };

  using RunWork = std::function<void(const Run&)>;

  // Reads the goal's full table. With a compact table or none it sweeps the puzzle instead, and
  // throws InputError past 12 cells (for any other goal, 600 million entries) or 255 moves, or
  // SystemError if memory is short.
  Census(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

  const Numbering& numbering() const { return numbering_; }
  const Distribution& distribution() const { return distribution_; }

  // As the numbering's, with those fields in each run.
  void scan(std::string_view phase, Fields fields, Job& job, const RunWork& make,
            const RunWork& use = {}) const;

  // Of every state, by rank.
  Bytes distances(Job& job) const;

 private:
  struct Swept;

  ByteView read(std::uint64_t block, Bytes& buffer, std::optional<BlockReader>& reader) const;
  void keep_distances(Job& job);

  Numbering numbering_;
  std::shared_ptr<const Table> table_;
  std::shared_ptr<const Swept> swept_;      // if there is no full table
  std::shared_ptr<const Bytes> distances_;  // in place of those, if their blocks are not our runs
  Distribution distribution_;
};

// For each cell, the distribution of the states that have their blank there; no counts for a wall.
std::vector<Distribution> split_by_blank(const Census& census, Job& job);

inline constexpr int unknown_distance = -1;

struct RatedBoard {
  Board board;
  int distance = 0;
};

struct SampleOptions {
  int min_depth = 0;
  std::optional<int> max_depth{};  // by default, the greatest
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  bool per_depth = false;    // `count` from each depth, and not from all of them together
  bool one_path = false;     // only boards with exactly one optimal path
  bool allow_fewer = false;  // take all that there are, where that is less than `count`

  // These two matter only past 12 cells. A sample of any depth needs no distances, and has them
  // only if they are wanted, up to 16 cells, and with tables.
  bool with_distances = true;
  double time_limit = default_drawing_limit;  // in seconds; 0 is none

  // Deals the unused numbers into the ? cells, so that the standard goal is in reach if it can be.
  bool fill = false;

  // In place of the range. They share `count` evenly, unless it is per_depth, and come in turn.
  std::vector<int> depths{};

  // Each board that is drawn is followed by those along its first optimal path, as far as they are
  // new. One search then labels many boards, but they are not uniform. It takes every depth.
  bool along_paths = false;
};

// One of all the boards that reach the goal, drawn uniformly and at once, with no sweep or search.
Board random_board(const Board& goal, Rules rules, std::uint64_t seed);

// Distinct boards, drawn uniformly and in random order; with per_depth, depth by depth. A seed
// gives the same boards on any platform and with any threads, and a larger count only adds to them.
// Throws InputError, with the figures, if too few exist or over 5,000,000 are asked for.
std::vector<RatedBoard> sample(const Census& census, const SampleOptions& options, Job& job);

// The same for any puzzle, and with any tables. Past 12 cells it draws boards and searches for
// their distances, and also throws InputError, with an estimate, if that would pass the time limit.
std::vector<RatedBoard> sample(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const SampleOptions& options, Job& job);

}  // namespace tilebase
