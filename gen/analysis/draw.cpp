// Samples and estimates of a puzzle that is too large to visit: draw uniformly from a larger set,
// and reject. That set is the smaller of two.
//
// - All boards. A board stays if its distance is one that is wanted.
// - The walks of the wanted lengths from the goal. A walk stays if the way back along it is the
//   first optimal path. Every board has exactly one of those, so none is favoured.
//
// Draws have numbers, and are taken in that order. So neither the threads nor the count change
// them.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "gen/analysis/prover.hpp"
#include "gen/analysis/sample.hpp"
#include "gen/analysis/walks.hpp"
#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"

namespace tilebase {
namespace {

constexpr const char* sample_advice = "ask for fewer boards or for other depths";

// Up to so many walks are each tried only once, which shows when there are no more boards.
constexpr BigCount most_enumerated = BigCount{1} << 28;

// So many draws take as long as a visit to every state, where that is allowed.
constexpr double draws_worth_a_census = 300'000;

// The distinct boards so far from one span.
class Haul {
 public:
  Haul(DepthSpan span, std::uint64_t count) : span_(span), count_(count) {}

  std::uint64_t count() const { return count_; }
  DepthSpan span() const { return span_; }
  std::vector<RatedBoard>& boards() { return boards_; }

  void add(RatedBoard&& rated) {
    const std::span<const Tile> tiles = rated.board.tiles();  // which a move leaves in place
    const std::string_view key(reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes());
    if (boards_.size() < count_ && known_.insert(key).second) boards_.push_back(std::move(rated));
  }

  // The draws that it probably needs yet. With no board so far, that rests on `guess_share`.
  double needs(std::uint64_t drawn, const std::function<double()>& guess_share) const {
    const auto found = static_cast<double>(boards_.size());
    const double each =
        std::max(static_cast<double>(drawn) / (found + 1), boards_.empty() ? 1 / guess_share() : 1);
    return boards_.size() == count_ ? 0 : (static_cast<double>(count_) - found) * each;
  }

 private:
  DepthSpan span_;
  std::uint64_t count_;
  std::vector<RatedBoard> boards_;
  std::unordered_set<std::string_view> known_;
};

// About the share of all boards in a span, from the distances of a few. The deep tail is thinner
// than a normal curve's: the stretch fits the published counts of 4x4 down to depth 77.
double guess_share(const Distribution& seen, DepthSpan span) {
  const auto beyond = [&](double depth) {
    const double z = (depth - seen.mean()) / std::max(1.0, seen.deviation());
    return std::erfc((z > 0 ? z * (1 + z * z / 75) : z) / std::sqrt(2)) / 2;
  };
  return beyond(span.least - 0.5) - beyond(span.most + 0.5);
}

double share_in(const Distribution& depths, DepthSpan span) {
  double share = 0;
  for (int depth = span.least; depth <= std::min(span.most, depths.max_depth()); ++depth) {
    share += depths.share(depth);
  }
  return share;
}

void tally(int distance, Distribution& seen) {
  seen.counts.resize(std::max<std::size_t>(seen.counts.size(), distance + 1));
  ++seen.counts[distance];
}

struct Drawing {
  bool has_paths_wanted(const Solver& solver, const Board& board) const {
    return !options.one_path || count_optimal_paths(solver, board) == 1;
  }

  std::optional<RatedBoard> end_of(const Solver& solver, const Walk& walk) const {
    RatedBoard end{after_path(walk.start, walk.path, rules), static_cast<int>(walk.path.size())};
    const bool stays = solver.path_within(end.board, end.distance) == inverted(walk.path) &&
                       has_paths_wanted(solver, end.board);
    return stays ? std::optional(std::move(end)) : std::nullopt;
  }

  // Walks stray faster as they grow, so this is about the cube of the share at half the length.
  double guess_share_of_walks(int length) {
    constexpr std::size_t tries = 64;
    const BigCount count = walks.count(length / 2, length / 2).value();
    std::atomic<int> stayed = 0;
    prover.for_each(tries, [&](const Solver& solver, std::size_t at) {
      if (end_of(solver, walks.walk(length / 2, Random(at).below(count)))) ++stayed;
    });
    return std::pow((stayed + 1.0) / (tries + 1), 3);
  }

  void draw_walks(Haul& haul, BigCount count) {
    const int least = haul.span().least;
    Random random = Random(options.seed).branch(2).branch(least);
    std::vector<bool> tried(count <= most_enumerated ? static_cast<std::size_t>(count) : 0);
    std::uint64_t drawn = 0;
    std::optional<double> share;
    prover.play(sample_advice, [&](std::size_t draws) {
      std::vector<BigCount> numbers;
      while (numbers.size() < draws && (tried.empty() || drawn < count)) {
        const BigCount number = random.below(count);
        if (!tried.empty() && tried[number]) continue;
        if (!tried.empty()) tried[number] = true;
        numbers.push_back(number);
        ++drawn;
      }
      std::vector<std::optional<RatedBoard>> ends(numbers.size());
      prover.for_each(ends.size(), [&](const Solver& solver, std::size_t at) {
        ends[at] = end_of(solver, walks.walk(least, numbers[at]));
      });
      for (std::optional<RatedBoard>& end : ends) {
        if (end) haul.add(std::move(*end));
      }
      const double needed = haul.needs(
          drawn, [&] { return *(share = share ? *share : guess_share_of_walks(least)); });
      return tried.empty() ? needed : std::min(needed, static_cast<double>(count - drawn));
    });
  }

  // The hauls' spans follow one another.
  void draw_boards(std::span<Haul> hauls, bool with_distances) {
    const DepthSpan all{hauls.front().span().least, hauls.back().span().most};
    const Random random = Random(options.seed).branch(1);
    std::uint64_t drawn = 0;
    Distribution seen;  // of the boards that were not too deep
    prover.play(sample_advice, [&](std::size_t draws) {
      std::vector<std::optional<RatedBoard>> found(draws);
      std::vector<int> distances(draws, unknown_distance);
      prover.for_each(draws, [&](const Solver& solver, std::size_t at) {
        Board board = random_board(goal, rules, random.branch(drawn + at));
        if (with_distances) {
          const std::optional<Path> path = solver.path_within(board, all.most);
          if (path) distances[at] = static_cast<int>(path->size());
          if (distances[at] < all.least || !has_paths_wanted(solver, board)) return;
        }
        found[at] = {std::move(board), distances[at]};
      });
      drawn += draws;
      for (std::size_t at = 0; at < draws; ++at) {
        if (distances[at] != unknown_distance) tally(distances[at], seen);
        if (found[at])
          hauls[hauls.size() == 1 ? 0 : distances[at] - all.least].add(std::move(*found[at]));
      }
      const bool shows_the_tail = drawn >= 30 && seen.states() >= drawn - drawn / 50;
      double needed = 0;
      for (const Haul& haul : hauls) {
        needed = std::max(needed, haul.needs(drawn, [&] {
          if (known.states() > 0) return share_in(known, haul.span());
          return shows_the_tail && haul.span().least > seen.mean() ? guess_share(seen, haul.span())
                                                                   : 1;
        }));
      }
      return needed;
    });
  }

  const Board& goal;
  Rules rules;
  const SampleOptions& options;
  const Distribution& known;  // from a whole table, or empty
  Walks walks;
  Prover& prover;
};

}  // namespace

std::vector<RatedBoard> sample_by_drawing(const Board& goal, Rules rules,
                                          const Tablebase& tablebase, const SampleOptions& options,
                                          Job& job) {
  Prover prover(goal, rules, tablebase, options.time_limit, job);
  const bool is_any_depth = options.min_depth == 0 && !options.max_depth && !options.per_depth;
  // A whole table says how many boards there are, so none is sought in vain.
  if (!is_any_depth && !goal.is_ordinary()) prover.make_tables();
  const auto table = tablebase.catalog().find(puzzle_for(goal, rules));
  const Distribution known{table ? table->header().counts : std::vector<std::uint64_t>()};
  std::vector<Haul> hauls;
  for (const DepthSpan span : spans_of(options, table ? known.max_depth() : any_depth)) {
    // The span is as it was asked for, since that chooses the way to draw.
    const int asked = options.per_depth ? span.most : options.max_depth.value_or(any_depth);
    hauls.emplace_back(DepthSpan{span.least, asked},
                       table ? require_enough(known, span, options) : options.count);
  }
  const int most = hauls.back().span().most;
  Drawing drawing{goal, rules, options, known, {goal, rules, most == any_depth ? 0 : most}, prover};
  const auto walks_for = [&](const Haul& haul) {
    return drawing.walks.count(haul.span().least, haul.span().most);
  };
  std::uint64_t listed = 0;
  for (const Haul& haul : hauls) {
    listed += std::min<BigCount>(walks_for(haul).value_or(haul.count()),
                                 std::min(haul.count(), UINT64_MAX / 65536));
  }
  require_listable(listed);
  require_memory(listed * (goal.tiles().size_bytes() + 128), {"the boards need", "ask for fewer"});

  // The deepest go first, since they are the likeliest to be refused.
  const auto deep = std::find_if_not(hauls.begin(), hauls.end(), walks_for);
  if (deep != hauls.end() && !is_any_depth && !options.one_path && visiting_limit.allows(goal)) {
    const double share =
        share_in(distribution_of(goal, rules, tablebase.catalog(), job), hauls.back().span());
    if (share * draws_worth_a_census < 1) {
      return sample(Census(goal, rules, tablebase.catalog(), job), options, job);
    }
  }
  if (is_any_depth && !options.one_path) {
    drawing.draw_boards(
        hauls, options.with_distances && counting_limit.allows(goal) && prover.make_tables());
  } else if (deep != hauls.end()) {
    prover.prepare_for_random_boards();
    drawing.draw_boards(std::span(hauls).subspan(deep - hauls.begin()), true);
  }
  for (auto haul = std::reverse_iterator(deep); haul != hauls.rend(); ++haul)
    drawing.draw_walks(*haul, *walks_for(*haul));
  std::vector<RatedBoard> boards;
  for (Haul& haul : hauls) {
    require_enough(haul.boards().size(), haul.span(), options);
    std::ranges::move(haul.boards(), std::back_inserter(boards));
  }
  fill_if_asked(boards, rules, options);
  return boards;
}

// A full table gives a census at any size, and with it the boards that release 0.1 drew.
std::vector<RatedBoard> sample(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const SampleOptions& options, Job& job) {
  if (options.fill && std::ranges::count(goal.tiles(), any_tile) == 0) {
    throw InputError("the goal names every tile, so there is none to fill; ask for no filling");
  }
  const auto has_full_table = [&] {
    const auto table = tablebase.catalog().find(puzzle_for(goal, rules));
    return table && table->header().encoding == Encoding::full;
  };
  if (picking_limit.allows(goal) || (goal.is_ordinary() && has_full_table())) {
    return sample(Census(goal, rules, tablebase.catalog(), job), options, job);
  }
  return sample_by_drawing(goal, rules, tablebase, options, job);
}

Estimate estimate_distribution(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const EstimateOptions& options, Job& job) {
  if (options.count < 2) throw InputError("an estimate needs 2 boards or more");
  Prover prover(goal, rules, tablebase, options.time_limit, job);
  prover.prepare_for_random_boards();
  const Random random = Random(options.seed).branch(1);
  Distribution seen;
  prover.play("ask for fewer boards", [&](std::size_t draws) {
    const std::uint64_t drawn = seen.states();
    std::vector<int> distances(std::min<std::uint64_t>(draws, options.count - drawn));
    prover.for_each(distances.size(), [&](const Solver& solver, std::size_t at) {
      distances[at] = solver.distance(random_board(goal, rules, random.branch(drawn + at))).value();
    });
    for (const int distance : distances) tally(distance, seen);
    return static_cast<double>(options.count - seen.states());
  });
  return {seen, count_states(goal, rules)};
}

}  // namespace tilebase
