#include <nlohmann/json.hpp>

#include "lookup/solve/rotate/rotate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

using nlohmann::json;

TEST_CASE("one answer gets a verdict, and an exit code to match", "[cli]") {
  const Outcome right = run("tilebase-lookup check 2 8 3 1 0 4 7 6 5 8 2 1 8 --goal b");
  CHECK((right.code == 0 && right.out.starts_with("optimal: solves it in 4 moves")));
  const Outcome wrong = run("tilebase-lookup check a1 DRUL --goal b");
  CHECK(
      (wrong.code == 1 && wrong.out.starts_with("not_solved") && has(wrong.out, "(--moves tile)")));
}

TEST_CASE("a class is graded row by row", "[cli]") {
  const Scratch folder;
  write_file(
      folder / "class.csv",
      "Week "
      "3\r\nname;board;answer;goal\r\nA;283104765;ULDR;spiral\r\n=B;283104765;ULDRUD;spiral\r\n"
      "C;283104765;unsolvable;standard\r\nD;28310476;U;\r\nE;283104765;UU;spiral\r\n");
  const Outcome outcome = run("tilebase-lookup check --file class.csv", folder);
  CHECK(outcome.code == 2);
  CHECK(outcome.out.starts_with(
      "name;board;answer;goal;verdict;length;distance;excess;explanation\n"));
  CHECK(has(outcome.out, "\nA;283104765;ULDR;spiral;optimal;4;4;0;"));
  CHECK(has(outcome.out, "\n'=B;283104765;ULDRUD;spiral;suboptimal;6;4;2;"));
  CHECK(has(outcome.out, "\nC;283104765;unsolvable;standard;optimal;;-1;;"));
  CHECK(has(outcome.out, "\nD;28310476;U;;error;;;;\"line 6: "));
  CHECK(outcome.err == "5 answers: 2 optimal, 1 suboptimal, 1 illegal, 1 error\n");
  const json last =
      json::parse(run("tilebase-lookup check --file class.csv --json | tail -1", folder).out);
  CHECK((last["verdict"] == "illegal" && last["step"] == 2 && last["columns"]["name"] == "E"));
}

TEST_CASE("a long file is graded in order, on any number of threads", "[cli]") {
  const Scratch folder;
  const std::array<std::string, 3> answers{"RR", "RLRR", "oops"};
  const std::array<std::string, 3> verdicts{"optimal", "suboptimal", "error"};
  std::string sheet = "id,board,answer\n";
  std::string expected = "id,verdict\n";
  for (int id = 0; id < 9000; ++id) {
    sheet += std::to_string(id) + ",123456078," + answers[id % 3] + "\n";
    expected += std::to_string(id) + "," + verdicts[id % 3] + "\n";
  }
  write_file(folder / "sheet", sheet);
  for (const std::string threads : {"1", "3"}) {
    const Outcome outcome =
        run("tilebase-lookup check --file sheet --steps --threads " + threads + " | cut -d, -f1,4",
            folder);
    CHECK((outcome.out == expected));
    CHECK(outcome.err == "9,000 answers: 3,000 optimal, 3,000 suboptimal, 3,000 error\n");
  }
}

TEST_CASE("a graded sheet keeps its mark, its delimiter and its question", "[cli]") {
  const Scratch folder;
  write_file(folder / "class.csv", "\xef\xbb\xbfsep=;\nboard;answer\n123084765;R\n");
  CHECK(run("tilebase-lookup check --file class.csv --goal spiral --rules multi", folder).out ==
        "\xef\xbb\xbfsep=;\nboard;answer;verdict;length;distance;excess;explanation;goal;rules\n"
        "123084765;R;optimal;1;1;0;\"solves it in 1 move, the fewest possible\";1 2 3/8 0 4/7 6 "
        "5;multi\n");
}

TEST_CASE("JSON lines are graded as JSON lines, in the notation that they state", "[cli]") {
  const Outcome graded = run("tilebase-lookup a1 b --json --moves tile | tilebase-lookup check");
  const json object = json::parse(graded.out);
  CHECK((object["verdict"] == "optimal" && object["length"] == 4 &&
         object["columns"]["moves"] == "DRUL"));
  CHECK(graded.err == "1 answer: 1 optimal\n");
}

TEST_CASE("each step has the distance after it, with a table or without", "[cli]") {
  const json illegal = json::parse(run("tilebase-lookup check a1 URU --goal b --steps --json").out);
  CHECK(illegal["steps"] ==
        json::parse(R"([{"move":"U","tile":8,"distance":3},{"move":"R","tile":3,"distance":4}])"));
  const std::string rows =
      "board,answer\\n1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15,RUDR\\n123456078,U\\n213456780,U\\n";
  CHECK(run("printf '" + rows + "' | tilebase-lookup check --steps | sed 's/.*,//'").out ==
        "distances\n1 2 1 0\n3\n\n");
}

TEST_CASE("no control character of a sheet reaches a terminal", "[cli]") {
  const Scratch folder;
  write_file(folder / "class.csv", "name,board,answer\n\x1b[2JA,123456708,R\n");
  CHECK(has(Process("tilebase-lookup check --file class.csv", folder.path(), 80).finish().out,
            "\n?[2JA,123456708,R,optimal"));
}

TEST_CASE("our own path for a 100x100 board is an answer", "[.slow]") {
  const Scratch folder;
  std::mt19937_64 random(1);
  const Board goal = goal_board(NamedGoal::standard, {100, 100});
  Board start = random_board(goal.shape(), random);
  while (!can_reach(start, goal, Rules::single)) start = random_board(goal.shape(), random);
  write_file(folder / "board", to_string(start));
  const json object = json::parse(run("tilebase-lookup --file board --method rotate --json --style "
                                      "words | tilebase-lookup check --time-limit 0.1",
                                      folder)
                                      .out);
  CHECK(object["length"] == rotate_into_place(start, goal, Rules::single).size());
  CHECK((object["verdict"] == "valid" || object["verdict"] == "suboptimal"));
}

}  // namespace tilebase::test
