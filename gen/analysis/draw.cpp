// Samples and estimates of a puzzle that is too large to visit: draw uniformly from a larger set,
// and reject. That set is the smaller of two.
//
// - All boards. A board stays if its distance is one that is wanted.
// - The walks of the wanted lengths from the goal. A walk stays if the way back along it is the
//   first optimal path. Every board has exactly one of those, so none is favoured.
//
// Draws have numbers, and are taken in that order. So neither the threads nor the count change
// them. Tables do not either: the goal, the rules and the options alone choose how to draw.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "gen/analysis/random_board.hpp"
#include "gen/analysis/sample.hpp"
#include "gen/analysis/timed_draws.hpp"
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

// The boards that are wanted from one span, and the distinct ones so far.
class Quota {
 public:
  Quota(DepthSpan span, std::uint64_t count) : span_(span), count_(count) {}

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

// The states at each depth, or none. A table's say how many boards there are, so that none is
// sought in vain. Where they also choose between drawing and picking, they are counted if need be.
Distribution known_depths(const Board& goal, Rules rules, const Catalog& catalog,
                          const SampleOptions& options, bool may_pick, Job& job) {
  const auto are_walked = [&](int depth) {
    return Walks(goal, rules, depth).count(is_by_depth(options) ? depth : options.min_depth, depth);
  };
  const std::optional<int> most =
      options.depths.empty() ? options.max_depth : std::ranges::max(options.depths);
  const bool is_needed = may_pick && !(most && are_walked(*most));
  if (!is_needed && !catalog.find(puzzle_for(goal, rules))) return {};
  return distribution_of(goal, rules, catalog, job.options());
}

// Few states may still be past a census: in a ring that is too deep, or among too many walls.
std::optional<Census> census_to_pick_from(const Board& goal, Rules rules, const Catalog& catalog,
                                          Job& job) try {
  if (!picking_limit.allows(goal, rules)) return std::nullopt;
  return Census(goal, rules, catalog, job);
} catch (const InputError& error) {
  if (error.message().code != Code::past_limit) throw;
  return std::nullopt;
}

void require_room_for(std::uint64_t boards, const Board& goal) {
  require_listable(boards);
  require_memory(boards * (goal.tiles().size_bytes() + 128), {"the boards need", "ask for fewer"});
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
    timed.for_each(tries, [&](const Solver& solver, std::size_t at) {
      if (end_of(solver, walks.walk(length / 2, Random(at).below(count)))) ++stayed;
    });
    return std::pow((stayed + 1.0) / (tries + 1), 3);
  }

  void draw_walks(Quota& quota, BigCount count) {
    if (count == 0) return;  // walls can end every walk
    const int least = quota.span().least;
    Random random = Random(options.seed).branch(2).branch(least);
    std::vector<bool> tried(count <= most_enumerated ? static_cast<std::size_t>(count) : 0);
    std::uint64_t drawn = 0;
    std::optional<double> share;
    timed.run(sample_advice, [&](std::size_t draws) {
      std::vector<BigCount> numbers;
      while (numbers.size() < draws && (tried.empty() || drawn < count)) {
        const BigCount number = random.below(count);
        if (!tried.empty() && tried[number]) continue;
        if (!tried.empty()) tried[number] = true;
        numbers.push_back(number);
        ++drawn;
      }
      std::vector<std::optional<RatedBoard>> ends(numbers.size());
      timed.for_each(ends.size(), [&](const Solver& solver, std::size_t at) {
        ends[at] = end_of(solver, walks.walk(least, numbers[at]));
      });
      for (std::optional<RatedBoard>& end : ends) {
        if (end) quota.add(std::move(*end));
      }
      const double needed = quota.needs(
          drawn, [&] { return *(share = share ? *share : guess_share_of_walks(least)); });
      return tried.empty() ? needed : std::min(needed, static_cast<double>(count - drawn));
    });
  }

  // The quotas' spans are in order.
  void draw_boards(std::span<Quota> quotas, bool with_distances) {
    const DepthSpan all{quotas.front().span().least, quotas.back().span().most};
    const Random random = Random(options.seed).branch(1);
    std::uint64_t drawn = 0;
    Distribution seen;  // of the boards that were not too deep
    timed.run(sample_advice, [&](std::size_t draws) {
      std::vector<std::optional<RatedBoard>> found(draws);
      std::vector<int> distances(draws, unknown_distance);
      timed.for_each(draws, [&](const Solver& solver, std::size_t at) {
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
        const auto quota = std::ranges::find_if(
            quotas, [&](const Quota& each) { return distances[at] <= each.span().most; });
        if (found[at] && (!with_distances || distances[at] >= quota->span().least))
          quota->add(std::move(*found[at]));
      }
      const bool shows_the_tail = drawn >= 30 && seen.states() >= drawn - drawn / 50;
      double needed = 0;
      for (const Quota& quota : quotas) {
        needed = std::max(needed, quota.needs(drawn, [&] {
          if (known.states() > 0) return share_in(known, quota.span());
          return shows_the_tail && quota.span().least > seen.mean()
                     ? guess_share(seen, quota.span())
                     : 1;
        }));
      }
      return needed;
    });
  }

  const Board& goal;
  Rules rules;
  const SampleOptions& options;
  const Distribution& known;  // empty if it is not
  Walks walks;
  TimedDraws& timed;
};

}  // namespace

std::vector<RatedBoard> sample_by_drawing(const Board& goal, Rules rules,
                                          const Tablebase& tablebase, const SampleOptions& options,
                                          Job& job) {
  TimedDraws timed(goal, rules, tablebase, options.time_limit, job);
  require_in_order(options);
  if (!is_any_depth(options) && !puzzle_for(goal, rules).is_ordinary()) timed.make_tables();
  const bool may_pick =
      !is_any_depth(options) && !options.one_path && visiting_limit.allows(goal, rules);
  const Distribution known = known_depths(goal, rules, tablebase.catalog(), options, may_pick, job);
  const bool is_known = !known.counts.empty();
  std::vector<Quota> quotas;
  for (const DepthSpan span : spans_of(options, is_known ? known.max_depth() : any_depth)) {
    // The span is as it was asked for, since that chooses the way to draw.
    const int asked = is_by_depth(options) ? span.most : options.max_depth.value_or(any_depth);
    quotas.emplace_back(DepthSpan{span.least, asked, span.count},
                        is_known ? require_enough(known, span, options) : span.count);
  }
  const int most = quotas.back().span().most;
  Drawing drawing{goal, rules, options, known, {goal, rules, most == any_depth ? 0 : most}, timed};
  const auto walks_for = [&](const Quota& quota) {
    return drawing.walks.count(quota.span().least, quota.span().most);
  };
  std::uint64_t listed = 0;
  for (const Quota& quota : quotas) {
    listed += std::min<BigCount>(walks_for(quota).value_or(quota.count()),
                                 std::min(quota.count(), UINT64_MAX / 65536));
  }
  require_room_for(listed, goal);

  // The deepest go first, since they are the likeliest to be refused.
  const auto deep = std::find_if_not(quotas.begin(), quotas.end(), walks_for);
  if (may_pick && deep != quotas.end() &&
      share_in(known, quotas.back().span()) * draws_worth_a_census < 1) {
    return sample(Census(goal, rules, tablebase.catalog(), job), options, job);
  }
  if (is_any_depth(options) && !options.one_path) {
    drawing.draw_boards(quotas, options.with_distances && counting_limit.allows(goal, rules) &&
                                    timed.make_tables());
  } else if (deep != quotas.end()) {
    timed.prepare_for_random_boards();
    drawing.draw_boards(std::span(quotas).subspan(deep - quotas.begin()), true);
  }
  for (auto quota = std::reverse_iterator(deep); quota != quotas.rend(); ++quota)
    drawing.draw_walks(*quota, *walks_for(*quota));
  std::vector<RatedBoard> boards;
  for (Quota& quota : quotas) {
    require_enough(quota.boards().size(), quota.span(), options);
    std::ranges::move(quota.boards(), std::back_inserter(boards));
  }
  fill_if_asked(boards, rules, options);
  return boards;
}

std::vector<RatedBoard> sample_along_paths(const Board& goal, Rules rules,
                                           const Tablebase& tablebase, const SampleOptions& options,
                                           Job& job) {
  if (!is_any_depth(options) || options.one_path) {
    throw InputError(Message{"the boards along paths are of every depth and kind",
                             "ask for no depth, and not for boards with one path"});
  }
  const DepthSpan all{0, any_depth, options.count};
  const auto states = static_cast<std::uint64_t>(std::min(count_states(goal, rules), 1e18));
  require_enough(states, all, options);
  Quota quota(all, std::min(states, options.count));
  require_room_for(quota.count(), goal);
  TimedDraws timed(goal, rules, tablebase, options.time_limit, job);
  timed.prepare_for_random_boards();
  const Random random = Random(options.seed).branch(1);
  std::uint64_t drawn = 0;
  timed.run("ask for fewer boards", [&](std::size_t draws) {
    std::vector<std::optional<Walk>> paths(draws);
    timed.for_each(draws, [&](const Solver& solver, std::size_t at) {
      const Board start = random_board(goal, rules, random.branch(drawn + at));
      paths[at] = {start, solver.path_within(start, any_depth).value()};
    });
    drawn += draws;
    for (std::optional<Walk>& found : paths) {
      auto& [board, path] = found.value();
      int left = static_cast<int>(path.size());
      quota.add({board, left});
      for (const Move move : path) quota.add({board = board.after(move), --left});
    }
    // At least one, since a draw gives many boards.
    const auto missing = static_cast<double>(quota.count() - quota.boards().size());
    return std::ceil(missing * static_cast<double>(drawn) /
                     static_cast<double>(quota.boards().size() + 1));
  });
  fill_if_asked(quota.boards(), rules, options);
  return std::move(quota.boards());
}

std::vector<RatedBoard> sample(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const SampleOptions& options, Job& job) {
  if (options.fill && std::ranges::count(goal.tiles(), any_tile) == 0) {
    throw InputError("the goal names every tile, so there is none to fill; ask for no filling");
  }
  if (options.along_paths) return sample_along_paths(goal, rules, tablebase, options, job);
  const std::optional<Census> census = census_to_pick_from(goal, rules, tablebase.catalog(), job);
  return census ? sample(*census, options, job)
                : sample_by_drawing(goal, rules, tablebase, options, job);
}

Estimate estimate_distribution(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const EstimateOptions& options, Job& job) {
  if (options.count < 2) throw InputError("an estimate needs 2 boards or more");
  TimedDraws timed(goal, rules, tablebase, options.time_limit, job);
  timed.prepare_for_random_boards();
  const Random random = Random(options.seed).branch(1);
  Distribution seen;
  timed.run("ask for fewer boards", [&](std::size_t draws) {
    const std::uint64_t drawn = seen.states();
    std::vector<int> distances(std::min<std::uint64_t>(draws, options.count - drawn));
    timed.for_each(distances.size(), [&](const Solver& solver, std::size_t at) {
      distances[at] = solver.distance(random_board(goal, rules, random.branch(drawn + at))).value();
    });
    for (const int distance : distances) tally(distance, seen);
    return static_cast<double>(options.count - seen.states());
  });
  return {seen, count_states(goal, rules)};
}

}  // namespace tilebase
