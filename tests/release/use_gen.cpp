// The example of the released manual, as it was written.
#include <tilebase/gen/api.hpp>

#include "expect.hpp"
#include "sandbox.hpp"

int main() {
  const Sandbox sandbox;
  const tilebase::Board goal = goal_board(tilebase::NamedGoal::standard, {2, 5});
  const auto files = generate(goal, tilebase::GenerateOptions{.folder = "tables"});
  const tilebase::Solver solver(goal, tilebase::Catalog({.file = files.front()}));
  EXPECT(solver.distance(tilebase::parse_board("05321/94876")).value() == 55);
  return failures == 0 ? 0 : 1;
}
