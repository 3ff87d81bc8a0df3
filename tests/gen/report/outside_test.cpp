// Hands the exports, the plots and the page to the programs that users open them with.
#include "tests/support/catch.hpp"
#include "tests/support/hollow_table.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

std::string beside(const std::string& name) {
  return "'" + source_path("tests/gen/report/" + name).string() + "'";
}

// Debian's NumPy is seen only by Debian's Python, which need not be the first on the PATH.
std::string python() {
  return run("python3 -c 'import numpy'").code == 0 ? "python3 " : "/usr/bin/python3 ";
}

void require_success(const std::string& commands, const Scratch& folder = {}) {
  const Outcome outcome = run("set -e; " + commands, folder);
  CAPTURE(commands, outcome.out, outcome.err);
  REQUIRE(outcome.code == 0);
}

}  // namespace

TEST_CASE("NumPy reads the npy export", "[.][slow][outside]") {
  for (const std::string puzzle :
       {"3x3", "2x4 --rules multi --goal 3107/5246", "3x2 --rules diagonal --goal spiral"}) {
    require_success("tilebase-stats export " + puzzle + " --format npy -o arrays;" +
                    "tilebase-stats export " + puzzle + " --format boards -o boards;" + python() +
                    beside("check_npy.py") + " arrays boards");
  }
}

TEST_CASE("NumPy finds a sample's estimates in exported pattern databases", "[.][slow][outside]") {
  for (const std::string puzzle : {"3x3 --goal spiral", "3x4 --goal blank-first"}) {
    require_success("tilebase-stats export " + puzzle + " --patterns 1-4/5,6/" +
                    (puzzle[2] == '3' ? "7,8" : "7-11") + " --format npy -o patterns;" +
                    "tilebase-stats sample " + puzzle + " --count 50 --seed 1 -o boards.npy;" +
                    python() + beside("check_patterns.py"));
  }
}

TEST_CASE("Node gets the answers of tilebase-lookup from the js export", "[.][slow][outside]") {
  for (const std::string puzzle :
       {"3x3 --goal standard", "2x4 --goal 3107/5246", "3x2 --goal 20/53/14", "2x2 --goal 01/23"}) {
    require_success("tilebase-stats export " + puzzle + " --format js -o puzzle.mjs;" +
                    "tilebase-stats export " + puzzle + " --format csv -o states.csv;" +
                    "tilebase-lookup --file states.csv --json --shape " + puzzle +
                    " >answers; node " + beside("check_module.mjs"));
  }
}

TEST_CASE("Node gets a plain search's answers from a js export with walls", "[.][slow][outside]") {
  for (const std::string puzzle :
       {"3x3 '1 2 3/4 = 5/6 7 0'", "3x4 '=1 2 3 =/= 6 7 8/= 10 11 0'", "2x4 '1 2 = 4/5 0 7 6'",
        "2x4 '1 2 = 3/4 0 = 5'", "2x2 '1 0/= ='"}) {
    require_success("set -- " + puzzle +
                    R"(; tilebase-stats export $1 --goal "$2" --format js -o puzzle.mjs; node )" +
                    beside("check_walled_module.mjs") + R"( "$2")");
  }
}

TEST_CASE("browsers play the report to the goal, and read the plots", "[.][slow][outside]") {
  const Scratch folder;
  write_hollow_2x7_table(folder / "2x7.tlb");
  require_success("node " + beside("check_page.mjs"), folder);
}

}  // namespace tilebase::test
