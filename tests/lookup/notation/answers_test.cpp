#include "lookup/notation/move_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/grade.hpp"

namespace tilebase::test {
namespace {

WrittenAnswer read(const std::string& text) {
  return read_answer(text, parse_board("123456078"), Rules::single);
}

}  // namespace

TEST_CASE("what only wraps an answer comes off", "[text]") {
  for (const char* text :
       {"\\boxed{RR}", "$\\boxed{\\text{R, R}}$", "path_to_goal: ['Right', 'Right']", "**RR**",
        "_RR_", "`RR`", "```text\nRR\n```", "<answer>R R</answer>",
        "<final_answer>\nRR\n</final_answer>", "Answer: RR", "**Final answer:** RR.",
        "### Solution\n- R\n- R", "The answer is RR.", "{\"moves\": [\"R\", \"R\"]}",
        "答案：右右。", "“RR”", "Steps: 7 8"}) {
    CAPTURE(text);
    CHECK(read(text).moves == read("RR").moves);
  }
  for (const char* text :
       {"No path exists.", "**Unsolvable**", "\\boxed{-1}", "No feasible path.",
        "There is no valid solution", "no path to the goal was found", "It cannot be solved"}) {
    CAPTURE(text);
    CHECK(read(text).claims_unsolvable);
  }
}

TEST_CASE("an answer with other words or marks is an error", "[text]") {
  for (const char* text : {"not impossible",
                           "not unsolvable",
                           "R - a shorter one is impossible",
                           "R'",
                           "R’ R",
                           "RR?",
                           "RR...",
                           "RR or LL",
                           "~~RR~~",
                           "Wrong answer: RR",
                           "Answer:",
                           "N/A",
                           "2 moves",
                           "3 RR",
                           "1\nRR",
                           "7L R",
                           "no answer",
                           "not feasible path",
                           "(RR)2",
                           "<think>R</think>R",
                           "123456708 123456780 // or not",
                           "not(123456708) 123456780"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read(text), InputError);
  }
}

TEST_CASE("an answer may begin with its length", "[text]") {
  for (const char* text :
       {"2 R R", "2\nRR", "2: RR", "2 moves: Right, Right", "2 R2", "2\n7 8", "2 7 8",
        "2 steps 7 8", "2 7L 8L", "2\n123456708\n123456780", "1. R\n2. R", "1) right 2) right"}) {
    CAPTURE(text);
    CHECK(read(text).moves == read("RR").moves);
  }
  CHECK(read("5 R2U2L").moves == read("RRUUL").moves);
  CHECK(read("1 R").moves == read("R").moves);
  CHECK(read("0").moves.empty());
  CHECK_THROWS_AS(read_answer("1 R", parse_board("102345678"), Rules::single), InputError);
}

TEST_CASE("a move may name its tile and the way that it goes", "[text]") {
  for (const char* text :
       {"7L 8L", "7L-8L", "7l8l", "7 L, 8 L", "move tile 7 left, then 8 left", "(7,'L'),(8,'L')"}) {
    CAPTURE(text);
    CHECK(read(text).moves == read("RR").moves);
  }
  CHECK(read("7L 8R").illegal == "tile 8 cannot slide right");
  CHECK(read_answer("8L", parse_board("123456078"), Rules::multi).moves ==
        Path{{Direction::right, 2}});
  CHECK(read_answer("5DL", parse_board("123456078"), Rules::diagonal).moves ==
        Path{{Direction::up_right}});
}

TEST_CASE("a missing answer solves nothing and claims nothing", "[text]") {
  const Solver solver(parse_board("123456780"));
  for (const char* text : {"", " ", "\"\"", "null", "None", "NaN", "[]"}) {
    CAPTURE(text);
    CHECK(grade(solver, parse_board("213456780"), text).verdict == Verdict::not_solved);
    CHECK(grade(solver, parse_board("123456708"), text).verdict == Verdict::not_solved);
  }
  CHECK(grade(solver, solver.goal(), "null").verdict == Verdict::not_solved);
  CHECK(grade(solver, solver.goal(), "").verdict == Verdict::optimal);  // the path of no moves
}

TEST_CASE("a path as long as ours for the largest board is an answer", "[text]") {
  std::mt19937_64 random(1);
  const Board start = random_board({100, 100}, random);
  Board board = start;
  Path path;
  while (path.size() < 400'000) {
    const std::vector<Move> legal = legal_moves(board, board.blank(), Rules::single);
    board.apply(path.emplace_back(legal[random() % legal.size()]));
  }
  for (const Notation notation :
       {Notation{.style = Style::words}, Notation{.style = Style::chinese},
        Notation{Convention::numbers}}) {
    const std::string text = to_string(start, path, Rules::single, notation);
    REQUIRE(text.size() > max_board_bytes);
    CHECK((read_answer(text, start, Rules::single, notation.convention).moves == path));
  }
}

}  // namespace tilebase::test
