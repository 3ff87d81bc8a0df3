// Questions about boards.
#include "binding.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

// Row `row` of a C-contiguous (n, cells) array of native integers.
template <class Integer>
Board board_in(const py::buffer_info& boards, std::size_t row, Shape shape) {
  const auto* cell = static_cast<const Integer*>(boards.ptr) + row * shape.cells();
  try {
    std::vector<Tile> tiles(shape.cells());
    for (Tile& tile : tiles) {
      if (std::cmp_less(*cell, 0) || std::cmp_greater_equal(*cell, shape.cells())) {
        throw InputError(std::to_string(*cell) + " is no tile; use 0 for the blank, and 1 to " +
                         std::to_string(shape.cells() - 1));
      }
      tile = static_cast<Tile>(*cell++);
    }
    return {shape, std::move(tiles)};
  } catch (const InputError& error) {
    throw InputError("board " + std::to_string(row) + " of the array: " + error.what());
  }
}

// One call's goal and keywords.
class Lookup {
 public:
  Lookup(const Tablebase& tablebase, Board goal, const std::string& rules,
         const std::optional<std::string>& order, const std::string& moves,
         std::optional<double> limit)
      : tablebase_(tablebase),
        goal_(std::move(goal)),
        options_{choice_of<Rules>("rules", rules, rules_names),
                 order ? parse_order(*order) : default_order, limit},
        notation_{choice_of<Convention>("moves", moves, convention_names)} {}

  std::optional<int> distance(const Board& start) const {
    return ask([&](const Solver& solver) { return solver.distance(start); });
  }

  void distances(const py::buffer& boards, const py::buffer& out) const {
    const py::buffer_info from = boards.request();
    const py::buffer_info to = out.request(true);
    const bool bytes = from.format == py::format_descriptor<std::uint8_t>::format();
    const Shape shape = goal_.shape();
    if (from.ndim != 2 || from.shape[1] != shape.cells() || (!bytes && from.itemsize != 8) ||
        PyBuffer_IsContiguous(from.view(), 'C') == 0 || to.itemsize != sizeof(int) ||
        to.size != from.shape[0]) {
      throw InputError("the array must have a row of " + std::to_string(shape.cells()) +
                       " tiles for each board");
    }
    const auto start_at = [&](std::size_t row) {
      return bytes ? board_in<std::uint8_t>(from, row, shape)
                   : board_in<std::int64_t>(from, row, shape);
    };
    run_interruptibly([&](Stop stop) {
      tablebase_.distances(goal_, stopped_by(stop), start_at,
                           std::span(static_cast<int*>(to.ptr), to.size));
    });
  }

  std::optional<py::dict> solve(const Board& start) const {
    const auto solution = ask([&](const Solver& solver) { return solver.solve(start); });
    if (!solution) return std::nullopt;
    std::vector<std::pair<int, int>> slides;
    for (const Move move : solution->path) {
      slides.emplace_back(cell_step(start.shape(), move.direction), move.length);
    }
    return py::dict("moves"_a = to_string(start, solution->path, options_.rules, notation_),
                    "length"_a = solution->length(), "optimal"_a = solution->is_optimal(),
                    "lower_bound"_a = solution->lower_bound, "_slides"_a = slides,
                    "may_be_out_of_order"_a = solution->may_be_out_of_order);
  }

  std::vector<std::string> best(const Board& start) const {
    std::vector<std::string> names;
    for (const Move& move : ask([&](const Solver& solver) { return best_moves(solver, start); })) {
      names.push_back(to_string(start, {&move, 1}, options_.rules, notation_));
    }
    return names;
  }

  py::dict check(const Board& start, const std::string& answer) const {
    const Grade result =
        ask([&](const Solver& solver) { return grade(solver, start, answer, notation_); });
    const std::string keywords = as_keywords(result.remedy.choices);
    return py::dict(
        "verdict"_a = name_of(result.verdict), "solvable"_a = result.solvable,
        "distance"_a = result.distance, "length"_a = result.length, "step"_a = result.step,
        "excess"_a = result.excess(),
        "better"_a = result.better.empty() ? std::nullopt : std::optional(result.better),
        "other_convention"_a = result.solves_in_other_convention,
        "explanation"_a = result.explanation + (keywords.empty() ? "" : " (" + keywords + ")"));
  }

 private:
  SolverOptions stopped_by(Stop stop) const {
    SolverOptions options = options_;
    options.stop = &stop;
    return options;
  }

  // A table answers sooner than a thread could start.
  template <class Question>
  std::invoke_result_t<Question, const Solver&> ask(const Question& question) const {
    if (const Solver solver = tablebase_.solver(goal_, options_); solver.has_table())
      return question(solver);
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
  py::class_<Tablebase>(module, "Tablebase").def(py::init([](const Tables& tables) {
    return Tablebase(catalog_options(tables));
  }));
  py::class_<Lookup>(module, "Lookup")
      .def(py::init<const Tablebase&, Board, const std::string&, const std::optional<std::string>&,
                    const std::string&, std::optional<double>>(),
           py::keep_alive<1, 2>())
      .def("distance", &Lookup::distance)
      .def("distances", &Lookup::distances)
      .def("solve", &Lookup::solve)
      .def("best_moves", &Lookup::best)
      .def("check", &Lookup::check);
}

}  // namespace tilebase::python
