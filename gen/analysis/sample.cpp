// The seed gives every rank a pseudo-random key, and the sample is the eligible states with the
// least keys. So no order of the threads can change it.
#include "gen/analysis/sample.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <set>

#include "gen/analysis/random.hpp"
#include "gen/plan/limits.hpp"
#include "lookup/table/format.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

struct Candidate {
  std::uint64_t key;
  Rank rank;
  int distance;
};

// The least keys so far from some depths. A key above the bar cannot be among them; any thread may
// read it while one adds.
class Pool {
 public:
  explicit Pool(std::uint64_t count) : count_(count) {}

  std::uint64_t bar() const { return bar_.load(std::memory_order_relaxed); }

  void add(const Candidate& candidate) {
    kept_.push_back(candidate);
    if (kept_.size() / 2 <= count_) return;
    const auto cut = kept_.begin() + static_cast<std::ptrdiff_t>(count_);
    std::nth_element(kept_.begin(), cut, kept_.end(), by_key);
    bar_.store(cut->key, std::memory_order_relaxed);
    kept_.erase(cut, kept_.end());
  }

  std::span<const Candidate> least() {
    std::sort(kept_.begin(), kept_.end(), by_key);
    return std::span(kept_).first(std::min<std::uint64_t>(count_, kept_.size()));
  }

 private:
  static bool by_key(const Candidate& a, const Candidate& b) { return a.key < b.key; }

  std::uint64_t count_;
  std::vector<Candidate> kept_;
  std::atomic<std::uint64_t> bar_ = UINT64_MAX;
};

// A state has one optimal path if every state along it has one parent.
bool has_one_path(const Numbering& numbering, ByteView distances, Rank rank) {
  for (int parents = 1; distances[rank] > 0;) {
    numbering.neighbours(rank, 1,
                         [&, here = distances[rank]](std::size_t, std::span<const Rank> moves) {
                           parents = 0;
                           for (const Rank next : moves) {
                             if (distances[next] < here && ++parents == 1) rank = next;
                           }
                         });
    if (parents != 1) return false;
  }
  return true;
}

Board dealt(const Board& board, Random& random) {
  std::vector<Tile> tiles(board.tiles().begin(), board.tiles().end());
  std::vector<bool> used(tiles.size());
  std::vector<Tile*> open;
  for (Tile& tile : tiles) {
    if (tile == any_tile) open.push_back(&tile);
    if (tile != any_tile) used[number_of(tile)] = true;
  }
  Tile next = 0;
  for (std::uint32_t at = 0; at < open.size(); ++at) {
    while (used[++next]) continue;
    *open[at] = next;
    std::swap(*open[at], *open[random.below(at + 1)]);
  }
  return Board::with_alike(board.shape(), std::move(tiles));
}

// Exchanging two of the dealt tiles changes the parity, so every solvable deal is equally likely.
// Walls can forbid more than parity does, so there it deals again.
Board filled(const Board& board, Rules rules, Random random) {
  std::vector<int> open;
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    if (board[cell] == any_tile) open.push_back(cell);
  }
  constexpr int most_deals = 10'000;
  for (int deals = 0; deals < most_deals; ++deals) {
    Board whole = dealt(board, random);
    if (open.size() < 2 || whole.has_alike_tiles() ||
        can_reach(whole, goal_for(NamedGoal::standard, whole), rules))
      return whole;
    if (board.has_walls()) continue;
    std::vector<Tile> tiles(whole.tiles().begin(), whole.tiles().end());
    std::swap(tiles[open[0]], tiles[open[1]]);
    return {board.shape(), std::move(tiles)};
  }
  throw InputError({"between these walls, hardly any filling of " + to_string(board) +
                        " can reach the standard goal",
                    "ask for no filling, or name every tile in the goal"});
}

[[noreturn]] void refuse_depth(int depth, int greatest) {
  throw InputError("there are 0 boards at depth " + std::to_string(depth) +
                   "; the greatest depth is " + std::to_string(greatest));
}

// Where the count does not divide, the shallower depths have one more.
std::vector<DepthSpan> listed_spans(const SampleOptions& options, int greatest) {
  const std::set<int> depths(options.depths.begin(), options.depths.end());
  std::vector<DepthSpan> spans;
  for (const int depth : depths) {
    if (depth > greatest && options.allow_fewer && !spans.empty()) break;
    if (depth > greatest) refuse_depth(depth, greatest);
    const std::uint64_t share =
        options.count / depths.size() + (spans.size() < options.count % depths.size() ? 1 : 0);
    spans.push_back({depth, depth, options.per_depth ? options.count : share});
  }
  return spans;
}

}  // namespace

void fill_if_asked(std::vector<RatedBoard>& boards, Rules rules, const SampleOptions& options) {
  for (std::size_t at = 0; options.fill && at < boards.size(); ++at) {
    Board& board = boards[at].board;
    board = filled(board, rules, Random(options.seed).branch(3).branch(at));
  }
}

void require_enough(std::uint64_t found, DepthSpan span, const SampleOptions& options) {
  if (found >= span.count || options.allow_fewer) return;
  std::string cause = found == 1 ? "there is only " : found == 0 ? "there are " : "there are only ";
  cause += counted(found, "board") + (options.one_path ? " with one optimal path" : "") +
           " at depth " + std::to_string(span.least);
  if (span.most != span.least)
    cause += ".." + (span.most == any_depth ? "" : std::to_string(span.most));
  throw InputError({cause + ", not " + with_commas(span.count), "ask for fewer, widen the depths",
                    give(Setting::allow_fewer)});
}

std::uint64_t require_enough(const Distribution& depths, DepthSpan span,
                             const SampleOptions& options) {
  std::uint64_t states = 0;
  for (int depth = span.least; depth <= span.most; ++depth) states += depths.count(depth);
  if (!options.one_path) require_enough(states, span, options);
  return std::min(states, span.count);
}

void require_in_order(const SampleOptions& options) {
  if (!options.depths.empty() && (options.min_depth != 0 || options.max_depth))
    throw InputError(Message{"there is both a list of depths and a range", "give one of them"});
  const int least = options.depths.empty() ? options.min_depth : std::ranges::min(options.depths);
  if (least < 0) throw InputError("a depth is 0 or more, not " + std::to_string(least));
  if (!options.max_depth || *options.max_depth >= options.min_depth) return;
  throw InputError({"there are no depths from " + std::to_string(options.min_depth) + " to " +
                        std::to_string(*options.max_depth),
                    "put the lesser first"});
}

std::vector<DepthSpan> spans_of(const SampleOptions& options, int greatest) {
  require_in_order(options);
  if (!options.depths.empty()) return listed_spans(options, greatest);
  const int asked = options.max_depth.value_or(std::max(greatest, options.min_depth));
  const bool needs_all = options.per_depth && !options.allow_fewer;
  if (const int needed = needs_all ? asked : options.min_depth; needed > greatest) {
    refuse_depth(needed, greatest);
  }
  const int most = std::min(asked, greatest);
  if (!options.per_depth) return {{options.min_depth, most, options.count}};
  if (most - options.min_depth > max_table_depth) {
    throw InputError(Message{"nobody knows how deep this puzzle goes",
                             "give a range of at most 256 depths, such as 1..60"});
  }
  std::vector<DepthSpan> spans;
  for (int more = 0; more <= most - options.min_depth; ++more) {
    spans.push_back({options.min_depth + more, options.min_depth + more, options.count});
  }
  return spans;
}

std::vector<RatedBoard> sample(const Census& census, const SampleOptions& options, Job& job) {
  if (options.along_paths) {
    const Numbering& numbering = census.numbering();
    return sample_along_paths(numbering.goal(), numbering.rules(), Tablebase(), options, job);
  }
  const std::vector<std::uint64_t>& counts = census.distribution().counts;
  const std::vector<DepthSpan> spans = spans_of(options, census.distribution().max_depth());
  std::deque<Pool> pools;
  std::vector<Pool*> pool_of(counts.size());  // by depth
  std::uint64_t listed = 0;
  for (const DepthSpan& span : spans) {
    std::fill(&pool_of[span.least], &pool_of[span.most] + 1, &pools.emplace_back(span.count));
    listed += require_enough(census.distribution(), span, options);
  }
  require_listable(listed);

  const Bytes distances = options.one_path ? census.distances(job) : Bytes();
  std::vector<std::vector<Candidate>> found(job.slots());
  const auto find = [&, keys = Random(options.seed).branch(1)](const Run& run) {
    // A bar of 0 for the other depths spares a branch that could not be predicted.
    std::array<std::uint64_t, max_table_depth + 1> bars{};
    for (std::size_t depth = 0; depth < pool_of.size(); ++depth) {
      if (pool_of[depth] != nullptr) bars[depth] = pool_of[depth]->bar();
    }
    found[run.slot].clear();
    for (std::size_t at = 0; at < run.size; ++at) {
      const Rank rank = run.first + at;
      const Candidate state{keys[rank], rank, run.distances[at]};
      if (state.key > bars[state.distance] || pool_of[state.distance] == nullptr) continue;
      if (options.one_path && !has_one_path(census.numbering(), distances, rank)) continue;
      found[run.slot].push_back(state);
    }
  };
  census.scan("sample", Census::Fields::distances, job, find, [&](const Run& run) {
    for (const Candidate& state : found[run.slot]) {
      pool_of[state.distance]->add(state);
    }
  });

  std::vector<RatedBoard> boards;
  for (std::size_t at = 0; at < spans.size(); ++at) {
    const std::span<const Candidate> drawn = pools[at].least();
    require_enough(drawn.size(), spans[at], options);
    for (const Candidate& state : drawn) {
      boards.push_back({census.numbering().board(state.rank), state.distance});
    }
  }
  fill_if_asked(boards, census.numbering().rules(), options);
  return boards;
}

}  // namespace tilebase
