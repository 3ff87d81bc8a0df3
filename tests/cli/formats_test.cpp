#include <nlohmann/json.hpp>
#include <regex>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

// The first group of each match, joined by spaces.
std::string matches_in(const std::string& text, const char* pattern) {
  const std::regex regex(pattern);
  std::string found;
  for (std::sregex_iterator at(text.begin(), text.end(), regex), end; at != end; ++at) {
    found += (found.empty() ? "" : " ") + at->str(1);
  }
  return found;
}

}  // namespace

TEST_CASE("a sheet of answers keeps the input's columns, in any form", "[cli]") {
  const Outcome sheet = run(
      R"(printf 'id;board;distance\n=a;123456708;9\nb;12345;\n' | tilebase-lookup --format csv)");
  CHECK(sheet.code == 2);
  CHECK(
      sheet.out.starts_with("id;board;distance;lookup_distance;length;moves;error\n'=a;123456708;9;"
                            "1;1;R;\nb;12345;;;;;\"line 3: "));
  CHECK(
      run(R"(printf '{"id":7,"board":"a1"}\n{"board":"a2","x":1}\n' | tilebase-lookup --format csv --goal b --distance)")
          .out ==
      "id,board,other_keys,distance,error,goal\n7,a1,,4,,1 2 3/8 0 4/7 6 "
      "5\n,a2,\"{\"\"x\"\":1}\",5,,"
      "1 2 3/8 0 4/7 6 5\n");
  CHECK(
      run(R"(printf 'p: 123456708\nq: 213456780\n' | tilebase-lookup --format csv --count)").out ==
      "id,board,distance,length,moves,paths,error,goal,rules\np,1 2 3/4 5 6/7 0 8,1,1,R,1,,1 2 3/4 "
      "5 6/7 8 0,"
      "single\n"
      "q,2 1 3/4 5 6/7 8 0,-1,,unsolvable,0,,1 2 3/4 5 6/7 8 0,single\n");
  CHECK(run("echo 283104765 | tilebase-lookup --format csv --goal b --rules multi --moves tile | "
            "tilebase-lookup check")
            .err == "1 answer: 1 optimal\n");
}

TEST_CASE("a spreadsheet takes no board that is written in a CSV for a number or a date", "[cli]") {
  for (const std::string command :
       {"stats sample 3x3 --count 50 --seed 1", "stats sample 2x2 --count 12 --seed 1",
        "stats hardest 3x3 --count 9", "stats 2x2 --goal 03/21 --goal 01/32",
        "lookup 102345678 blank-first --moves boards", "lookup 30/21 03/21 --moves boards"}) {
    const std::string sheet = run("tilebase-" + command + " --format csv").out;
    CAPTURE(command, sheet);
    CHECK(!matches_in(sheet, "(\\d \\d/\\d \\d)").empty());
    CHECK(matches_in(sheet, "[,\n](\\d{4,}|\\d+/[\\d/]+)(?=[,\n])").empty());
  }
  CHECK(run("tilebase-lookup 123456078 --moves boards --format csv | tilebase-lookup check").err ==
        "1 answer: 1 optimal\n");
}

TEST_CASE("a picture of a path has its boards, its moves and the tiles that moved", "[cli]") {
  const std::string path = run("tilebase-lookup 12/03 --format svg").out;
  CHECK(matches_in(path, ">([^<]+)</text>") ==
        "1 2 3 start 1 2 3 1: R 1 move (the way the blank goes)");
  CHECK(matches_in(path, "#ffc857\"/><text[^>]*>(\\d)") == "3");
  CHECK(matches_in(run("echo 12/03 | tilebase-lookup --format svg").out, "(1: R)") == "1: R");
  const std::string board = run("tilebase-lookup apply 12/03 U --format svg").out;
  CHECK(matches_in(board, "<text (x=[^/]+)</") ==
        R"(x="74" y="35">2 x="26" y="83">1 x="74" y="83">3)");
  const Outcome two = run("printf '12/03\\n12/30\\n' | tilebase-lookup --method bfs --format dot");
  CHECK((two.code == 2 && has(two.err, "a picture is of one board")));
}

TEST_CASE("a long path is thinned, and ends with its last board", "[cli]") {
  const Board start = goal_board(NamedGoal::standard, {10, 10});
  Path path;
  while (path.size() < 10'001)
    path.push_back({path.size() % 2 == 0 ? Direction::up : Direction::down});
  CHECK(matches_in(to_svg(start, path), ">after ([0-9,]+)") == "2,001 4,002 6,003 8,004 10,001");
  CHECK(has(error_of([&] { to_svg(start, path, Rules::single, {}, true); }),
            "limit of 1,000,000 cells"));
}

TEST_CASE("a search tree has the edges of the trace, and says if it is cut", "[cli]") {
  const std::string tree = run("tilebase-lookup 123456078 --method astar --trace --format dot").out;
  CHECK(matches_in(tree, "(\\d -> \\d)") == "1 -> 2 1 -> 3 3 -> 4 3 -> 5");
  CHECK(matches_in(tree, "(\\d) \\[label=\" R\", penwidth") == "3 5");
  CHECK(matches_in(tree, ">(#[^<]+)") == "#1 (1) #2 #3 (2) #4 #5");
  const Outcome cut =
      run("tilebase-lookup 867254301 --method bfs --trace --format dot --node-limit 1500");
  CHECK((cut.code == 3 && has(cut.out, "first 1,000 are drawn") && cut.out.ends_with("}\n")));
}

TEST_CASE("a search that cannot promise the shortest path does not claim it", "[cli]") {
  for (const std::string method : {"dfs", "greedy", "astar --heuristic nilsson"}) {
    const Outcome outcome = run("tilebase-lookup 12/03 --order RULD --json --method " + method);
    const auto object = nlohmann::json::parse(outcome.out);
    CHECK((outcome.code == 4 && object["optimal"] == false && object["distance"].is_null() &&
           object["length"] == 1));
  }
}

TEST_CASE("moves may be unquoted, or come from a pipe", "[cli]") {
  CHECK(run("tilebase-lookup apply 1 2 3 4 5 6 0 7 8 7 8").out == "123456780\n");
  CHECK(run("tilebase-lookup invert 8 2 1 8").out == "8 1 2 8\n");
  CHECK(run("tilebase-lookup invert DRUL | tilebase-lookup apply b - --moves tile --json").out ==
        R"({"shape":[3,3],"start":[1,2,3,8,0,4,7,6,5],"length":4,"board":[2,8,3,1,0,4,7,6,5]})"
        "\n");
  CHECK(run("tilebase-lookup invert 023156478 4 8 --rules multi").out == "7 1\n");
}

TEST_CASE("apply takes a file, and goes on past a bad record", "[cli]") {
  const Outcome outcome = run(
      R"(printf 'board,moves\n123456078,RR\n123456078,L\n12/03,U\n' | tilebase-lookup apply --file -)");
  CHECK((outcome.code == 2 && outcome.out == "123456780\nline 3: error\n02/13\n"));
}

TEST_CASE("an option that a command, a format or a search has no use for is refused", "[cli]") {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"a1 --steps", "--steps goes only with check"},
      {"invert U --goal b", "--goal does not go with moves that have no start"},
      {"invert U --shape 2x2", "--shape does not go with moves that have no start"},
      {"invert U --format svg", "invert cannot write svg"},
      {"apply a1 U --style words", "--style does not go with apply"},
      {"check a1 U --format csv", "--format does not go with one answer"},
      {"a1 --format csv --hints", "--hints does not go with --format csv"},
      {"a1 --format svg --json", "--format does not go with --json"},
      {"a1 --format dot", "--format dot draws a search tree"},
      {"a1 --method all --format svg", "--format does not go with --method all"},
      {"a1 --goal-test expand", "--goal-test requires --method"},
      {"a1 --method idastar --goal-test expand", "--goal-test does not go with --method idastar"},
      {"a1 --method dfs --tie-break lifo", "--tie-break does not go with --method dfs"},
      {"a1 --method ucs --heuristic nilsson", "--heuristic does not go with --method ucs"}};
  for (const auto& refusal : refusals) {
    const Outcome outcome = run("tilebase-lookup " + refusal.first);
    CAPTURE(refusal.first, outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, refusal.second)));
  }
}

}  // namespace tilebase::test
