// Distances, best moves and heuristics.
#include "lookup.hpp"

namespace tilebase::python {
namespace {

Lookup lookup_of(const Tablebase& tablebase, const Target& target, const Name& order,
                 const std::string& moves, std::optional<double> limit, int threads,
                 std::optional<int> width, const Name& patterns) {
  return {tablebase,
          target.goal,
          {.rules = target.rules,
           .order = order ? parse_order(*order) : default_order,
           .time_limit = limit,
           .threads = threads,
           .width = width,
           .patterns = patterns,
           .needs_first_path = order.has_value()},
          {choice_of<Convention>("moves", moves, convention_names)}};
}

std::optional<int> distance_of(const Lookup& lookup, const Board& start) {
  return lookup.ask([&](const Solver& solver) { return solver.distance(start); });
}

py::list fill_distances(const Lookup& lookup, const Rows& boards, const py::buffer& out,
                        py::handle show) {
  const py::buffer_info array = out.request(true);
  const auto all = items_of<int>(array, boards.size());
  return lookup.ask_each(boards, show, [&](const Solver& solver, const Board& start, auto row) {
    all[row] = out_of_reach_mark;
    all[row] = solver.distance(start).value_or(unsolvable_mark);
  });
}

std::vector<std::string> best_moves_of(const Lookup& lookup, const Board& start) {
  return names_of(lookup.ask([&](const Solver& solver) { return solver.best_moves(start); }), start,
                  lookup.options.rules, lookup.notation);
}

py::list fill_best_masks(const Lookup& lookup, const Rows& boards, const py::buffer& out,
                         py::handle show) {
  const std::vector<Move> columns =
      columns_of(boards.shape(), lookup.options.rules, lookup.notation.convention);
  const py::buffer_info array = out.request(true);
  const auto mask = items_of<bool>(array, boards.size() * columns.size());
  return lookup.ask_each(boards, show, [&](const Solver& solver, const Board& start, auto row) {
    mark(solver.best_moves(start), columns, row, mask);
  });
}

// Only pattern databases need a solver, and they may have to be made.
HeuristicFunction function_of(const Lookup& lookup, const Board& goal, Heuristic heuristic,
                              Stop stop) {
  if (heuristic != Heuristic::patterns) return heuristic_for(goal, lookup.options.rules, heuristic);
  return heuristic_for(lookup.tablebase.solver(goal, lookup.stopped_by(stop)), heuristic);
}

double value_of(const Lookup& lookup, const Board& start, const std::string& name) {
  const Heuristic heuristic = heuristic_named(name, lookup.options.patterns);
  const auto value = [&](Stop stop) {
    return function_of(lookup, lookup.goal, heuristic, stop)(start);
  };
  return heuristic == Heuristic::patterns ? interruptibly(value) : value(false);
}

void fill_values(const Lookup& lookup, const Rows& boards, const std::string& name,
                 const py::buffer& out) {
  const Heuristic heuristic = heuristic_named(name, lookup.options.patterns);
  const py::buffer_info array = out.request(true);
  const auto all = items_of<double>(array, boards.size());
  if (all.empty()) return;
  const Board first = boards.goal_of(boards[0]);
  run_interruptibly([&](Stop stop) {
    const HeuristicFunction usual = function_of(lookup, first, heuristic, stop);
    for_rows(all.size(), lookup.options.threads, stop, [&](std::size_t row) {
      const Board start = boards[row];
      const bool is_usual =
          (!start.has_walls() && !first.has_walls()) || boards.goal_of(start) == first;
      all[row] = is_usual ? usual(start)
                          : function_of(lookup, boards.goal_of(start), heuristic, stop)(start);
    });
  });
}

}  // namespace

py::list Lookup::ask_each(const Rows& boards, py::handle show,
                          const Tablebase::Question& question) const {
  Meter meter(show);
  const auto report = [&](std::size_t done) {
    meter.set(std::to_string(done) + " of " + std::to_string(boards.size()) + " boards",
              static_cast<double>(done) / static_cast<double>(boards.size()));
  };
  const Starts starts{boards.size(), [&](std::size_t row) { return boards[row]; }, report};
  const auto work = [&](Stop stop) {
    return tablebase.ask_each(boards.goal(), stopped_by(stop), starts, question);
  };
  py::list missing;
  for (const Unanswered& one : interruptibly(work, &meter))
    missing.append(py::make_tuple(one.index, one.lower_bound, one.upper_bound));
  return missing;
}

void bind_lookup(py::module_& module) {
  py::class_<Lookup> lookup(module, "Lookup");
  lookup.def(py::init(&lookup_of), py::keep_alive<1, 2>())
      .def("distance", distance_of)
      .def("distances", fill_distances)
      .def("best_moves", best_moves_of)
      .def("best_masks", fill_best_masks)
      .def("value", value_of)
      .def("values", fill_values);
  bind_solutions(lookup);
  bind_grades(lookup);
  bind_searches(lookup);
}

}  // namespace tilebase::python
