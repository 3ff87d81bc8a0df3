// A class's sheets however they were saved, its handout, and a long batch on a terminal.
#include <regex>
#include <tuple>

#include "lookup/text/characters.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

std::size_t copies_of(const std::string& part, const std::string& text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("every form of a sheet gives the same totals", "[cli]") {
  const Scratch folder;
  write_file(folder / "key", "id,board\nQ1,123456078\nQ2,123456708\nQ10,213456780\n");
  for (const std::string sheet :
       {"student,id,answer\ns1,Q1,RR\ns2,Q1,RLRR\ns1,Q2,R\ns1,Q10,-1\ns2,Q10,U\n",
        "Week 3, group 2\r\n\r\nAnswer;Question no.;Seat;student\r\nRR;1;2;s1\r\nR;02;2;S1 "
        "\r\n;;;\r\n"
        "-1;10.0;2;s1\r\nRLRR;1;1;s2\r\nU;10;1;s2\r\n",
        "student,Q1,Q2,Q10\ns1,RR,R,-1\ns2,RLRR,,U\n",
        "student,Q10,Q1,Q2\ns1,-1,7 8,8\ns2,U,RLRR\n",
        "Q1 results, week 3\nstudent,1,2,10,sum\ns1,78,8,-1,3\ns2,RLRR,,U,0\n,,,,3\n",
        "\xef\xbb\xbfsep=;\nstudent;Q1: a, b, c;Q2: d, e;Q10: f\ns1;R,R;R;-1\ns2;RLRR;;U\n",
        "student\tQuestion 1\tQuestion 2\tQuestion 10\ns1\tR R\tR\tno solution\ns2\tRLRR\t\tU\n",
        "Timestamp,student,\"Q1. Solve\n1,2,3\n4,5,6\n0,7,8\",Q1 [Score],Solve 123456708 [Q2],Q10 "
        "- the last\n"
        "2026/01/02 10:11:12 AM,s1,\"R\nR\",1,R,-1\n1/2/2026 10:15,s2,RLRR,0,,U\n",
        "ID,Start time,student,Q1,Points - Q1,Q2,Q10\n1,1/2/26 9:00,s1,RR,1,R,-1\n2,1/2/26 "
        "9:01,s2,RLRR,0,,U\n",
        "student,1. Your class,2. Solve Q1,3. Solve question 2,4. Q10,5. Any remarks?\n"
        "s1,7b,RR,R,-1,no\ns2,7b,RLRR,,U,\n",
        "|student|Q1|Q2|Q10|\n|-|-|-|-|\n|s1|RR|R|-1|\n|s2|RLRR||U|\n",
        R"([{"student":"s1","id":1,"answer":["R","R"]},{"student":"s1","id":"Q2","answer":"R"},
            {"student":"s1","id":10,"answer":-1},{"student":"s2","id":1,"answer":"RLRR"},
            {"student":"s2","id":2,"answer":null},{"student":"s2","id":10,"answer":"U"}])"}) {
    write_file(folder / "sheet", sheet);
    const Outcome outcome =
        run("tilebase-lookup check --file sheet --key key --totals student --json", folder);
    CAPTURE(sheet, outcome.err);
    CHECK(
        outcome.out ==
        R"({"student":"s1","optimal":3,"suboptimal":0,"valid":0,"illegal":0,"not_solved":0,"error":0,"total":3})"
        "\n"
        R"({"student":"s2","optimal":0,"suboptimal":1,"valid":0,"illegal":0,"not_solved":2,"error":0,"total":3})"
        "\n");
  }
}

TEST_CASE("a handout has each board within one page, and gives nothing away", "[cli]") {
  const Scratch folder;
  std::string boards = "board,distance,id\n213456780,-1,<b>&\n";
  for (int id = 2; id <= 21; ++id) boards += "123456708,1,Q" + std::to_string(id) + "\n";
  write_file(folder / "boards", boards);
  const std::string svg = run("tilebase-lookup --file boards --format svg", folder).out;
  const std::string html = run("tilebase-lookup --file boards --format html", folder).out;
  for (const std::string& handout : {svg, html}) {
    CHECK(
        (has(handout, ">&lt;b&gt;&amp;<") && has(handout, ">Q21<") && has(handout, "page 3 of 3")));
    CHECK((copies_of(">goal<", handout) == 21 && !has(handout, "unsolvable")));
  }
  CHECK(copies_of("<svg ", html) == 3);
  // A card ends with its line for the answer.
  const std::regex place(R"re(^<g transform="translate\(\d+ (\d+)\)">.*<path d="M(\d+) (\d+)H)re");
  int page_top = 0;
  int cards = 0;
  for (const std::string_view line : split(svg, "\n")) {
    const std::string ends = std::string(line.substr(0, 40)) +
                             std::string(line.substr(std::min(line.rfind("<path"), line.size())));
    std::smatch found;
    if (!std::regex_search(ends, found, place)) continue;
    if (found[2] != "0") {
      page_top = std::stoi(found[1]);
      continue;
    }
    ++cards;
    CHECK((page_top + std::stoi(found[1])) / 297 ==
          (page_top + std::stoi(found[1]) + std::stoi(found[3])) / 297);
  }
  CHECK(cards == 21);
  CHECK(has(run("tilebase-lookup 213456780 --format svg").out, ">unsolvable<"));
  const Outcome bad = run("printf '123456708\\n12345\\n' | tilebase-lookup --format svg");
  CHECK((bad.code == 2 && bad.out.empty() && has(bad.err, "line 2")));
}

TEST_CASE("a handout explains what is unusual about its boards", "[cli]") {
  const auto handout = [](const std::string& board, const std::string& options) {
    return run("echo '" + board + "' | tilebase-lookup --format html " + options).out;
  };
  const std::string plain = handout("123456708", "");
  for (const auto& [board, options, note] :
       {std::tuple("123456708", "--lock 1-3", "is locked, and may not move"),
        std::tuple("1 2 3/4 = 6/7 0 8", "", "written =, is a wall"),
        std::tuple("123456708", "--goal row", "Where a goal has ?"),
        std::tuple("123456708", "--rules multi", "R2 is one slide"),
        std::tuple("123456708", "--rules multi --moves numbers", "farthest from the blank"),
        std::tuple("123456708", "--rules diagonal", "UL is one move")}) {
    CAPTURE(note);
    CHECK((has(handout(board, options), note) && !has(plain, note)));
  }
}

TEST_CASE("a long batch shows its progress on a terminal", "[cli]") {
  const Scratch folder;
  const std::string batch = "until [ -e enough ]; do echo 123456708; sleep 0.05; done | ";
  Process shown(batch + "tilebase-lookup --distance -o out", folder.path(), 80);
  shown.read_until(" done");
  write_file(folder / "enough", "");
  CHECK(has(shown.finish().out, "\r\x1b[K"));
  CHECK(read_file(folder / "out").starts_with("1\n"));
}

TEST_CASE("tiles may be locked at the prompt", "[cli]") {
  const Scratch folder;
  Process prompt("tilebase-lookup --distance --lock 1-3", folder.path(), 80);
  const auto answer_to = [&](const std::string& lines) {
    prompt.read_until("Start: ");
    prompt.type(lines + "\n");
    prompt.read_until("Goal [standard]: ");
    prompt.type("\n");
  };
  answer_to("123540768");
  prompt.read_until("\n17");
  prompt.read_until("Start: ");
  prompt.type("lock\n");
  answer_to("213540786");
  prompt.read_until("Inversions");
  prompt.read_until("Start: ");
  prompt.type("lock 1\n");
  answer_to("213540786");
  CHECK(has(prompt.read_until("is not home"), "tile 1 is locked"));
}

}  // namespace tilebase::test
