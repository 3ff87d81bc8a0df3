// Questions about boards.
#include <utility>

#include "bindings/python/binding/binding.hpp"
#include "lookup/notation/move_reader.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;
using Seconds = std::optional<double>;

Notation notation_of(const std::string& moves) {
  return {choice_of<Convention>("moves", moves, convention_names)};
}

void require_valid(Seconds limit) {
  if (limit && !(*limit >= 0)) throw InputError("time_limit takes seconds, or 0 for no limit");
}

// `boards` is a C-contiguous (n, cells) array of native integers.
template <class Integer>
void fill_distances(const Solver& solver, const py::buffer_info& boards, std::int32_t* out,
                    Stop stop) {
  const Shape shape = solver.goal().shape();
  const auto* cell = static_cast<const Integer*>(boards.ptr);
  for (py::ssize_t row = 0; row < boards.shape[0] && !stop; ++row) {
    try {
      std::vector<Tile> tiles(shape.cells());
      for (Tile& tile : tiles) {
        if (std::cmp_less(*cell, 0) || std::cmp_greater_equal(*cell, shape.cells())) {
          throw InputError(std::to_string(*cell) + " is no tile; use 0 for the blank, and 1 to " +
                           std::to_string(shape.cells() - 1));
        }
        tile = static_cast<Tile>(*cell++);
      }
      out[row] = solver.distance({shape, std::move(tiles)}).value_or(-1);
    } catch (const InputError& error) {
      throw InputError("board " + std::to_string(row) + " of the array: " + error.what());
    }
  }
}

// Answers for one goal.
class Lookup {
 public:
  Lookup(const Board& goal, const std::string& rules, const std::optional<std::string>& order,
         std::shared_ptr<Catalog> catalog)
      : catalog_(std::move(catalog)),
        solver_(goal, *catalog_,
                {choice_of<Rules>("rules", rules, rules_names),
                 order ? parse_order(*order) : default_order}) {}

  std::optional<int> distance(const Board& start, Seconds limit) const {
    return ask(limit, [&](const Solver& solver) { return solver.distance(start); });
  }

  void distances(const py::buffer& boards, const py::buffer& out, Seconds limit) const {
    require_valid(limit);
    const py::buffer_info from = boards.request();
    const py::buffer_info to = out.request(true);
    const bool bytes = from.format == py::format_descriptor<std::uint8_t>::format();
    const py::ssize_t cells = solver_.goal().shape().cells();
    if (from.ndim != 2 || from.shape[1] != cells || (!bytes && from.itemsize != 8) ||
        PyBuffer_IsContiguous(from.view(), 'C') == 0 || to.itemsize != 4 ||
        to.size != from.shape[0]) {
      throw InputError("the array must have a row of " + std::to_string(cells) +
                       " tiles for each board");
    }
    const auto fill = bytes ? fill_distances<std::uint8_t> : fill_distances<std::int64_t>;
    const auto work = [&](const Solver& solver, Stop stop) {
      fill(solver, from, static_cast<std::int32_t*>(to.ptr), stop);
    };
    run_interruptibly([&](Stop stop) {
      solver_.has_table() ? work(solver_, stop) : work(searcher(limit, stop), stop);
    });
  }

  std::optional<py::dict> solve(const Board& start, const std::string& moves, Seconds limit) const {
    const Notation notation = notation_of(moves);
    const auto solution = ask(limit, [&](const Solver& solver) { return solver.solve(start); });
    if (!solution) return std::nullopt;
    std::vector<std::pair<int, int>> slides;
    for (const Move move : solution->path) {
      slides.emplace_back(cell_step(start.shape(), move.direction), move.length);
    }
    return py::dict("moves"_a = to_string(start, solution->path, rules(), notation),
                    "length"_a = solution->length(), "optimal"_a = solution->is_optimal(),
                    "lower_bound"_a = solution->lower_bound, "_slides"_a = slides);
  }

  std::vector<std::string> best(const Board& start, const std::string& moves, Seconds limit) const {
    const Notation notation = notation_of(moves);
    std::vector<std::string> names;
    for (const Move& move :
         ask(limit, [&](const Solver& solver) { return best_moves(solver, start); })) {
      names.push_back(to_string(start, {&move, 1}, rules(), notation));
    }
    return names;
  }

  py::dict check(const Board& start, const std::string& answer, const std::string& moves,
                 Seconds limit) const {
    const Notation notation = notation_of(moves);
    const Grade result =
        ask(limit, [&](const Solver& solver) { return grade(solver, start, answer, notation); });
    return py::dict(
        "verdict"_a = name_of(result.verdict), "solvable"_a = result.solvable,
        "distance"_a = result.distance, "length"_a = result.length, "step"_a = result.step,
        "better"_a = result.better.empty() ? std::nullopt : std::optional(result.better),
        "other_convention"_a = result.solves_in_other_convention,
        "explanation"_a = in_python_terms(result.explanation));
  }

 private:
  Rules rules() const { return solver_.options().rules; }

  // Each search has its own solver, since each has its own limit and stop.
  Solver searcher(Seconds limit, Stop stop) const {
    return Solver(solver_.goal(), *catalog_, {rules(), solver_.options().order, limit, 0, &stop});
  }

  // A table answers sooner than a thread could start.
  template <class Question>
  std::invoke_result_t<Question, const Solver&> ask(Seconds limit, const Question& question) const {
    require_valid(limit);
    if (solver_.has_table()) return question(solver_);
    return interruptibly([&](Stop stop) { return question(searcher(limit, stop)); });
  }

  std::shared_ptr<Catalog> catalog_;
  Solver solver_;
};

}  // namespace

void bind_lookup(py::module_& module) {
  py::class_<Catalog, std::shared_ptr<Catalog>>(module, "Catalog")
      .def(py::init(
          [](const Tables& tables) { return std::make_shared<Catalog>(catalog_options(tables)); }));
  py::class_<Lookup>(module, "Lookup")
      .def(py::init<const Board&, const std::string&, const std::optional<std::string>&,
                    std::shared_ptr<Catalog>>())
      .def("distance", &Lookup::distance)
      .def("distances", &Lookup::distances)
      .def("solve", &Lookup::solve)
      .def("best_moves", &Lookup::best)
      .def("check", &Lookup::check);
}

}  // namespace tilebase::python
