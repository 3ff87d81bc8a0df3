// One call's goal and keywords, and the ways to ask a solver under them.
#pragma once

#include "rows.hpp"

namespace tilebase::python {

using Name = std::optional<std::string>;

struct Lookup {
  // A table answers sooner than a thread could start.
  template <class Question>
  std::invoke_result_t<Question, const Solver&> ask(const Question& question) const {
    if (!options.patterns && !options.width) {
      if (const Solver solver = tablebase.solver(goal, options); solver.has_table()) {
        auto answer = question(solver);
        raise_warnings();
        return answer;
      }
    }
    return ask_at_length(question);
  }

  template <class Question>
  std::invoke_result_t<Question, const Solver&> ask_at_length(const Question& question) const {
    return interruptibly(
        [&](Stop stop) { return question(tablebase.solver(goal, stopped_by(stop))); });
  }

  // Returns the row, the lower bound and the upper bound of each board that is out of reach.
  py::list ask_each(const Rows& boards, py::handle show, const Tablebase::Question& question) const;

  SolverOptions stopped_by(Stop stop) const {
    SolverOptions stoppable = options;
    stoppable.stop = &stop;
    return stoppable;
  }

  const Tablebase& tablebase;
  Board goal;
  SolverOptions options;
  Notation notation;
};

void bind_solutions(py::class_<Lookup>& lookup);
void bind_grades(py::class_<Lookup>& lookup);
void bind_searches(py::class_<Lookup>& lookup);

// The fields of the package's Solution, but for the shape, and those of its Stats.
py::dict fields_of(const Lookup& lookup, const Board& start, const Board& goal,
                   const Solution& solution);
py::dict fields_of(const SearchStats& stats);

}  // namespace tilebase::python
