// Grading answers.
#include "lookup.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

struct Graded {
  Grade grade;
  std::vector<GradedStep> steps{};
};

Graded grade_answer(const Solver& solver, const Board& start, const std::string& answer,
                    Notation notation, bool accepts_either, bool with_steps) {
  Graded graded{
      grade(solver, start, answer, notation, {}, accepts_either ? Accept::either : Accept::stated)};
  if (with_steps) graded.steps = grade_steps(solver, start, graded.grade);
  return graded;
}

py::dict grade_fields(const Lookup& lookup, const Board& start, const Graded& graded) {
  const Grade& result = graded.grade;
  const Rules rules = lookup.options.rules;
  const Notation notation =
      result.convention == Convention::tile ? Notation{Convention::tile} : lookup.notation;
  py::list steps;
  Board board = start;
  for (const GradedStep& step : graded.steps) {
    steps.append(py::make_tuple(to_string(board, {&step.move, 1}, rules, notation),
                                object_of(step.tile), step.distance));
    board.apply(step.move);
  }
  const std::string keywords = as_keywords(result.remedy.choices);
  return py::dict(
      "verdict"_a = name_of(result.verdict), "solvable"_a = result.solvable,
      "distance"_a = result.distance, "length"_a = result.length, "step"_a = result.step,
      "excess"_a = result.excess(), "steps"_a = steps,
      "better"_a = result.better.empty() ? Name() : result.better,
      "other_convention"_a = result.solves_in_other_convention,
      "explanation"_a =
          text_of(result.explanation + (keywords.empty() ? "" : " (" + keywords + ")")),
      "graded"_a = text_of(result.graded),
      "convention"_a = result.convention ? Name(name_of_convention(*result.convention)) : Name(),
      "shorter"_a = result.shorter ? to_string(start, *result.shorter, rules, notation) : Name());
}

py::dict check_one(const Lookup& lookup, const Board& start, const std::string& answer,
                   bool accepts_either, bool with_steps) {
  return grade_fields(lookup, start, lookup.ask([&](const Solver& solver) {
    return grade_answer(solver, start, answer, lookup.notation, accepts_either, with_steps);
  }));
}

py::list check_each(const Lookup& lookup, const Rows& boards,
                    const std::vector<std::string>& answers, bool accepts_either, bool with_steps,
                    py::handle show) {
  std::vector<Graded> grades(boards.size());
  lookup.ask_each(boards, show, [&](const Solver& solver, const Board& start, auto row) {
    grades[row] =
        grade_answer(solver, start, answers.at(row), lookup.notation, accepts_either, with_steps);
  });
  py::list all;
  for (std::size_t row = 0; row < boards.size(); ++row)
    all.append(grade_fields(lookup, boards[row], std::exchange(grades[row], {})));
  return all;
}

}  // namespace

void bind_grades(py::class_<Lookup>& lookup) {
  lookup.def("check", check_one).def("check_each", check_each);
  lookup.attr("verdicts") = verdict_names;
}

}  // namespace tilebase::python
