// Paths to the goal: the best one, a shorter one, and all of them.
#include "lookup.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

py::dict with_stats(py::dict fields, const Solution& solution, bool are_wanted) {
  if (are_wanted) fields["stats"] = fields_of(solution.stats);
  return fields;
}

py::object found_fields(const Lookup& lookup, const Board& start, const Board& goal,
                        const std::optional<Solution>& solution, bool has_stats) {
  if (!solution) return py::none();
  return with_stats(fields_of(lookup, start, goal, *solution), *solution, has_stats);
}

py::object solve_one(const Lookup& lookup, const Board& start, bool has_stats) {
  const auto solution = lookup.ask([&](const Solver& solver) { return solver.solve(start); });
  return found_fields(lookup, start, lookup.goal, solution, has_stats);
}

py::list solve_each(const Lookup& lookup, const Rows& boards, bool has_stats, py::handle show) {
  // A notation that these boards cannot have is refused now, and not after all the searches.
  if (boards.size() > 0) to_string(boards[0], {}, lookup.options.rules, lookup.notation);
  std::vector<std::optional<Solution>> solutions(boards.size());
  lookup.ask_each(boards, show, [&](const Solver& solver, const Board& start, auto row) {
    solutions[row] = solver.solve(start);
  });
  py::list all;
  for (std::size_t row = 0; row < boards.size(); ++row) {
    const Board start = boards[row];
    all.append(found_fields(lookup, start, boards.goal_of(start),
                            std::exchange(solutions[row], std::nullopt), has_stats));
  }
  return all;
}

py::dict improve_path(const Lookup& lookup, const Board& start, const std::string& text,
                      bool has_stats) {
  const Rules rules = lookup.options.rules;
  const Path known = parse_path(text, start, rules, lookup.notation.convention);
  const Improvement best =
      lookup.ask([&](const Solver& solver) { return solver.improve(start, known); });
  py::list replaced;
  Board board = start;
  int made = 0;
  for (const auto& [first, last, moves] : best.replaced) {
    while (made < first - 1) board.apply(known[made++]);
    replaced.append(
        py::make_tuple(first, last, moves.size(), to_string(board, moves, rules, lookup.notation)));
  }
  py::dict fields = with_stats(fields_of(lookup, start, lookup.goal, best), best, has_stats);
  fields["replaced"] = replaced;
  return fields;
}

std::uint64_t count_all(const Lookup& lookup, const Board& start, int within) {
  return lookup.ask_at_length(
      [&](const Solver& solver) { return count_paths(solver, start, within); });
}

std::vector<std::string> list_all(const Lookup& lookup, const Board& start, int within,
                                  std::size_t most) {
  struct Enough : std::exception {};
  return lookup.ask_at_length([&](const Solver& solver) {
    std::vector<std::string> texts;
    try {
      for_each_path(solver, start, within, [&](const Path& path) {
        texts.push_back(to_string(start, path, lookup.options.rules, lookup.notation));
        if (texts.size() == most) throw Enough();
      });
    } catch (const Enough&) {  // NOLINT(bugprone-empty-catch): it only ends the walk
    }
    return texts;
  });
}

}  // namespace

py::dict fields_of(const Lookup& lookup, const Board& start, const Board& goal,
                   const Solution& solution) {
  const Rules rules = lookup.options.rules;
  std::string slides;  // two signed bytes a move
  for (const Move move : solution.path) {
    slides += static_cast<char>(cell_step(start.shape(), move.direction));
    slides += static_cast<char>(move.length);
  }
  return py::dict("start"_a = tuple_of(start),
                  "moves"_a = to_string(start, solution.path, rules, lookup.notation),
                  "length"_a = solution.length(), "optimal"_a = solution.is_optimal(),
                  "lower_bound"_a = solution.lower_bound, "_slides"_a = py::bytes(slides),
                  "may_be_out_of_order"_a = solution.may_be_out_of_order,
                  "_terms"_a = py::make_tuple(goal_to_string(goal), name_of(rules),
                                              name_of_convention(lookup.notation.convention)));
}

py::dict fields_of(const SearchStats& stats) {
  py::list iterations;
  for (const Iteration& round : stats.iterations)
    iterations.append(py::make_tuple(round.bound, round.expanded, round.generated));
  return py::dict("expanded"_a = stats.expanded, "generated"_a = stats.generated,
                  "seconds"_a = stats.seconds, "estimate"_a = stats.estimate,
                  "heuristic"_a = stats.heuristic.empty() ? Name() : stats.heuristic,
                  "iterations"_a = iterations);
}

void bind_solutions(py::class_<Lookup>& lookup) {
  lookup.def("solve", solve_one)
      .def("solve_each", solve_each)
      .def("improve", improve_path)
      .def("count_paths", count_all)
      .def("all_paths", list_all);
}

}  // namespace tilebase::python
