#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/hollow_table.hpp"
#include "tests/support/process.hpp"
#include "tilebase/gen/distribution.hpp"

namespace tilebase::test {
namespace {

using nlohmann::json;

Outcome stats(const std::string& arguments) { return run("tilebase-stats " + arguments); }

std::vector<json> json_lines(const std::string& text) {
  std::vector<json> objects;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) objects.push_back(json::parse(line));
  return objects;
}

}  // namespace

TEST_CASE("distributions go side by side", "[stats]") {
  const std::string four = "3x3 --goal standard --goal spiral --rules single --rules multi";
  const std::vector<json> lines = json_lines(stats(four + " --json").out);
  REQUIRE(lines.size() == 4);
  CHECK(lines[1]["counts"] == published_counts("3x3-multi-corner"));
  CHECK(lines[2]["counts"] == published_counts("3x3-single-centre"));
  CHECK(stats(four + " --format csv")
            .out.starts_with("depth,standard single,standard multi,spiral single,spiral multi\n"));
  CHECK(stats("2x2 2x3 --format tsv").out.ends_with("21\t0\t1\n"));
  CHECK(json_lines(stats("2x2 --by-blank --json").out).at(3)["counts"] == json{1, 0, 0, 0, 2});
  CHECK(has(stats("2x2 --format csv").out, "\n5,2,0.16666666666666666,0.9166666666666666,1\n"));
}

TEST_CASE("a table can stand for the shape", "[stats]") {
  const Scratch folder;
  REQUIRE(run("tilebase-gen 3x3 --goal spiral --layout compact -o t", folder).code == 0);
  CHECK(json::parse(run("tilebase-stats hardest --table t --json", folder).out)["boards"].size() ==
        published_counts("3x3-single-centre").back());
  const Outcome other = run("tilebase-stats hardest 3x3 --table t", folder);
  CHECK((other.code == 2 && has(other.err, "row 2, column 2")));
  const Outcome damaged = run(
      "printf x | dd of=t bs=1 seek=9000 conv=notrunc; tilebase-stats sample --table t", folder);
  CHECK((damaged.code == 3 && damaged.out.empty() && has(damaged.err, "t is damaged")));
}

TEST_CASE("a large table's distribution and report need only its header", "[stats]") {
  const Scratch folder;
  write_hollow_2x7_table(folder / "t");
  CHECK(json::parse(run("tilebase-stats 2x7 --table t --json", folder).out)["max_depth"] == 108);
  const std::string page = run("tilebase-stats report 2x7 --table t -o -", folder).out;
  CHECK((has(page, "43,589,145,600") && has(page, "limit is 12 cells")));
}

TEST_CASE("tilebase-lookup agrees with a sample in every format", "[stats]") {
  for (const std::string format : {"boards", "csv", "json"}) {
    CHECK(stats("sample 5x2 --goal spiral --depth 39..40 --per-depth --count 2 --seed 9 --format " +
                format + " >s; tilebase-gen 5x2 --goal spiral >&2;" +
                "tilebase-lookup --file s --goal spiral --distance")
              .out == "39\n39\n40\n40\n");
  }
  const Outcome unseeded = stats("sample 3x3 --count 5");
  CHECK(std::count(unseeded.out.begin(), unseeded.out.end(), '\n') == 5);
  CHECK(stats("sample 3x3 --count 5 " + unseeded.err.substr(unseeded.err.find("--seed"))).out ==
        unseeded.out);
}

TEST_CASE("an estimate is the same in every format", "[stats]") {
  const std::string asked = "3x3 --estimate 2000 --seed 5";
  const json whole = json::parse(stats(asked + " --json").out);
  CHECK((whole["boards"] == 2000 && whole["states"] == 181'440));
  CHECK((whole["mean_interval"][0] < 21.9724 && whole["mean_interval"][1] > 21.9724));
  const int at_24 = whole["counts"][24];
  CHECK(whole["shares"][24] == at_24 / 2000.0);
  CHECK(has(stats(asked + " --format csv").out, "\n24," + std::to_string(at_24) + ","));
  CHECK(has(stats(asked + " --format tsv").out, "\n24\t" + std::to_string(at_24) + "\n"));
  CHECK(has(stats(asked).out, "   24     " + std::to_string(at_24) + "  "));
  CHECK(has(stats(asked + " --plot -").out,
            "<title>" + std::to_string(at_24) + " states at 24 moves"));
  CHECK(has(stats("3x3 --estimate 5").err, "to draw these again, add --seed "));
  CHECK(has(stats("3x3 --seed 5").err, "only with --estimate N"));
  CHECK(has(stats("4x4").err, "--estimate"));
}

TEST_CASE("a sample of any depth takes any shape, and a hopeless depth is refused", "[stats]") {
  const json large = json::parse(stats("sample 100x100 --seed 1 --json").out);
  CHECK((large["start"].size() == 10'000 && large["distance"].is_null()));
  for (const char* hopeless : {"sample 10x10 --depth 500", "10x10 --estimate 10"}) {
    const Outcome refused = stats(hopeless);
    CHECK((refused.code == 2 && has(refused.err, "distances of random 10x10 boards")));
  }
  CHECK(has(stats("sample 4x4 --depth 10.. --per-depth").err, "give a range"));
  CHECK(has(stats("sample 100x100 --count 6000000").err, "the limit is 5,000,000"));
}

TEST_CASE("4x4 is sampled and estimated from an empty folder", "[.][slow][stats]") {
  const Scratch folder;
  const auto output = [&](const std::string& command) {
    return run("TILEBASE_GENERATE=1 " + command, folder);
  };
  const json found = json::parse(output("tilebase-stats 4x4 --estimate 1500 --seed 1 --json").out);
  CHECK((found["mean_interval"][0] < 52.59 && found["mean_interval"][1] > 52.59));
  const Distribution published{published_counts("4x4-single-corner")};
  int missed = 0;
  for (int depth = 40; depth < 65; ++depth) {
    const json& interval = found["share_intervals"][depth];
    missed += interval[0] > published.share(depth) || interval[1] < published.share(depth) ? 1 : 0;
  }
  CHECK(missed <= 4);
  CHECK(output("tilebase-stats sample 4x4 --depth 37..42 --per-depth --seed 1 | tilebase-lookup "
               "--distance")
            .out == "37\n38\n39\n40\n41\n42\n");
  const Outcome refused = output("tilebase-stats sample 4x4 --depth 79");
  CHECK((refused.code == 2 && has(refused.err, "that would take about ")));
}

TEST_CASE("a remedy names no option that only tilebase-lookup has", "[stats]") {
  const Outcome two =
      run("printf '12/30,12/03\\n12/03,12/30\\n' | tilebase-stats audit 2x2 --values -");
  CHECK(two.err.ends_with("both hold boards; name them in a header\n"));
  const Outcome flat = run("echo 123450,1 | tilebase-stats audit 2x2 --values -");
  CHECK((flat.code == 2 && has(flat.err, "has no shape") && !has(flat.err, "--shape")));
}

TEST_CASE("what is advised for a puzzle that does not fit would not itself be refused", "[stats]") {
  const std::string partial = stats("5x5 --goal fringe").err;
  CHECK((has(partial, "name fewer tiles") && !has(partial, "tilebase-gen")));
  CHECK(has(stats("sample 3x3 --fill").err, "there is none to fill"));
}

TEST_CASE("the deepest boards of the 4x4 fringe are picked, not waited for", "[.][slow][stats]") {
  const Scratch folder;
  run("tilebase-gen 4x4 --goal fringe --layout compact -o fringe.tlb", folder);
  CHECK(run("tilebase-stats sample --table fringe.tlb --depth 61 --seed 1 | tilebase-lookup --goal "
            "fringe --table fringe.tlb --distance",
            folder)
            .out == "61\n");
}

TEST_CASE("an audit's exit code is its verdict", "[stats]") {
  const Outcome passed = stats("audit 3x3 --heuristic manhattan");
  CHECK((passed.code == 0 &&
         has(passed.out, "mean value  14.000, against a mean distance of 21.972")));
  const Outcome failed = stats("audit 3x3 --heuristic linear-conflict-pairs --json");
  const json found = json::parse(failed.out);
  CHECK((failed.code == 1 && found["overestimated"] == 7 && found["inconsistent"] == 1'800));

  const std::string puzzle = " 2x4 --goal 3107/5246 --rules multi ";
  const auto audit_of = [&](const std::string& value, const std::string& options) {
    return stats("export" + puzzle + "--format csv | awk -F, 'NR > 1 { print " + value +
                 " }' | tilebase-stats audit" + puzzle + "--values - " + options);
  };
  CHECK(json::parse(audit_of("$2", "--json").out)["exact"] == 20'160);
  for (const std::string allowed : {"", "--allow-inconsistent"}) {
    const Outcome steep = audit_of("($2 == 2 ? 2 : 0)", allowed);
    CHECK(steep.code == (allowed.empty() ? 1 : 0));
    CHECK((has(steep.out, "admissible  yes") && has(steep.out, "has value 2 at distance 2")));
  }
  const Outcome over = audit_of("$2 + 0.5", "--allow-inconsistent");
  CHECK((over.code == 1 && has(over.out, "overestimates 20,160 of 20,160 states")));
  CHECK(json::parse(audit_of("1e308", "--json").out)["overestimated"] == 20'160);
  const Outcome bad = audit_of("(NR == 78 ? \"x\" : 0)", "");
  CHECK((bad.code == 2 && has(bad.err, "line 77")));
}

TEST_CASE("an export or a sample of every state audits as exact", "[stats]") {
  const std::string puzzle = " 3x2 --goal 20/53/14 --rules multi ";
  const std::string audit = " | tilebase-stats audit" + puzzle + "--json --values -";
  for (const std::string& source :
       {"export" + puzzle + "--format csv", "sample" + puzzle + "--count 360 --seed 1 --json"}) {
    CHECK(json::parse(stats(source + audit).out)["exact"] == 360);
    const Outcome other = stats(source + " | tilebase-stats audit 3x2 --values -");
    CHECK((other.code == 2 && has(other.err, "give --goal 20/53/14")));
  }
  // Each board is written down its columns, with x for the blank.
  const Outcome own = stats(
      "export 2x2 --format csv | sed -E '1s/.*/mine,h,g/; s/^(.)(.).(.)(.)(,.,).*/\\1 \\3 \\2 "
      "\\4\\59/;"
      "s/0([ ,].*,)/x\\1/' | tilebase-stats audit 2x2 --values - --field board=mine --blank x "
      "--column-major --json");
  CHECK(json::parse(own.out)["exact"] == 12);
}

TEST_CASE("what tilebase-stats cannot do is refused in one line, with no file left", "[stats]") {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"5x5", "limit is 16 cells"},
      {"hardest 2x7", "limit is 12 cells"},
      {"hardest 4x4", "limit is 12 cells"},
      {"audit 100x100 --heuristic manhattan", "limit is 12 cells"},
      {"export 3x5 --format boards -o f", "limit is 12 cells"},
      {"export 2x5 --format js -o f", "limit is 9 cells"},
      {"export 3x3 --format js --rules multi -o f", "single rules only"},
      {"export 3x3 -o f", "--format"},
      {"export 3x3 --format npy", "-o FOLDER"},
      {"4x4 --by-blank --plot f.svg", "tilebase-gen 4x4 --layout full --plan"},
      {"3x3 --plot f.png", ".svg"},
      {"3x3 --log", "--plot"},
      {"3x3 --seed 1", "--seed does not go"},
      {"3x3 hardest", "before the shape"},
      {"hardets 3x3", "no command"},
      {"hardest 3x3 2x2", "one puzzle"},
      {"sample 3x3 --depth deep", "--depth takes"},
      {"sample 3x3 --depth ..x", "--depth takes"},
      {"sample 3x3 --count 0", "--count takes"},
      {"audit 3x3", "one heuristic"},
      {"audit 3x3 --values absent", "no file absent"},
      {"audit 2x2 --heuristic manhattan --blank x", "--heuristic excludes --blank"},
      {"audit 2x2 --values /dev/null --column-major", "does not go with a plain column"},
      {"sample 3x3 --field value=h", "--field does not go with sample"},
      {"report 3x3", "-o FILE.html"}};
  const Scratch folder;
  for (const auto& refusal : refusals) {
    const Outcome outcome = run("tilebase-stats " + refusal.first, folder);
    CAPTURE(refusal.first, outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, refusal.second)));
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
  CHECK(has(run("tilebase-stats report 2x7 -o f", folder).err, "tilebase-gen 2x7"));
  const Outcome full = run("ulimit -f 50; tilebase-stats export 3x3 --format npy -o f", folder);
  CHECK((full.code == 3 && has(full.err, "f/states.npy")));
  CHECK(folder.names().empty());
}

TEST_CASE("the command that is advised for 4x4 runs", "[stats]") {
  const std::string error = stats("4x4").err;
  REQUIRE(has(error, " --plan "));
  const Outcome plan = run(error.substr(error.find("run: ") + 5));
  CHECK((plan.code == 0 && has(plan.out, "10,461,394,944,000")));
}

TEST_CASE("an export that fails keeps the old file, and a closed pipe ends one", "[stats]") {
  const Scratch folder;
  write_file(folder / "f", "old");
  const Outcome failed = run("ulimit -f 50; tilebase-stats export 3x3 --format csv -o f", folder);
  CHECK((failed.code == 3 && has(failed.err, "cannot write f: File too large")));
  CHECK(read_file(folder / "f") == "old");
  const Outcome cut = stats("export 4x3 --format boards | head -1");
  CHECK(cut.out == "0 1 2/3 4 5/6 7 8/9 10 11\n");
  CHECK(cut.err.empty());
}

TEST_CASE("a report has the parts that its puzzle allows, and says why not the rest", "[stats]") {
  const std::string small = stats("report 2x3 -o -").out;
  CHECK((has(small, "id=\"tray\"") && has(small, "Optimal paths")));
  CHECK(stats("report 2x3 -o - | grep -c '{{[a-z_ ]*}}'").out == "0\n");  // no slot is left
  const std::string multi = stats("report 2x3 --rules multi -o -").out;
  CHECK((!has(multi, "<script") && has(multi, "single rules only")));
  const std::string ten = stats("report 2x5 -o -").out;
  CHECK((!has(ten, "<script") && has(ten, "limit is 9 cells") && has(ten, "55 moves")));
  const std::string module = stats("export 3x3 --format js").out;
  CHECK((module.size() < 40'000 &&
         has(module, R"("goal":[1,2,3,4,5,6,7,8,0],"counts":[1,2,4,8,16,20,)")));
}

TEST_CASE("counts up to a depth say that they are cut, in every form", "[stats]") {
  const json cut = json::parse(stats("5x5 --max-depth 4 --json").out);
  CHECK((cut["cut_at"] == 4 && cut["counts"] == json{1, 2, 4, 10, 26}));
  for (const char* figure : {"states", "max_depth", "mean", "median", "mode", "deviation"})
    CHECK(!cut.contains(figure));
  const std::string text = stats("100x100 --max-depth 4").out;
  CHECK(text.starts_with("100 rows x 100 columns, goal standard\n43 states up to depth 4;"));
  CHECK((!has(text, "mean") && !has(text, "greatest") && !has(text, "%")));
  CHECK(has(stats("5x5 --max-depth 4 --plot - --log").out, "counted only up to 4"));
  const std::string both = stats("2x2 5x5 --max-depth 6").out;
  CHECK((has(both, "up to depth 6") && has(both, "12  >266\n") && has(both, "3.0000     ?\n")));
  CHECK(!has(stats("4x4 5x5 --max-depth 6").out, "mean"));
  for (const std::string format : {"text", "tsv", "csv", "json"})
    CHECK(stats("2x3 --max-depth 21 --format " + format).out ==
          stats("2x3 --format " + format).out);
}

TEST_CASE("a count up to a depth leaves no scratch file, however it ends", "[stats]") {
  const Scratch folder;
  const std::string search = "exec tilebase-stats 5x5 --max-depth 21 --memory 1M --scratch s";
  for (const int number : {SIGINT, SIGKILL}) {
    Process process(search, folder.path(), 200);
    process.read_until("keeps the rest in s");
    process.signal(number);
    CHECK(process.finish().code == 128 + number);
    CHECK(fs::is_empty(folder / "s"));
  }
  const Outcome full = run("ulimit -f 500; " + search, folder);
  CHECK((full.code == 3 && full.out.empty() && fs::is_empty(folder / "s")));
  CHECK(has(full.err, "cannot write a scratch file in s: File too large; give --scratch DIR"));
}

#if TILEBASE_CAN_LIMIT_MEMORY
TEST_CASE("a count up to a depth keeps within its memory", "[stats]") {
  // In memory, its layers alone would take 130 MB.
  const std::string search = "tilebase-stats 5x5 --max-depth 20 --threads 2 --json";
  for (const std::string& command :
       {"ulimit -d 80000; " + search + " --memory 16M", "ulimit -d 120000; " + search}) {
    const Outcome outcome = run(command);
    CAPTURE(command, outcome.err);
    REQUIRE(outcome.code == 0);
    CHECK(json::parse(outcome.out)["counts"][20] ==
          published_counts("5x5-single-corner-shallow")[20]);
  }
}
#endif

}  // namespace tilebase::test
