#include "lookup/solve/beam/shortener.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lookup/os/parallel.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/solve/beam/disorder.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::beam {
namespace {

constinit UseCount passes_running;

constexpr int width_worth_threads = 64;

}  // namespace

Shortener::Shortener(const Board& start, const Board& goal, Rules rules, const Path& path,
                     int threads)
    : start_(as_seen_by(goal, start)),
      goal_(goal),
      rules_(rules),
      threads_(threads_or_cores(threads)),
      path_(simplified(path, rules)) {}

void Shortener::offer(Path path) {
  if (path.size() < path_.size()) path_ = std::move(path);
}

void Shortener::add_counts_to(SearchStats& stats) const {
  stats.expanded += counts_.expanded;
  stats.generated += counts_.generated;
}

// The whole has two ends, and a short path few windows.
int Shortener::beams_at_once() const {
  constexpr int moves_a_beam = 200;
  return std::min(threads_, 2 + static_cast<int>(path_.size()) / moves_a_beam);
}

void Shortener::shorten(Reach reach, int width, int lower_bound, const Deadline& deadline) {
  const std::uint64_t bytes = beams_at_once() * bytes_a_board(goal_.shape(), rules_);
  const BeamRoom room(width, bytes);
  if (room.width() < width) {
    throw SystemError({"a beam of that width needs " + in_units(1.0 * width * bytes) +
                           " of memory, which is more than half of what is free",
                       "give a smaller width, or fewer threads",
                       {},
                       Code::no_room});
  }
  pass(reach, width, lower_bound, deadline);
}

BeamRoom Shortener::room_for(double width) const {
  constexpr double most_bytes = 300e6;  // for one beam
  const std::uint64_t bytes = bytes_a_board(goal_.shape(), rules_);
  return {static_cast<int>(std::min(width, most_bytes / bytes)), beams_at_once() * bytes};
}

void Shortener::widen(Reach reach, int lower_bound, const Deadline& deadline) {
  constexpr int growth = 8;
  constexpr double share_of_time = 0.85;  // a beam that is cut short is mostly wasted
  if (std::exchange(last_reach_, reach) != reach) last_width_ = 0;
  while (std::ssize(path_) > lower_bound && !is_exhausted_ && !deadline.has_passed()) {
    double width = narrowest_beam;
    if (last_width_ > 0) {
      width = last_width_ * share_of_time * deadline.seconds_left() / last_seconds_;
      // Narrow passes only time the machine and give a path to fall back on, so the last gets the
      // most.
      if (width > 3.0 * growth * last_width_) width = growth * last_width_;
    }
    const BeamRoom room = room_for(width);
    if (room.width() <= last_width_) return;
    const double began = seconds_now();
    pass(reach, room.width(), lower_bound, deadline);
    if (deadline.has_passed()) return;
    last_width_ = room.width();
    last_seconds_ = seconds_now() - began;
  }
}

void Shortener::pass(Reach reach, int width, int lower_bound, const Deadline& deadline) {
  // In hundredths of the longest window. Each set's joins are inside the windows of the others.
  constexpr std::array<std::pair<int, int>, 3> spans{{{100, 100}, {100, 43}, {70, 35}}};
  const auto is_done = [&] {
    return std::ssize(path_) <= lower_bound || is_exhausted_ || deadline.has_passed();
  };
  if (reach == Reach::whole && !is_done()) solve_whole(width, deadline);
  for (const auto& [span, last_span] : spans) {
    if (is_done()) return;
    const int longest = std::min(static_cast<int>(path_.size() * 7 / 10),
                                 40 + 4 * static_cast<int>(std::sqrt(width)));
    if (longest >= 4)
      solve_windows(width, longest * span / 100, longest * last_span / 100, deadline);
  }
}

void Shortener::solve_whole(int width, const Deadline& deadline) {
  const Window whole{start_, goal_, path_};
  std::vector<Outcome> outcomes = solve_both_ways({&whole, 1}, width, deadline);
  for (const bool is_back : {false, true}) {
    Outcome& outcome = outcomes[is_back ? 1 : 0];
    is_exhausted_ |= outcome.kept_all;
    Path& path = outcome.path;
    if (!outcome.is_solved) {  // but on a large board, it may have made a good beginning
      if (path.empty() || outcome.met_bound) continue;
      const Board reached = after_path(is_back ? goal_ : start_, path, rules_);
      const Path rest = rotate_into_place(reached, is_back ? start_ : goal_, rules_);
      path.insert(path.end(), rest.begin(), rest.end());
    }
    offer(simplified(is_back ? inverted(path) : path, rules_));
  }
}

// Windows of `span` moves, but for the last and what is left over at the start.
void Shortener::solve_windows(int width, int span, int last_span, const Deadline& deadline) {
  constexpr std::size_t windows_at_once = 64;
  Path path;
  Board board = start_;
  std::span<const Move> rest = path_;
  while (!rest.empty() && !deadline.has_passed()) {
    std::vector<Window> windows;
    while (!rest.empty() && windows.size() < windows_at_once) {
      const int left = static_cast<int>(rest.size());
      const int moves = left <= last_span ? left : (left - last_span - 1) % span + 1;
      windows.push_back(
          window_along(board, rest.first(moves), moves == left && goal_.blank_is_free()));
      rest = rest.subspan(moves);
    }
    const std::vector<Outcome> outcomes = solve_both_ways(windows, width, deadline);
    for (std::size_t at = 0; at < windows.size(); ++at) {
      const Outcome& forth = outcomes[2 * at];
      const Outcome& back = outcomes[2 * at + 1];
      const Path undone = inverted(back.path);
      std::span<const Move> best = forth.is_solved ? forth.path : windows[at].moves;
      if (back.is_solved && undone.size() < best.size()) best = undone;
      path.insert(path.end(), best.begin(), best.end());
    }
  }
  path.insert(path.end(), rest.begin(), rest.end());
  path_ = simplified(path, rules_);
}

// For each window, the outcome from its start and then that from its goal.
std::vector<Outcome> Shortener::solve_both_ways(std::span<const Window> windows, int width,
                                                const Deadline& deadline) {
  // Passes that run at once, as those of a batch do, divide the threads among them.
  const UseCount::Use running(passes_running);
  const int threads = std::clamp<int>(threads_ / (running.by_others() + 1), 1, beams_at_once());
  const bool is_slight = width < width_worth_threads && path_.size() < 1000;
  std::vector<Outcome> outcomes(2 * windows.size());
  parallel_for(outcomes.size(), is_slight ? 1 : threads, [&](std::size_t at) {
    const auto& [start, goal, moves] = windows[at / 2];
    const bool is_back = at % 2 == 1;
    if ((is_back && goal.blank_is_free()) || !Disorder::can_measure(goal) || deadline.has_passed())
      return;
    outcomes[at] = search(is_back ? goal : start, is_back ? start : goal, rules_, width,
                          static_cast<int>(moves.size()) - 1, deadline);
  });
  for (const Outcome& outcome : outcomes) {
    counts_.expanded += outcome.counts.expanded;
    counts_.generated += outcome.counts.generated;
  }
  return outcomes;
}

}  // namespace tilebase::beam
