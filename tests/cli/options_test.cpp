// What holds for the options of every program.
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

// The options that take a value, from the program's own help.
std::vector<std::string> valued_options_of(const std::string& program) {
  std::istringstream names(
      run(program + R"( --help-all | sed -nE 's/^  (--[a-z-]+)(, -.)? [[A-Z].*/\1/p')").out);
  std::vector<std::string> options;
  for (std::string name; names >> name;) options.push_back(name);
  return options;
}

void check_refused(const std::string& command, const std::string& words) {
  const Outcome outcome = run(command + " </dev/null");
  CAPTURE(command, outcome.err);
  CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, words)));
}

}  // namespace

TEST_CASE("no option that takes one value takes two, or none", "[cli]") {
  for (const std::string program : {"tilebase-lookup", "tilebase-gen", "tilebase-stats"}) {
    const std::vector<std::string> options = valued_options_of(program);
    REQUIRE(options.size() > 10);
    for (const std::string& option : options) {
      const bool repeats =
          option == "--field" || (program == "tilebase-lookup" && option == "--heuristic") ||
          (program == "tilebase-stats" && (option == "--goal" || option == "--rules"));
      const std::string once = program + " " + option;
      if (!repeats)
        check_refused(once + " 5 " + option + "=10", option + " is given more than once");
      if (option == "--patterns") continue;
      for (const char* rest : {"", " --json", "= 3x3", " ''"})
        check_refused(once + rest, "needs a value");
    }
  }
}

TEST_CASE("nor is a second value taken under another spelling", "[cli]") {
  check_refused("tilebase-gen 2x2 -o a --output b", "--output is given more than once");
  check_refused("tilebase-stats report 2x2 -oa -ob", "--output is given more than once");
  check_refused("tilebase-stats 2x2 --json --format csv", "--format does not go with --json");
  check_refused("tilebase-stats sample 2x2 --goal spiral --goal standard", "one puzzle");
  check_refused("tilebase-lookup a1 b --goal standard", "--goal does not go with");
  check_refused("tilebase-lookup - --file s", "--file does not go with -");
  check_refused("tilebase-lookup --field board=a --field board=b", "one role to both");
  check_refused("tilebase-lookup --field board=a --field goal=a", "two roles");
  check_refused("tilebase-lookup a1 --json=false", "takes no value");
  const std::string pasted = R"(tilebase-lookup '{"start":"a1","goal":"spiral","rules":"multi"}')";
  check_refused(pasted + " --goal standard", "another is given");
  check_refused(pasted + " standard", "another is given");
  check_refused(pasted + " --rules single", "--rules does not go with");
  CHECK(run(pasted + " --goal 123804765 --rules multi --distance --distance").out == "4\n");
}

TEST_CASE("options may come before a command, a shape or a board", "[cli]") {
  CHECK(run("tilebase-lookup --goal spiral check a1 ULDR").code == 0);
  CHECK(run("tilebase-lookup --distance -- 123456708").out == "1\n");
  CHECK(run("tilebase-gen --patterns 2x4 | wc -l; tilebase-gen --patterns 3-2-2 2x4 | wc -l").out ==
        "2\n3\n");
}

TEST_CASE("a remedy says which options it replaces", "[cli]") {
  const Scratch folder;
  const std::string pattern = run("tilebase-gen 2x4 --patterns -o set | head -1", folder).out;
  const std::string ask = "tilebase-lookup 1234/5607 --distance";
  CHECK(has(run(ask + " --table " + pattern, folder).err,
            "give --tables FOLDER in place of --table set/"));
  CHECK(run(ask + " --tables set", folder).out == "1\n");
}

TEST_CASE("a table that cannot be opened gets one warning, however many boards need it", "[cli]") {
  const Outcome outcome =
      run("mkdir tables; name=2x2-single-blank-r2c2-full.tlb; ln -s $name tables/$name; "
          "printf 'board,goal\\n12/03,12/30\\n12/03,01/23\\n12/03,12/30\\n' | tilebase-lookup "
          "--distance");
  CAPTURE(outcome.err);
  CHECK((outcome.code == 0 && outcome.out == "1\n-1\n1\n"));
  CHECK((outcome.err.starts_with("warning: ") && has(outcome.err, "r2c2-full.tlb")));
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

TEST_CASE("the command that is advised makes its table where the search will look", "[cli]") {
  const Scratch folder;
  const std::string ask =
      "program=$(type -P tilebase-lookup); PATH=/nowhere; \"$program\" 12345/67809 --json "
      "--no-generate --tables 'my tables'";
  const std::string advice = run(ask, folder).err;
  REQUIRE(has(advice, "run: "));
  REQUIRE(run("PATH=/nowhere; " + advice.substr(advice.find("run: ") + 5), folder).code == 0);
  const Outcome after = run(ask, folder);
  CHECK((has(after.out, "rank") && after.err.empty()));
}

}  // namespace tilebase::test
