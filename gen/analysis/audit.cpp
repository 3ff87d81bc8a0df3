#include "tilebase/gen/audit.hpp"

#include <algorithm>
#include <cmath>

#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/puzzle/heuristic.hpp"
#include "lookup/solve/pattern_estimator.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// While states are being added, the means hold sums.
constexpr AuditFigures no_states{.min_value = INFINITY, .max_value = -INFINITY};

void add(const AuditFigures& more, AuditFigures& sum) {
  sum.states += more.states;
  sum.exact += more.exact;
  sum.overestimated += more.overestimated;
  sum.edges += more.edges;
  sum.inconsistent += more.inconsistent;
  sum.min_value = std::min(sum.min_value, more.min_value);
  sum.max_value = std::max(sum.max_value, more.max_value);
  sum.mean_value += more.mean_value;
  sum.mean_absolute_error += more.mean_absolute_error;
}

AuditFigures with_means(AuditFigures sum, double mean_distance) {
  sum.mean_value /= static_cast<double>(sum.states);
  sum.mean_absolute_error /= static_cast<double>(sum.states);
  sum.mean_error = mean_distance - sum.mean_value;
  return sum;
}

struct Fault {
  int distance;
  Rank rank;
};

// Faults must come in the order of their ranks.
void keep_if_shallow(Fault fault, std::vector<Fault>& kept) {
  if (kept.size() == max_counterexamples) {
    if (fault.distance >= kept.back().distance) return;
    kept.pop_back();
  }
  const auto is_deeper = [&](const Fault& other) { return other.distance > fault.distance; };
  kept.insert(std::find_if(kept.begin(), kept.end(), is_deeper), fault);
}

struct Findings {
  std::vector<AuditFigures> by_depth;
  std::vector<Fault> overestimates{};
  std::vector<Fault> inconsistencies{};  // the states that such a move leaves

  void append(const Findings& later) {
    for (std::size_t depth = 0; depth < by_depth.size(); ++depth) {
      add(later.by_depth[depth], by_depth[depth]);
    }
    for (const Fault fault : later.overestimates) keep_if_shallow(fault, overestimates);
    for (const Fault fault : later.inconsistencies) keep_if_shallow(fault, inconsistencies);
  }
};

bool falls_too_far(double value, double next) { return value - next > 1 + audit_tolerance; }

template <class Value>
void examine(const Numbering& numbering, const Run& run, std::span<const Value> values,
             Findings& findings) {
  numbering.neighbours(run.first, run.size, [&](std::size_t at, std::span<const Rank> moves) {
    const Fault here{run.distances[at], run.first + at};
    const double value = values[here.rank];
    const double error = here.distance - value;
    std::uint64_t falls = 0;
    for (const Rank next : moves) falls += falls_too_far(value, values[next]) ? 1 : 0;
    const bool exact = std::abs(error) <= audit_tolerance;
    const bool over = error < -audit_tolerance;
    add({1, exact, over, moves.size(), falls, value, value, value, error, std::abs(error)},
        findings.by_depth[here.distance]);
    if (over) keep_if_shallow(here, findings.overestimates);
    if (falls != 0) keep_if_shallow(here, findings.inconsistencies);
  });
}

template <class Value>
Audit audit_values(const Census& census, std::span<const Value> values, Job& job) {
  const Numbering& numbering = census.numbering();
  const Findings none{std::vector(census.distribution().counts.size(), no_states)};
  std::vector<Findings> parts(job.slots());
  Findings all = none;
  census.scan(
      "audit", Census::Fields::distances, job,
      [&](const Run& run) { examine(numbering, run, values, parts[run.slot] = none); },
      [&](const Run& run) { all.append(parts[run.slot]); });

  Audit result{no_states, {}, {}, {}};
  for (const AuditFigures& sum : all.by_depth) {
    result.by_depth.push_back(with_means(sum, static_cast<double>(result.by_depth.size())));
    add(sum, result.overall);
  }
  result.overall = with_means(result.overall, census.distribution().mean());
  for (const Fault fault : all.overestimates) {
    const double value = values[fault.rank];
    result.overestimates.push_back({numbering.board(fault.rank), fault.distance, value});
  }
  for (const Fault fault : all.inconsistencies) {
    const Board board = numbering.board(fault.rank);
    const double value = values[fault.rank];
    for (const Move move : legal_moves(board, board.blank(), numbering.rules())) {
      const double next = values[numbering.rank(board.after(move)).value()];
      if (falls_too_far(value, next) && result.inconsistencies.size() < max_counterexamples) {
        result.inconsistencies.push_back({board, fault.distance, value, move, next});
      }
    }
  }
  return result;
}

void require_finite(double value, const Numbering& numbering, Rank rank) {
  if (std::isfinite(value)) return;
  throw InputError(
      {"the value for " + to_string(numbering.board(rank)) + " is " + std::to_string(value),
       "give a finite number for every board"});
}

// What one row or column adds to an estimate, for all that it can hold. That is several times as
// fast as measuring each board.
struct LineSteps {
  LineSteps(const Estimator& estimator, Shape shape, bool of_row, int line)
      : first(of_row ? shape.cell_at(line, 0) : line),
        stride(of_row ? 1 : shape.cols),
        end(first + stride * (of_row ? shape.cols : shape.rows)),
        base(shape.cells()) {
    std::vector<Tile> tiles(base);
    for (int turned = first; turned >= first;) {  // as an odometer, the last cell fastest
      Estimator::Steps sum;
      for (int cell = first; of_row && cell < end; ++cell) {
        if (!estimator.counts(tiles[cell])) continue;
        sum.across += estimator.steps_of(tiles[cell], cell).across;
        sum.down += estimator.steps_of(tiles[cell], cell).down;
      }
      if (estimator.counts_conflicts())
        (of_row ? sum.down : sum.across) += estimator.detours(tiles, of_row, line);
      by_tiles.push_back(sum.across | sum.down << 8);
      for (turned = end - stride; turned >= first && ++tiles[turned] == base; turned -= stride)
        tiles[turned] = 0;
    }
  }

  int operator()(const std::uint8_t* tiles) const {
    int code = 0;
    for (int cell = first; cell < end; cell += stride) code = code * base + tiles[cell];
    return by_tiles[code];
  }

  int first, stride, end, base;
  std::vector<std::uint16_t> by_tiles;  // the steps across in the low byte, and down in the high
};

BatchHeuristic one_by_one(const Numbering& numbering,
                          const std::function<double(const Board&)>& heuristic) {
  return [&numbering, heuristic](ByteView tiles, std::span<double> values) {
    const std::size_t cells = numbering.shape().cells();
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] = heuristic(numbering.board_of(tiles.subspan(at * cells, cells)));
  };
}

// On all threads.
Audit audit_each(const Census& census, const HeuristicFunction& heuristic, Job& job) {
  const Numbering& numbering = census.numbering();
  const auto estimate = one_by_one(numbering, heuristic);
  std::vector<double> values = room_for_values(numbering.states());
  values.resize(numbering.states());
  numbering.scan("values", job, [&](const Run& run) {
    estimate(numbering.tiles(run.first, run.size), std::span(values).subspan(run.first, run.size));
  });
  return audit_values<double>(census, values, job);
}

Audit audit_by_lines(const Census& census, const Estimator& estimator, Job& job) {
  const Numbering& numbering = census.numbering();
  const Shape shape = numbering.shape();
  std::vector<LineSteps> lines;
  lines.reserve(shape.rows + shape.cols);
  for (int row = 0; row < shape.rows; ++row) lines.emplace_back(estimator, shape, true, row);
  for (int col = 0; col < shape.cols && estimator.counts_conflicts(); ++col)
    lines.emplace_back(estimator, shape, false, col);
  Bytes values(numbering.states());
  numbering.scan("values", job, [&](const Run& run) {
    const Bytes tiles = numbering.tiles(run.first, run.size);
    for (std::size_t at = 0; at < run.size; ++at) {
      int steps = 0;
      for (const LineSteps& line : lines) steps += line(&tiles[at * shape.cells()]);
      values[run.first + at] = estimator.moves({steps & 255, steps >> 8});
    }
  });
  return audit_values(census, ByteView(values), job);
}

}  // namespace

Audit audit(const Census& census, Heuristic heuristic, Job& job) {
  const Board& goal = census.numbering().goal();
  const Rules rules = census.numbering().rules();
  visiting_limit.require("an audit", goal, rules);
  if (heuristic == Heuristic::patterns)
    return audit(census, Solver(goal, Catalog(), {rules}), heuristic, job);
  const Estimator estimator(goal, rules, heuristic);
  const auto value = [&](const Board& board) { return estimator.value(board); };
  Audit result = is_sum_of_steps(heuristic) && goal.is_ordinary()
                     ? audit_by_lines(census, estimator, job)
                     : audit_each(census, value, job);
  result.heuristic = name_of(heuristic);
  return result;
}

Audit audit(const Census& census, const Solver& solver, Heuristic heuristic, Job& job) {
  const Numbering& numbering = census.numbering();
  if (solver.goal() != numbering.goal() || solver.options().rules != numbering.rules())
    throw InputError(
        Message{"the solver is for another goal or other rules", "give one for this puzzle"});
  if (heuristic != Heuristic::patterns) return audit(census, heuristic, job);
  visiting_limit.require("an audit", numbering.goal(), numbering.rules());
  const PatternEstimator patterns(solver);
  Audit result = audit_each(census, std::cref(patterns), job);
  result.heuristic = patterns.name();
  return result;
}

Audit audit(const Board& goal, Rules rules, const Catalog& catalog, Heuristic heuristic, Job& job) {
  visiting_limit.require("an audit", goal, rules);
  const Solver solver(goal, catalog,
                      {.rules = rules, .threads = job.threads(), .stop = job.options().stop});
  return audit(Census(goal, rules, catalog, job), solver, heuristic, job);
}

Audit audit(const Census& census, std::span<const double> values, Job& job) {
  const Numbering& numbering = census.numbering();
  if (values.size() != numbering.states()) {
    throw InputError({"there are " + with_commas(numbering.states()) + " states and " +
                          counted(values.size(), "value"),
                      "give one for each state"});
  }
  for (Rank rank = 0; rank < values.size(); ++rank) require_finite(values[rank], numbering, rank);
  return audit_values(census, values, job);
}

std::vector<double> values_of(const Numbering& numbering, const BatchHeuristic& heuristic, Job& job,
                              std::size_t at_once) {
  if (at_once == 0) throw InputError("a heuristic needs at least one board at once");
  std::vector<double> values = room_for_values(numbering.states());
  for (Rank first = 0; first < numbering.states(); first = values.size()) {
    job.poll();
    values.resize(first + std::min<Rank>(at_once, numbering.states() - first));
    heuristic(numbering.tiles(first, values.size() - first), std::span(values).subspan(first));
    for (Rank rank = first; rank < values.size(); ++rank)
      require_finite(values[rank], numbering, rank);
    job.report("values", values.size(), numbering.states());
  }
  return values;
}

Audit audit(const Census& census, const std::function<double(const Board&)>& heuristic, Job& job) {
  const Numbering& numbering = census.numbering();
  return audit_values<double>(
      census, values_of(numbering, one_by_one(numbering, std::cref(heuristic)), job), job);
}

}  // namespace tilebase
