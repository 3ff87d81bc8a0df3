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

TEST_CASE("bad input is one line that names the cause, and exit code 2", "[cli]") {
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"lookup 2831047", "7 cells"},
           {"lookup 283104755", "5 appears twice"},
           {"lookup 283104765 123/450", "2 rows x 3 columns"},
           {"lookup 123450", "give --shape ROWSxCOLS"},
           {"lookup a1 sprial", "'sprial' is not a goal"},
           {"lookup a1 --order LUR", "'LUR' is not an order"},
           {"lookup a1 --rules hex", "--rules takes single, multi or diagonal"},
           {"lookup a1 --nonsense", "no option '--nonsense'"},
           {"lookup a1 --goal", "--goal needs a value"},
           {"lookup a1 --threads 0", "from 1 to 1024, not '0'"},
           {"lookup a1 --threads -1", "from 1 to 1024, not '-1'"},
           {"lookup a1 --time-limit soon", "takes a time"},
           {"lookup a1 --field colour=red", "not 'colour'"},
           {"lookup a1 --blank ,", "symbol for the blank"},
           {"lookup --file absent", "no file absent"},
           {"lookup --file /dev/zero", "not UTF-8 text"},
           {"lookup check a1", "needs a board and an answer"},
           {"lookup check a1 xyz", "'xyz' is not a move"},
           {"gen", "give one shape"},
           {"gen 1x5", "each side must be 2 to 100"},
           {"gen 3by3", "'3by3' is not a shape"},
           {"gen 3x3 --goal 123/450", "2 rows x 3 columns"},
           {"gen 3x3 --layout tiny", "full or compact"},
           {"gen verify", "needs a table"},
           {"stats", "give a shape"},
           {"stats 3x3 --format xml", "not 'xml'"}}) {
    const Outcome outcome = run("tilebase-" + command);
    CAPTURE(command, outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, cause)));
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
}

TEST_CASE("an option that would have nothing to do is refused", "[cli]") {
  for (const auto& [words, option] : std::vector<std::pair<std::string, std::string>>{
           {"a1", "--trace"},
           {"--file -", "--boards"},
           {"a1 --json", "--boards"},
           {"check a1 U", "--boards"},
           {"a1 --distance", "--moves tile"},
           {"a1 --distance", "--order DLRU"},
           {"a1 --moves numbers", "--style words"},
           {"a1", "--input lines"},
           {"a1 --method bfs", "--heuristic misplaced"},
           {"a1 --method rotate", "--order DLRU"},
           {"a1 --method rotate", "--time-limit 1"}}) {
    const Outcome outcome = run("tilebase-lookup " + words + " " + option + " </dev/null");
    CAPTURE(words, option, outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() &&
           has(outcome.err, option.substr(0, option.find(' ')))));
  }
}

TEST_CASE("the first page of help is short, and the rest has every option", "[cli]") {
  for (const std::string name : {"tilebase-gen", "tilebase-lookup", "tilebase-stats"}) {
    const std::string first = run(name + " --help").out;
    CAPTURE(first);
    CHECK(std::count(first.begin(), first.end(), '\n') <= 30);
    CHECK((has(first, "--goal GOAL") && has(first, "Examples:") && !has(first, "--tables DIR")));
    CHECK(has(run(name + " --help-all").out, "--tables DIR"));
    CHECK(run(name + " --version").out.starts_with(name + " 0."));
  }
}

TEST_CASE("the first page of help leads a student to A*, node counts and pictures", "[cli]") {
  const std::string help = run("tilebase-lookup --help").out;
  for (const char* words : {"0 is the blank", "--method NAME", "--heuristic NAME",
                            "--format FORMAT", "A*", "node counts", "picture"}) {
    CAPTURE(words);
    CHECK(has(help, words));
  }
}

TEST_CASE("the examples in the help run", "[cli]") {
  for (const std::string name : {"tilebase-lookup", "tilebase-stats"}) {
    // Three spaces part a command from its comment.
    const Outcome outcome = run(name + " --help | sed '1,/^Examples:/d; s/   .*//' | bash -e");
    CAPTURE(name, outcome.err);
    CHECK((outcome.code == 0 && !outcome.out.empty()));
  }
}

TEST_CASE("text names the rules only if they are not the usual ones", "[cli]") {
  CHECK(run("tilebase-lookup 12/03").out.starts_with("2 rows x 2 columns\n"));
  CHECK(run("tilebase-lookup 12/03 --rules multi")
            .out.starts_with("2 rows x 2 columns, multi-tile moves\n"));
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
  CHECK((cut.out.starts_with(R"({"shape":[3,3])") && cut.err.empty()));
  const Outcome full = run("tilebase-lookup a1 b >/dev/full");
  CHECK((full.code == 3 && has(full.err, "cannot write standard output")));
}

TEST_CASE("a batch that no board solves names the goal that they all reach", "[cli]") {
  const Outcome noted =
      run("printf '283104765\\n283164705\\n283104765\\n' | tilebase-lookup --distance");
  CHECK((noted.code == 0 && noted.out == "-1\n-1\n-1\n"));
  CHECK(noted.err ==
        "warning: no board is solvable, but all reach spiral; give --goal spiral if that is the "
        "goal\nwarning: no board is solvable, but all would be if listed column by column; give "
        "--column-major if they are\n");
  const Outcome mixed =
      run("printf '283104765\\n123456708\\n283104765\\n' | tilebase-lookup --distance");
  CHECK((mixed.out == "-1\n1\n-1\n" && mixed.err.empty()));
}

TEST_CASE("each record of a batch is answered under its own goal and rules", "[cli]") {
  const Scratch folder;
  write_file(
      folder / "own.csv",
      "board,goal,rules\n123456078,,\n123456078,,multi\n123456078,123456708,\n123456078,,\n");
  CHECK(run("tilebase-lookup --file own.csv --goal standard --distance", folder).out ==
        "2\n1\n1\n2\n");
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
  for (const std::string first : {"1234567", "oops"}) {
    CAPTURE(first);
    Process lookup("exec tilebase-lookup --distance", folder.path());
    lookup.type(first + "\n123456708\n");
    CHECK(lookup.read_until("1\n") == "error\n1\n");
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
  reply("b", "Goal [standard]: ");
  CHECK(has(reply("b", "Start: "), "the start is the goal"));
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

TEST_CASE("Ctrl-D is heard as soon as the prompt shows", "[cli]") {
  const Scratch folder;
  for (int round = 0; round < 100; ++round) {
    Process lookup("tilebase-lookup; echo left with $?", folder.path(), 30);
    lookup.read_until("Start: ");
    lookup.type("\4");
    REQUIRE(lookup.finish().out.ends_with("\r\nleft with 0\r\n"));
  }
}

}  // namespace tilebase::test
