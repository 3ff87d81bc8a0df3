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
  CHECK((detour.shorter == graded("ULDR").moves && !graded("ULDR").shorter));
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
  CHECK(graded("no idea").verdict == Verdict::error);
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

TEST_CASE("either convention may be accepted, and the grade says which was used", "[grade]") {
  const auto either = [](const std::string& answer) {
    return grade(Solver(parse_board("123456780")), parse_board("123456078"), answer, {}, {},
                 Accept::either);
  };
  for (const auto& [answer, verdict, convention] :
       {std::tuple("RR", Verdict::optimal, Convention::blank),
        std::tuple("LL", Verdict::optimal, Convention::tile),
        std::tuple("7 8", Verdict::optimal, Convention::numbers),
        std::tuple("LRLL", Verdict::suboptimal, Convention::tile),
        std::tuple("L", Verdict::not_solved, Convention::tile),
        std::tuple("RRR", Verdict::illegal, Convention::blank),
        std::tuple("LLL", Verdict::illegal, Convention::tile)}) {
    const Grade found = either(answer);
    const bool is_right = found.verdict == verdict && found.convention == convention;
    INFO(std::string(answer));
    CHECK((is_right && !found.solves_in_other_convention));
  }
  CHECK(either("LRLL").better == "L");
}

TEST_CASE("of a reply, the last marked answer is graded", "[grade]") {
  for (const char* reply :
       {"Try LL. No.\n<answer>ULDR</answer>",
        "<answer>LL</answer> Wait. <ANSWER>\nULDR\n</ANSWER>\nHope that helps!",
        "I will use <answer> tags. <answer>ULDR</answer>",
        "Go up first, and then left.\n<answer>ULDR",
        "<think>Final answer: LL\n\\boxed{UU}</think>\nULDR",
        "So \\boxed{LL}?</think>\n\nULDR",
        "\\boxed{ULDR}<think>or is it \\boxed{LL}",
        "First \\boxed{LL}, but rather $\\boxed{ULDR}$.",
        "Final answer:\n\\[\n\\boxed{ULDR}\n\\]",
        "Final answer: <answer>\nULDR\n</answer>",
        "Final Answer: The final answer is $\\boxed{ULDR}$. I hope it is correct.",
        "<answer>LL</answer>\nOops. **Final answer:** ULDR\nThat takes 4 moves.",
        "Move 8 down.\r\nAnswer: ULDR\r\n\r\n1 2 3\r\n8 0 4\r\n7 6 5\r\n",
        "It is short.\n### Final Answer\nULDR",
        "Hence the final answer is ULDR",
        "Final answer: ULDR. I hope it is correct.",
        "So the final answer is ULDR! It takes 4 moves.",
        "<answer>ULDR</answer> I put it in <answer> tags as asked.",
        "<answer>LL</answer> No, wait. <answer>ULDR",
        "<answer>LL</answer> That was in <answer> tags, but wrong. Final answer: ULDR",
        "Final answer: ULDR<|im_end|>\n<|endoftext|>",
        "<answer>ULDR</s>",
        "[{'role': 'user', 'content': '<answer>LL</answer>'}, {'role': 'assistant', 'content': "
        "'ULDR'}]",
        "<|im_start|>user\nWrite "
        "<answer>LL</answer><|im_end|><|im_start|>assistant\nULDR<|im_end|>",
        "Hm. Final\u00a0answer: ULDR",
        "\\boxed{ULDR} I think that this final answer is correct.",
        "先向上。最终答案：ULDR",
        "```\nLL\n```\nNo, this:\n```text\nULDR\n```\n",
        "Final answer: LL\nOn second thought:\n```\nULDR\n```",
        "Final answer:\n```\nULDR\n```\nIt is the shortest.",
        "<answer>ULDR</answer> That leaves:\n```\n1 2 3\n8 0 4\n7 6 5\n```"}) {
    CAPTURE(reply);
    const Grade found = graded(reply);
    CHECK((found.verdict == Verdict::optimal && found.graded == "ULDR"));
  }
  for (const char* reply :
       {"So: \\boxed{\\text{U, L, D, R}}",
        "So: \\boxed{\\uparrow \\leftarrow \\downarrow \\rightarrow}",
        "So: \\boxed{U \\to L \\rightarrow D \\to R}",
        "Hm.\nFinal answer:\n1. Up\n2. Left\n\n3. Down\n4. Right\n\nDone!",
        "Hm.\nFinal answer: U\nL\nD\nR", "Hm.\nFinal answer: [\n8,\n2,\n1,\n8\n]\nDone!",
        "Hm.\n```json\n{\"moves\": [\"U\", \"L\", \"D\", \"R\"]}\n```"}) {
    CAPTURE(reply);
    CHECK(graded(reply).verdict == Verdict::optimal);
  }
  CHECK(graded("<answer>ULDR</answer> No: <answer>UL</answer>").verdict == Verdict::not_solved);
  CHECK(graded("Parity.\nFinal answer: unsolvable", "123456780").verdict == Verdict::optimal);
}

TEST_CASE("moves are never fished out of prose", "[grade]") {
  for (const char* reply :
       {"I would play ULDR, which is the shortest.", "Let me see.\nULDR",
        "<think>\\boxed{ULDR}</think>", "<think>Final answer: ULDR", "So \\boxed{ULDR",
        "\\boxed{ULDR} or rather \\boxed{no idea}", "Try\n```\nULDR\n```\nbut that may be wrong.",
        "Wrong answer: ULDR", "['UL', '<answer>ULDR</answer>']",
        "Final answer: UL. Then go down and right.", "Final answer: 8 2. Then 1 and 8.",
        "<answer>ULDR</answer> No: <answer>LL is better", "Final answer: ULDR or LL",
        "Final answer: not ULDR", "ULDR\nFinal answer:", "Final answer:\n1. ULDR\n2. and the rest",
        "We start from\n```\n2 8 3\n1 0 4\n7 6 5\n```"}) {
    CAPTURE(reply);
    CHECK(graded(reply).verdict == Verdict::error);
  }
  CHECK(has(graded("I would play ULDR, which is the shortest.").explanation, "mark the answer"));
  CHECK(graded("So \\boxed{no idea}").graded == "no idea");
}

TEST_CASE("the other rules count moves their own way", "[grade]") {
  CHECK(graded("L R2", "283140765", Rules::multi).length == 2);
  CHECK(graded("L R R", "283140765", Rules::multi).length == 3);
  CHECK(graded("L R2", "283140765", Rules::single).length == 3);
  CHECK(graded("UL", "083124765", Rules::diagonal).verdict == Verdict::optimal);
  CHECK(graded("U L", "083124765", Rules::diagonal).verdict == Verdict::not_solved);
  CHECK(has(graded("ULDR", "b", Rules::diagonal).explanation, "ambiguous"));
}

}  // namespace tilebase::test
