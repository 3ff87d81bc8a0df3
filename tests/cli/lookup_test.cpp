#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

using nlohmann::json;

TEST_CASE("one board, as JSON", "[cli]") {
  const json answer = json::parse(run("tilebase-lookup 283104765 123804765 --json").out);
  const json expected = json::parse(R"({"shape":[3,3],"start":[2,8,3,1,0,4,7,6,5],
      "goal":[1,2,3,8,0,4,7,6,5],"solvable":true,"distance":4,"optimal":true,"moves":"ULDR"})");
  for (const auto& item : expected.items()) CHECK(answer[item.key()] == item.value());
  CHECK(answer["rank"] < 181'440);
  const Outcome unsolvable = run("tilebase-lookup 283104765 --json");
  CHECK(unsolvable.code == 1);
  CHECK(has(unsolvable.out, R"("solvable":false,"distance":null,"moves":null)"));
  CHECK(run("tilebase-lookup a1 b --json | tilebase-lookup --distance").out == "4\n");
}

TEST_CASE("boards on the command line, however they are typed", "[cli]") {
  for (const std::string words :
       {"2 8 3 1 0 4 7 6 5 spiral", "2 8 3 1 0 4 7 6 5 1 2 3 8 0 4 7 6 5",
        "283 104 765 123 804 765", "2 8 3 1 -1 4 7 6 5 --goal 123804765",
        "283104765 1 2 3 8 0 4 7 6 5", "[2,8,3,1,0,4,7,6,5] --goal=snail", "-12345678 142375680",
        "- 1 2 3 4 5 6 7 8 142375680", "-,1,2,3,4,5,6,7,8 142375680",
        R"('{"start":[[2,8,3],[1,0,4],[7,6,5]],"goal":"spiral"}')", "413025 --goal 123/450"}) {
    CAPTURE(words);
    CHECK(run("tilebase-lookup --distance " + words).out == "4\n");
  }
}

TEST_CASE("bad input is one line and exit code 2", "[cli]") {
  for (const std::string command : {"lookup 2831047",
                                    "lookup 283104755",
                                    "lookup 283104765 123/450",
                                    "lookup 123450",
                                    "lookup a1 sprial",
                                    "lookup a1 --order LUR",
                                    "lookup a1 --rules hex",
                                    "lookup a1 --nonsense",
                                    "lookup a1 --goal",
                                    "lookup a1 --threads 0",
                                    "lookup a1 --threads -1",
                                    "lookup a1 --trace",
                                    "lookup --file absent",
                                    "lookup --file /dev/zero",
                                    "lookup check a1",
                                    "lookup check a1 xyz",
                                    "gen",
                                    "gen 1x5",
                                    "gen 3by3",
                                    "gen 3x3 --goal 123/450",
                                    "gen 3x3 --layout tiny",
                                    "gen verify",
                                    "stats",
                                    "stats 3x3 --format xml"}) {
    CAPTURE(command);
    const Outcome outcome = run("tilebase-" + command);
    CHECK(outcome.code == 2);
    CHECK(outcome.out.empty());
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
}

TEST_CASE("every program has help and a version", "[cli]") {
  for (const std::string name : {"tilebase-gen", "tilebase-lookup", "tilebase-stats"}) {
    CHECK(has(run(name + " --help").out, "--goal GOAL"));
    CHECK(run(name + " --version").out.starts_with(name + " "));
  }
}

TEST_CASE("an unsolvable board on an even width shows the blank's row", "[cli]") {
  const Outcome outcome = run("tilebase-lookup 0x0123456789abcdef");
  CHECK(outcome.code == 1);
  CHECK(has(outcome.out, "start: 0 inversions + the blank in row 1 (odd)"));
  CHECK(has(outcome.out, "--goal blank-first"));
}

TEST_CASE("a batch answers in order, past bad records, on any number of threads", "[cli]") {
  const Scratch folder;
  std::mt19937_64 random(1);
  const plain::Puzzle reference = searched_plainly(parse_board("123456780"), Rules::single);
  std::string boards;
  std::string expected;
  for (int line = 1; line <= 20'000; ++line) {
    const Board board = random_board({3, 3}, random);
    boards += line == 7777 ? "bad\xff\"\n" : to_string(board) + "\n";
    expected +=
        line == 7777 ? "error\n" : std::to_string(reference.distance(plain_state(board))) + "\n";
  }
  write_file(folder / "boards", boards);
  for (const std::string threads : {"1", "3"}) {
    const Outcome outcome =
        run("tilebase-lookup --file boards --distance --threads " + threads, folder);
    CHECK(outcome.code == 2);
    CHECK((outcome.out == expected));
    CHECK(has(outcome.err, "line 7777: "));
  }
  CHECK(json::parse(run("tilebase-lookup --json < boards | sed -n 7777p", folder).out)["line"] ==
        7777);
  const Outcome cut = run("trap '' PIPE; tilebase-lookup --file boards --json | head -1", folder);
  CHECK(cut.err.empty());
  CHECK(run("tilebase-lookup a1 b >/dev/full").code == 3);
  CHECK(run("echo 283104765 | tilebase-lookup").code == 0);
}

TEST_CASE("a pipe that stays open gets each answer as its board arrives", "[cli]") {
  const Scratch folder;
  for (const std::string first :
       {"283104765", "2 8 3 1 0 4 7 6 5", "[[2,8,3],[1,0,4],[7,6,5]]", "2,8,3,1,0,4,7,6,5",
        R"({"start":"283104765"})", "2 8 3\n1 0 4\n7 6 5\n"}) {
    CAPTURE(first);
    Process lookup("exec tilebase-lookup --goal spiral --distance", folder.path());
    for (int round = 0; round < 2; ++round) {
      lookup.type(first + "\n");
      CHECK(lookup.read_until("\n") == "4\n");
    }
    CHECK(lookup.finish().code == 0);
  }
  for (const std::string first : {"2", "123", "1234567", "oops"}) {
    CAPTURE(first);
    Process lookup("exec tilebase-lookup --distance", folder.path());
    lookup.type(first + "\n123456708\n");
    CHECK(lookup.read_until("1\n").ends_with("1\n"));
  }
  for (const std::string bad : {"oops", "1", "12", "1 2 3 4 5 6 7 8 8"}) {
    CAPTURE(bad);
    Process lookup("exec tilebase-lookup --input lines --distance", folder.path());
    lookup.type("123456708\n" + bad + "\n");
    CHECK(lookup.read_until("error\n") == "1\nerror\n");
  }
}

TEST_CASE("a long batch runs in the memory of a short one", "[.slow]") {
  const auto peak = [](const std::string& lines) {
    return std::stol(run("yes 867254301 | head -" + lines +
                         " | $(type -P time) -f %M tilebase-lookup --json >/dev/null")
                         .err);
  };
  CHECK(peak("3000000") < peak("300000") * 3 / 2);
}

TEST_CASE("a class is graded row by row", "[cli]") {
  const Scratch folder;
  write_file(
      folder / "class.csv",
      "Week "
      "3\r\nname;board;answer;goal\r\nA;283104765;ULDR;spiral\r\n=B;283104765;ULDRUD;spiral\r\n"
      "C;283104765;unsolvable;\r\nD;28310476;U;\r\nE;283104765;UU;spiral\r\n");
  const Outcome outcome = run("tilebase-lookup check --file class.csv", folder);
  CHECK(outcome.code == 2);
  CHECK(outcome.out.starts_with(
      "name;board;answer;goal;verdict;length;distance;excess;explanation\n"));
  CHECK(has(outcome.out, "\nA;283104765;ULDR;spiral;optimal;4;4;0;"));
  CHECK(has(outcome.out, "\n'=B;283104765;ULDRUD;spiral;suboptimal;6;4;2;"));
  CHECK(has(outcome.out, "\nC;283104765;unsolvable;;optimal;;-1;;"));
  CHECK(has(outcome.out, "\nD;28310476;U;;error;;;;\"line 6: "));
  CHECK(outcome.err == "5 answers: 2 optimal, 1 suboptimal, 1 illegal, 1 error\n");
  const json last =
      json::parse(run("tilebase-lookup check --file class.csv --json | tail -1", folder).out);
  CHECK((last["verdict"] == "illegal" && last["step"] == 2 && last["columns"]["name"] == "E"));
  CHECK(run("tilebase-lookup check 2 8 3 1 0 4 7 6 5 8 2 1 8 --goal b").code == 0);
  CHECK(run("tilebase-lookup check a1 DRUL --goal b").code == 1);
}

TEST_CASE("the searches, side by side and traced", "[cli]") {
  const json all = json::parse(run("tilebase-lookup a2 b --method all --json").out);
  REQUIRE(all["methods"].size() == 4);
  for (const json& method : all["methods"]) CHECK(method["distance"] == all["distance"]);
  CHECK(run("tilebase-lookup a1 b --method astar --trace")
            .out.ends_with("Chain: 1 -> 3 -> 6 -> 8 -> 9\n"));
  const Outcome stopped = run("tilebase-lookup 867254301 --method bfs --node-limit 50");
  CHECK((stopped.code == 3 && has(stopped.err, "limit of 50 nodes")));
}

TEST_CASE("on a terminal it asks, forgives a mistake, and leaves at Ctrl-D", "[cli]") {
  const Scratch folder;
  const bool colour = GENERATE(true, false);
  Process lookup(std::string(colour ? "" : "NO_COLOR=1 ") + "tilebase-lookup", folder.path(), 30);
  const auto reply = [&](const std::string& typed, const std::string& prompt) {
    lookup.type(typed + "\n");
    return lookup.read_until(prompt);
  };
  lookup.read_until("Start: ");
  CHECK(has(reply("283104755", "Start: "), "appears twice"));
  reply("a2", "Goal [standard]: ");
  CHECK(has(reply("spirl", "Goal [standard]: "), "not a goal"));
  const std::string answer = reply("b", "Start: ");
  CHECK((has(answer, "11 inversions") && has(answer, "UULDR")));
  CHECK(has(answer, "3: L\r\n"));  // wrapped to the width
  CHECK(has(answer, "\x1b[") == colour);
  reply("2 8 3\n1 0 4\n7 6 5", "Goal [standard]: ");
  CHECK(has(reply("", "Start: "), "Unsolvable"));
  lookup.type("\4");
  CHECK(lookup.finish().code == 0);
}

}  // namespace tilebase::test
