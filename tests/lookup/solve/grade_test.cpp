#include "tilebase/lookup/grade.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace tilebase::test {
namespace {

Grade graded(const std::string& answer, const std::string& goal = "b", Rules rules = Rules::single,
             Convention convention = Convention::blank) {
  return grade(Solver(parse_board(goal), shipped(), {rules}), parse_board("a1"), answer,
               {convention});
}

}  // namespace

TEST_CASE("a right answer is optimal in every notation", "[grade]") {
  for (const char* answer : {"ULDR",
                             "uldr",
                             "U L D R",
                             "U,L,D,R",
                             "U-L-D-R",
                             "U → L → D → R",
                             "8→2→1→8",
                             "1. Up 2. Left 3. Down 4. Right",
                             "ULDR (4 moves)",
                             "move up, move left, then move down, move right",
                             "向上,向左,向下,向右",
                             "⬆️⬅️⬇️➡️",
                             "U -> L -> D -> R",
                             "['Up','Left','Down','Right']",
                             "up left down right",
                             "上左下右",
                             "上、左、下、右",
                             "↑←↓→",
                             "ＵＬＤＲ",
                             "8 2 1 8",
                             "8218",
                             "[8,2,1,8]",
                             "283104765 203184765 023184765 123084765 123804765",
                             "2x3184765,x23184765,123x84765,1238x4765",
                             "2 0 3\n1 8 4\n7 6 5\n\n0 2 3\n1 8 4\n7 6 5\n\n1 2 3\n0 8 4\n7 6 "
                             "5\n\n1 2 3\n8 0 4\n7 6 5"}) {
    CAPTURE(answer);
    CHECK(graded(answer).verdict == Verdict::optimal);
  }
}

TEST_CASE("a longer answer names its first wasted move and a better one", "[grade]") {
  const Grade detour = graded("URLLDR");
  CHECK(detour.verdict == Verdict::suboptimal);
  CHECK((detour.length == 6 && detour.distance == 4 && detour.step == 2 && detour.better == "L"));
  const Grade overrun = graded("ULDRUD");
  CHECK((overrun.step == 5 && has(overrun.explanation, "already solved")));
}

TEST_CASE("illegal and unfinished answers", "[grade]") {
  for (const char* answer : {"UU", "U2", "8 7", "203184765 123804765", "U↖"}) {
    CAPTURE(answer);
    CHECK((graded(answer).verdict == Verdict::illegal && graded(answer).step == 2));
  }
  CHECK(graded("U99999999999").step == 2);
  CHECK(graded("ULD").verdict == Verdict::not_solved);
  CHECK(graded("").verdict == Verdict::not_solved);
  CHECK(graded("", "a1").verdict == Verdict::optimal);
  CHECK_THROWS_AS(graded("no idea"), InputError);
}

TEST_CASE("a claim of unsolvable is graded", "[grade]") {
  for (const char* claim : {"unsolvable", "-1", "This puzzle is not solvable.", "无解"}) {
    CHECK(graded(claim).verdict == Verdict::not_solved);
    CHECK(graded(claim, "123456780").verdict == Verdict::optimal);
  }
  CHECK(has(graded("ULDR", "123456780").explanation,
            "that is the spiral goal; the board is unsolvable"));
}

TEST_CASE("the other convention is pointed out, and does not pass", "[grade]") {
  const Grade mistaken = graded("DRUL");
  CHECK((mistaken.verdict == Verdict::not_solved && mistaken.solves_in_other_convention));
  CHECK(in_plain_words(mistaken.remedy) == "give the option moves tile");
  CHECK(graded("DRUL", "b", Rules::single, Convention::tile).verdict == Verdict::optimal);
  CHECK(graded("ULDR", "b", Rules::single, Convention::tile).solves_in_other_convention);
  CHECK(!graded("ULD").solves_in_other_convention);
}

TEST_CASE("the other rules count moves their own way", "[grade]") {
  CHECK(graded("L R2", "283140765", Rules::multi).length == 2);
  CHECK(graded("L R R", "283140765", Rules::multi).length == 3);
  CHECK(graded("L R2", "283140765", Rules::single).length == 3);
  CHECK(graded("UL", "083124765", Rules::diagonal).verdict == Verdict::optimal);
  CHECK(graded("U L", "083124765", Rules::diagonal).verdict == Verdict::not_solved);
  CHECK(has(error_of<InputError>([] { graded("ULDR", "b", Rules::diagonal); }), "ambiguous"));
}

}  // namespace tilebase::test
