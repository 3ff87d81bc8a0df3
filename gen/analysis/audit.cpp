#include "tilebase/gen/audit.hpp"

#include <algorithm>
#include <cmath>

#include "gen/analysis/packed_estimator.hpp"
#include "gen/analysis/packed_states.hpp"
#include "gen/analysis/values.hpp"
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
void examine(const PackedStates& stored, const Census::Run& run, std::span<const Value> values,
             Findings& findings) {
  stored.for_each(run.first, run.size, [&](std::size_t at, PackedBoard board) {
    const Fault here{run.distances[at], run.first + at};
    const double value = values[here.rank];
    const double error = here.distance - value;
    const std::span<const StoredMove> moves = stored.moves(board.blank);
    std::uint64_t falls = 0;
    for (const StoredMove move : moves) {
      falls += falls_too_far(value, values[stored.rank_after(board, move)]) ? 1 : 0;
    }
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
  const PackedStates stored = PackedStates::stored(numbering);
  const Findings none{std::vector(census.distribution().counts.size(), no_states)};
  std::vector<Findings> parts(job.slots());
  Findings all = none;
  census.scan(
      "audit", Census::Fields::distances, job,
      [&](const Census::Run& run) { examine(stored, run, values, parts[run.slot] = none); },
      [&](const Census::Run& run) { all.append(parts[run.slot]); });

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
    for (const Move move : legal_moves(board.shape(), board.blank(), numbering.rules())) {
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

}  // namespace

Audit audit(const Census& census, Heuristic heuristic, Job& job) {
  const Numbering& numbering = census.numbering();
  const PackedEstimator estimate(numbering.goal(), numbering.rules(), heuristic);
  const PackedStates states = PackedStates::own(numbering);
  Bytes values(numbering.states());
  census.scan("values", Census::Fields::none, job, [&](const Census::Run& run) {
    states.for_each(run.first, run.size, [&](std::size_t at, PackedBoard board) {
      values[run.first + at] = static_cast<std::uint8_t>(estimate(board));
    });
  });
  return audit_values(census, ByteView(values), job);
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

Audit audit(const Census& census, const std::function<double(const Board&)>& heuristic, Job& job) {
  const Numbering& numbering = census.numbering();
  const PackedStates states = PackedStates::own(numbering);
  std::vector<double> values = room_for_values(numbering.states());
  while (values.size() < numbering.states()) {
    job.poll();
    const Rank first = values.size();
    states.for_each(first, std::min(block_states, numbering.states() - first),
                    [&](std::size_t at, PackedBoard board) {
                      values.push_back(heuristic(unpack(board, numbering.shape())));
                      require_finite(values.back(), numbering, first + at);
                    });
    job.report("values", values.size(), numbering.states());
  }
  return audit_values<double>(census, values, job);
}

}  // namespace tilebase
