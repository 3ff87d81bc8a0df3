#include "lookup/notation/move_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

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
  for (const char* text : {"No path exists.", "**Unsolvable**", "\\boxed{-1}", "Answer: none"}) {
    CAPTURE(text);
    CHECK(read(text).claims_unsolvable);
  }
}

TEST_CASE("an answer with other words or marks is an error", "[text]") {
  for (const char* text :
       {"not impossible", "not unsolvable", "R - a shorter one is impossible", "R'", "R’ R", "RR?",
        "RR...", "RR or LL", "~~RR~~", "Wrong answer: RR", "Answer:", "N/A", "2 moves", "(RR)2",
        "<think>R</think>R", "123456708 123456780 // or not", "not(123456708) 123456780"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read(text), InputError);
  }
}

TEST_CASE("a path as long as ours for the largest board is an answer", "[text]") {
  std::mt19937_64 random(1);
  const Board start = random_board({100, 100}, random);
  Board board = start;
  Path path;
  while (path.size() < 400'000) {
    const std::vector<Move> legal = legal_moves(board.shape(), board.blank(), Rules::single);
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
