// Questions about boards.
#include "rows.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;
using Name = std::optional<std::string>;

// One call's goal and keywords.
class Lookup {
 public:
  Lookup(const Tablebase& tablebase, const Target& target, const Name& order,
         const std::string& moves, std::optional<double> limit, int threads)
      : tablebase_(tablebase),
        goal_(target.goal),
        options_{target.rules, order ? parse_order(*order) : default_order, limit, threads},
        notation_{choice_of<Convention>("moves", moves, convention_names)} {}

  std::optional<int> distance(const Board& start) const {
    return ask([&](const Solver& solver) { return solver.distance(start); });
  }

  void distances(const Rows& boards, const py::buffer& out) const {
    const py::buffer_info array = out.request(true);
    const auto all = items_of<int>(array, boards.size());
    run_interruptibly([&](Stop stop) {
      tablebase_.distances(
          goal_, stopped_by(stop), [&](std::size_t row) { return boards[row]; }, all);
    });
  }

  std::optional<py::dict> solve(const Board& start) const {
    const auto solution = ask([&](const Solver& solver) { return solver.solve(start); });
    return solution ? std::optional(dict_of(start, *solution)) : std::nullopt;
  }

  std::vector<std::string> best(const Board& start) const {
    return names_of(ask([&](const Solver& solver) { return solver.best_moves(start); }), start,
                    options_.rules, notation_);
  }

  void best_masks(const Rows& boards, const py::buffer& out) const {
    const std::vector<Move> columns =
        columns_of(goal_.shape(), options_.rules, notation_.convention);
    const py::buffer_info array = out.request(true);
    const auto mask = items_of<bool>(array, boards.size() * columns.size());
    run_interruptibly([&](Stop stop) {
      tablebase_.for_each(goal_, stopped_by(stop), boards.size(),
                          [&](const Solver& solver, std::size_t row) {
                            mark(solver.best_moves(boards[row]), columns, row, mask);
                          });
    });
  }

  py::dict check(const Board& start, const std::string& answer, bool with_steps) const {
    std::vector<GradedStep> graded;
    const Grade result = ask([&](const Solver& solver) {
      Grade found = grade(solver, start, answer, notation_);
      if (with_steps) graded = grade_steps(solver, start, found);
      return found;
    });
    py::list steps;
    Board board = start;
    for (const GradedStep& step : graded) {
      steps.append(py::make_tuple(to_string(board, {&step.move, 1}, options_.rules, notation_),
                                  object_of(step.tile), step.distance));
      board.apply(step.move);
    }
    const std::string keywords = as_keywords(result.remedy.choices);
    return py::dict(
        "verdict"_a = name_of(result.verdict), "solvable"_a = result.solvable,
        "distance"_a = result.distance, "length"_a = result.length, "step"_a = result.step,
        "excess"_a = result.excess(), "steps"_a = steps,
        "better"_a = result.better.empty() ? std::nullopt : std::optional(result.better),
        "other_convention"_a = result.solves_in_other_convention,
        "explanation"_a = result.explanation + (keywords.empty() ? "" : " (" + keywords + ")"));
  }

  py::dict search(const Board& start, const std::string& method, const Name& heuristic,
                  const Name& goal_test, const Name& tie_break,
                  std::optional<std::uint64_t> node_limit, bool with_tree) const {
    SearchOptions options{.method = choice_of<Method>("method", method, method_names),
                          .heuristic = classroom_heuristic,
                          .rules = options_.rules,
                          .order = options_.order,
                          .node_limit = node_limit.value_or(default_node_limit)};
    if (heuristic) options.heuristic = heuristic_named(*heuristic);
    if (heuristic && !is_informed(options.method))
      throw InputError(method + " uses no heuristic; leave it out");
    if (goal_test)
      options.goal_test = choice_of<GoalTest>("goal_test", *goal_test, goal_test_names);
    if (tie_break)
      options.tie_break = choice_of<TieBreak>("tie_break", *tie_break, tie_break_names);
    SearchResult result;
    Name tree;
    run_interruptibly([&](Stop stop) {
      options.deadline = Deadline(options_.time_limit.value_or(0), &stop);
      if (with_tree) tree = search_tree(start, goal_, options, notation_, &result);
      if (!with_tree) result = tilebase::search(start, goal_, options);
    });
    std::optional<py::dict> solution;
    if (result.path) {
      const int bound = result.optimal ? static_cast<int>(result.path->size())
                                       : tablebase_.solver(goal_, options_).lower_bound(start);
      solution = dict_of(start, {*result.path, bound});
    }
    constexpr std::array limits{"node_limit", "memory", "time_limit"};
    return py::dict(
        "solution"_a = solution, "solvable"_a = result.solvable, "expanded"_a = result.expanded,
        "generated"_a = result.generated, "tree"_a = tree,
        "stopped_by"_a =
            result.stopped_by ? Name(limits[static_cast<int>(*result.stopped_by)]) : Name());
  }

 private:
  py::dict dict_of(const Board& start, const Solution& solution) const {
    std::vector<std::pair<int, int>> slides;
    for (const Move move : solution.path) {
      slides.emplace_back(cell_step(start.shape(), move.direction), move.length);
    }
    return py::dict(
        "moves"_a = to_string(start, solution.path, options_.rules, notation_),
        "length"_a = solution.length(), "optimal"_a = solution.is_optimal(),
        "lower_bound"_a = solution.lower_bound, "_slides"_a = slides,
        "may_be_out_of_order"_a = solution.may_be_out_of_order,
        "_notation"_a = py::make_tuple(name_of(options_.rules),
                                       convention_names[static_cast<int>(notation_.convention)]));
  }

  SolverOptions stopped_by(Stop stop) const {
    SolverOptions options = options_;
    options.stop = &stop;
    return options;
  }

  // A table answers sooner than a thread could start.
  template <class Question>
  std::invoke_result_t<Question, const Solver&> ask(const Question& question) const {
    if (const Solver solver = tablebase_.solver(goal_, options_); solver.has_table()) {
      auto answer = question(solver);
      raise_warnings();
      return answer;
    }
    return interruptibly(
        [&](Stop stop) { return question(tablebase_.solver(goal_, stopped_by(stop))); });
  }

  const Tablebase& tablebase_;
  Board goal_;
  SolverOptions options_;
  Notation notation_;
};

}  // namespace

void bind_lookup(py::module_& module) {
  py::class_<Lookup>(module, "Lookup")
      .def(py::init<const Tablebase&, const Target&, const Name&, const std::string&,
                    std::optional<double>, int>(),
           py::keep_alive<1, 2>())
      .def("distance", &Lookup::distance)
      .def("distances", &Lookup::distances)
      .def("solve", &Lookup::solve)
      .def("best_moves", &Lookup::best)
      .def("best_masks", &Lookup::best_masks)
      .def("check", &Lookup::check)
      .def("search", &Lookup::search);
}

}  // namespace tilebase::python
