#include "gen/verify/proof.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "lookup/notation/board_writer.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/table/pattern_table.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t states_per_task = 1 << 16;

// A whole puzzle's graph, one state at a time.
template <class Ranks>
class WholeGraph {
 public:
  using State = typename Ranks::State;

  explicit WholeGraph(const Table& table)
      : puzzle_(table.header().puzzle),
        ranking_(puzzle_),
        descent_({std::shared_ptr<void>(), &table}, puzzle_.goal()) {
    for (int cell = 0; cell < puzzle_.shape.cells(); ++cell) {
      moves_.push_back(legal_moves(puzzle_.shape, cell, puzzle_.rules));
    }
  }

  const Ranks& ranking() const { return ranking_; }
  std::vector<State> goal_states() const { return ranking_.goal_states(); }
  bool is_goal(State state) const { return ranking_.is_goal(state); }
  std::string name(Rank rank) const { return to_string(board(rank)); }
  int claimed_distance(Rank rank) const { return descent_.distance(board(rank)).value(); }

  // In the order of legal_moves.
  template <class Visit>
  void for_neighbours(State state, const Visit& visit) const {
    for (const Move move : moves_[state.blank]) {
      visit(ranking_.rank(state.slid(cell_step(puzzle_.shape, move.direction), move.length)));
    }
  }

 private:
  Board board(Rank rank) const { return ranking_.board_of(ranking_.unrank(rank)); }

  Puzzle puzzle_;
  Ranks ranking_;
  Descent descent_;
  std::vector<std::vector<Move>> moves_;
};

// The same for a pattern.
class PatternGraph {
 public:
  explicit PatternGraph(const Table& table)
      : table_(table),
        ranking_(table.header().puzzle.shape, count_of(table.header().pattern)),
        goal_(ranking_.rank(goal_states().front())) {
    require_ranked_by(table.file(), ranking_);
  }

  const PatternRanking& ranking() const { return ranking_; }
  std::vector<PatternState> goal_states() const {
    return {pattern_goal(table_.header().puzzle, table_.header().pattern)};
  }
  bool is_goal(PatternState state) const { return ranking_.rank(state) == goal_; }
  static std::string name(Rank /*rank*/) { return "a state"; }
  int claimed_distance(Rank rank) const {
    return pattern_distance(table_.file(), ranking_, ranking_.unrank(rank),
                            [&](Rank at) { return table_.code(at); });
  }

  template <class Visit>
  void for_neighbours(PatternState state, const Visit& visit) const {
    ranking_.for_neighbours(state,
                            [&](PatternState neighbour) { visit(ranking_.rank(neighbour)); });
  }

 private:
  const Table& table_;
  PatternRanking ranking_;
  Rank goal_;
};

// A graph, with the table that is being checked.
template <class Moves>
class Graph : public Moves {
 public:
  explicit Graph(const Table& table) : Moves(table), file_(table.file()) {}

  [[noreturn]] void reject(const std::string& fault) const {
    throw TableError(
        {file_.name() + " is wrong: " + fault, "generate it again", {}, Code::damaged_table});
  }

  [[noreturn]] void reject(const char* entry, Rank rank) const {
    reject(std::string("the ") + entry + " of " + Moves::name(rank) + " (rank " +
           std::to_string(rank) + ") cannot be right");
  }

  void require_counts(const std::vector<std::uint64_t>& counts) const {
    std::vector<std::uint64_t> claimed = file_.header().counts;
    for (std::uint64_t& count : claimed) count *= file_.header().copies;
    if (counts != claimed) reject("its depth counts are not those of its states");
  }

 private:
  const TableFile& file_;
};

template <class Use>
void with_graph(const Table& table, const Use& use) {
  if (table.header().pattern != 0) return use(Graph<PatternGraph>(table));
  with_ranking(table.header().puzzle,
               [&]<class Ranks>(const Ranks&) { use(Graph<WholeGraph<Ranks>>(table)); });
}

// Only the goal is at 0, no neighbour differs by more than one, and every other state has a
// neighbour at one less. The second makes each distance a lower bound, and the third an upper one.
// Returns the state's true parent set.
template <class DistanceOf>
unsigned check_local_rules(const auto& graph, Rank rank, const DistanceOf& distance_of) {
  const int own = distance_of(rank);
  unsigned parents = 0;
  unsigned bit = 1;
  bool close = true;
  const auto state = graph.ranking().unrank(rank);
  graph.for_neighbours(state, [&](Rank neighbour) {
    const int other = distance_of(neighbour);
    close &= std::abs(other - own) <= 1;
    parents |= other == own - 1 ? bit : 0;
    bit <<= 1;
  });
  if (!close || (graph.is_goal(state) ? own != 0 : parents == 0)) graph.reject("distance", rank);
  return parents;
}

void prove_full(const auto& graph, const PlainTable& plain, Job& job) {
  const Bytes& distances = plain[0];
  const Rank states = distances.size();
  using Counts = std::array<std::uint64_t, max_table_depth + 1>;
  std::vector<Counts> partial(job.slots());
  std::vector<std::uint64_t> counts(max_table_depth + 1);
  const auto end_of = [&](std::uint64_t item) {
    return std::min(states, (item + 1) * states_per_task);
  };
  const auto check = [&](std::uint64_t item, std::size_t slot) {
    partial[slot] = {};
    for (Rank rank = item * states_per_task; rank < end_of(item); ++rank) {
      const unsigned parents =
          check_local_rules(graph, rank, [&](Rank at) { return distances[at]; });
      if (parents != plain[1][rank]) graph.reject("parent set", rank);
      ++partial[slot][distances[rank]];
    }
  };
  const auto add = [&](std::uint64_t item, std::size_t slot) {
    for (std::size_t depth = 0; depth < counts.size(); ++depth) {
      counts[depth] += partial[slot][depth];
    }
    job.report("prove", end_of(item), states);
  };
  job.in_order((states + states_per_task - 1) / states_per_task, check, add);
  while (counts.back() == 0) counts.pop_back();
  graph.require_counts(counts);
}

// Local rules cannot prove distances that are known only modulo 3 or 4, so this finds the true ones
// by a plain search from the goal.
void prove_compact(const auto& graph, const Header& header, const Bytes& codes, Job& job) {
  using Set = std::vector<std::atomic<std::uint64_t>>;
  const std::size_t words = (header.entries() + 63) / 64;
  std::vector<std::uint64_t> seen(words);
  Set layer(words);
  Set next(words);
  for (const auto state : graph.goal_states()) {
    const Rank rank = graph.ranking().rank(state);
    layer[rank / 64] |= std::uint64_t{1} << rank % 64;
  }
  const int bits = header.entry_bits();
  std::vector<std::uint64_t> counts;
  for (std::uint64_t proven = 0;; layer.swap(next)) {
    const int depth = static_cast<int>(counts.size());
    const unsigned expected = compact_code(bits, depth);
    std::atomic<std::uint64_t> count = 0;
    const auto mark = [&](Rank neighbour) {
      const std::uint64_t bit = std::uint64_t{1} << neighbour % 64;
      std::atomic<std::uint64_t>& word = next[neighbour / 64];
      if ((word.load(std::memory_order_relaxed) & bit) == 0) {
        word.fetch_or(bit, std::memory_order_relaxed);
      }
    };
    job.for_ranges(words, states_per_task / 16, [&](std::size_t begin, std::size_t end) {
      std::uint64_t found = 0;
      for (std::size_t word = begin; word < end; ++word) {
        std::uint64_t fresh = layer[word].load(std::memory_order_relaxed) & ~seen[word];
        seen[word] |= fresh;  // which also hides these bits when this set is used again
        for (; fresh != 0; fresh &= fresh - 1, ++found) {
          const Rank rank = word * 64 + std::countr_zero(fresh);
          const unsigned code = codes[rank * bits / 8] >> rank * bits % 8 & ((1U << bits) - 1);
          const auto state = graph.ranking().unrank(rank);
          if (code != expected || graph.is_goal(state) != (depth == 0))
            graph.reject("distance", rank);
          graph.for_neighbours(state, mark);
        }
      }
      count += found;
    });
    if (count == 0) break;
    counts.push_back(count);
    proven += count;
    job.report({"prove", depth, proven, header.entries(),
                static_cast<double>(proven) / static_cast<double>(header.entries())});
  }
  graph.require_counts(counts);
}

void check_states(const auto& graph, const Table& table, std::uint64_t samples, std::uint64_t seed,
                  Job& job) {
  const Header& header = table.header();
  const auto distance_of = [&](Rank rank) { return graph.claimed_distance(rank); };
  constexpr std::uint64_t batch = 64;
  const auto end_of = [&](std::uint64_t item) { return std::min(samples, (item + 1) * batch); };
  const auto check = [&](std::uint64_t item, std::size_t /*slot*/) {
    std::seed_seq seeds{seed, seed >> 32, item, item >> 32};
    std::mt19937_64 random(seeds);
    for (std::uint64_t sample = item * batch; sample < end_of(item); ++sample) {
      const Rank rank = random() % header.entries();
      const unsigned parents = check_local_rules(graph, rank, distance_of);
      if (header.encoding() == Encoding::full && parents != table.parents(rank)) {
        graph.reject("parent set", rank);
      }
    }
  };
  job.in_order((samples + batch - 1) / batch, check, [&](std::uint64_t item, std::size_t) {
    job.report("sample", end_of(item), samples);
  });
}

}  // namespace

std::uint64_t proof_memory(const Header& header) {
  const int sets = header.encoding() == Encoding::compact ? 3 : 0;
  return header.entries() * (header.entry_bits() + sets) / 8 + header.blocks() * 8;
}

void prove(const Table& table, const PlainTable& plain, Job& job) {
  with_graph(table, [&](const auto& graph) {
    if (table.header().encoding() == Encoding::full) return prove_full(graph, plain, job);
    prove_compact(graph, table.header(), plain[0], job);
  });
}

void check_sample(const Table& table, std::uint64_t samples, std::uint64_t seed, Job& job) {
  with_graph(table, [&](const auto& graph) { check_states(graph, table, samples, seed, job); });
}

}  // namespace tilebase
