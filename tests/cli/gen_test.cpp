#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/process.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

using nlohmann::json;
using Refusals = std::vector<std::pair<std::string, std::string>>;

void wait_for_temporary(const Scratch& folder) {
  for (int tries = 0; tries < 60'000 && folder.names().size() < 2; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  REQUIRE(folder.names().size() >= 2);
}

}  // namespace

TEST_CASE("a table is made, found either way round, described and verified", "[cli]") {
  const Scratch folder;
  CHECK(has(run("tilebase-lookup 12/34/56/78/09 --goal blank-first --no-generate", folder).out,
            "5 rows x 2 columns"));
  CHECK(has(run("tilebase-lookup 12/34/56/78/09 --no-generate", folder).err,
            "run: tilebase-gen 5x2"));
  const std::string path = "tables/2x5-single-blank-r2c5-full.tlb";
  CHECK(run("tilebase-gen 2x5", folder).out == path + "\n");
  for (const std::string board : {"12/34/56/78/09", "12345/67809"}) {
    const Outcome outcome = run("tilebase-lookup --json " + board, folder);
    const json reply = json::parse(outcome.out);
    CHECK((reply.contains("rank") && reply["distance"] == 1 && outcome.err.empty()));
  }
  const json info = json::parse(run("tilebase-gen info --json " + path, folder).out);
  CHECK(info["fingerprint"] == "7c7781fa01b46a40c04636b41370af21");
  CHECK(info["counts"] == published_counts("2x5-single-corner"));
  CHECK(has(run("tilebase-gen verify " + path, folder).out, "1,814,400 distances, parent sets"));
  CHECK(has(run("tilebase-gen verify --bytes-only " + path, folder).out, "were not checked"));
  CHECK(has(run("tilebase-gen verify --sample 99 --seed 7 " + path, folder).out,
            "99 states (seed 7)"));
  const Outcome other = run("tilebase-lookup a1 --table " + path, folder);
  CHECK((other.code == 2 && other.out.empty()));
  CHECK((has(other.err, "for 2x5") && has(other.err, "but this needs 3x3")));
}

TEST_CASE("tables live where the environment says", "[cli]") {
  const auto folder_of = [](const std::string& setting) {
    return run("unset TILEBASE_TABLES XDG_DATA_HOME; dirname $(HOME=h " + setting + ")").out;
  };
  CHECK(folder_of("tilebase-gen 2x2") == "h/.local/share/tilebase\n");
  CHECK(folder_of("XDG_DATA_HOME=x tilebase-gen 2x2") == "h/.local/share/tilebase\n");
  CHECK(folder_of("XDG_DATA_HOME=$PWD/x tilebase-gen 2x2").ends_with("/x/tilebase\n"));
  CHECK(folder_of("XDG_DATA_HOME=x TILEBASE_TABLES=t tilebase-gen 2x2") == "t\n");
  CHECK(folder_of("TILEBASE_TABLES=t tilebase-gen 2x2 --tables d") == "d\n");
}

TEST_CASE("the distribution in each format", "[cli]") {
  const std::string published = read_file(source_path("data/published/3x3-single-corner.tsv"));
  CHECK(run("tilebase-gen 3x3 --count-only").out == published);
  CHECK(run("tilebase-stats 3x3 --format tsv").out == published);
  CHECK(run("tilebase-stats 3x3 --format csv | cut -d, -f1,2 | tr , '\\t'").out ==
        "depth\tstates\n" + published);
  const json depths = json::parse(run("tilebase-stats 3x3 --json").out);
  CHECK((depths["states"] == 181'440 && depths["max_depth"] == 31));
  CHECK(std::lround(depths["mean"].get<double>() * 10'000) == 219'724);
  CHECK(has(run("tilebase-stats 3x3").out, "24  24,047  13.25%"));
  CHECK(json::parse(run("tilebase-stats 5x2 --rules multi --json").out)["counts"] ==
        published_counts("2x5-multi-corner"));
  CHECK(has(run("tilebase-stats 2x7").err, "tilebase-gen 2x7"));
}

TEST_CASE("what the system or a table refuses is one line and exit code 3", "[cli]") {
  const Scratch folder;
  REQUIRE(run("tilebase-gen 3x3 -o good; head -c 9999 good >cut; seq 999 >foreign; mkfifo fifo; "
              "mkdir tables; cp cut tables/3x3-single-blank-r3c3-full.tlb",
              folder)
              .code == 0);
  const std::string good = read_file(folder / "good");
  const std::vector<std::string> names = folder.names();
  for (const auto& [command, fault] : Refusals{
           {"tilebase-lookup 123456708", "full.tlb is damaged: it has 9999 bytes"},
           {"tilebase-stats 3x3", "full.tlb is damaged: it has 9999 bytes"},
           {"tilebase-lookup a1 --table foreign", "foreign is not a tilebase table"},
           {"tilebase-gen info cut", "cut is damaged: it has 9999 bytes"},
           {"tilebase-gen info fifo", "fifo is not an ordinary file"},
           {"tilebase-gen info absent", "cannot open absent: No such file"},
           {"tilebase-gen verify good cut", "cut is damaged"},
           {"tilebase-gen 3x3 -o fifo", "cannot write fifo: it is not an ordinary file"},
           {"tilebase-gen 3x3 -o absent/table", "cannot write absent/table: No such file"},
           {"tilebase-gen 5x5 --whole -o good", "a compact table of the whole 5x5 puzzle needs"},
           {"tilebase-gen 100x100 --count-only", "a count of the whole 100x100 puzzle needs"},
           {"ulimit -f 50; tilebase-gen 3x3 -o good", "cannot write good: File too large"}}) {
    const Outcome outcome = run(command, folder);
    CAPTURE(outcome.err);
    CHECK((outcome.code == 3 && has(outcome.err, fault)));
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
  CHECK((read_file(folder / "good") == good));
  CHECK(folder.names() == names);
}

TEST_CASE("an option that a command would not use is refused", "[cli]") {
  const Scratch folder;
  REQUIRE(run("tilebase-gen 2x2 -o t", folder).code == 0);
  for (const auto& [command, fault] :
       Refusals{{"gen info t --threads 2", "--threads does not go with info"},
                {"gen 2x4 --patterns --layout full", "always compact; leave out --layout"},
                {"gen 2x2 --plan --threads many", "--threads takes a whole number"},
                {"gen 2x2 --plan --checkpoint-every soon", "--checkpoint-every takes a time"},
                {"stats export 2x3 --format boards --table t", "but this needs 2x3"}}) {
    const Outcome outcome = run("tilebase-" + command, folder);
    CAPTURE(outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, fault)));
  }
  const Outcome plan = run("tilebase-gen 2x2 --plan -o u", folder);
  CHECK((plan.code == 0 && plan.err.empty() && plan.out.ends_with("\noutput       u\n")));
  CHECK(folder.names() == std::vector<std::string>{"t"});
}

TEST_CASE("a tables folder that is named and missing gets one warning", "[cli]") {
  for (const std::string command :
       {"lookup 123456708", "stats 2x2", "stats hardest 2x2", "stats sample 2x2 --seed 1",
        "stats audit 2x2 --heuristic manhattan", "stats export 2x2 --format csv",
        "stats report 2x2 -o -"}) {
    CAPTURE(command);
    const Outcome outcome = run("tilebase-" + command + " --tables absent");
    CHECK((outcome.code == 0 && outcome.err.starts_with("warning: there is no folder absent")));
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
  CHECK(run("tilebase-stats 2x2; tilebase-stats 2x2 --tables .").err.empty());
  const Outcome made = run("tilebase-gen 2x2 --tables new");
  CHECK((made.out.starts_with("new/") && !has(made.err, "warning")));
}

#if TILEBASE_CAN_LIMIT_MEMORY
TEST_CASE("a set whose last table would not fit is refused before the first", "[cli]") {
  const std::string limited = "ulimit -d 40000; ";
  const Scratch folder;
  const Outcome outcome = run(limited + "tilebase-gen 4x4 --patterns 1-3/4-7/8-15", folder);
  CHECK((outcome.code == 3 && has(outcome.err, "a set with a pattern of 8 tiles needs")));
  CHECK((outcome.out.empty() && fs::is_empty(folder / "tables")));
}
#endif

TEST_CASE("a folder with part of a pattern set gets a warning", "[cli]") {
  const Scratch folder;
  REQUIRE(run("tilebase-gen 2x4 --patterns 1-3/4-7", folder).code == 0);
  const Outcome whole = run("tilebase-gen verify tables", folder);
  CHECK((whole.code == 0 && whole.err.empty()));
  CHECK(std::count(whole.out.begin(), whole.out.end(), '\n') == 2);
  CHECK(has(whole.out, "pattern-15.tlb: ok: every byte checked, and all 552 distances"));
  CHECK(has(whole.out, "pattern-6a.tlb: ok: every byte checked, and all 3,192 distances"));
  REQUIRE(run("rm $(tilebase-gen 2x4 --patterns 1,5/2,6/3,4,7 | tail -2)", folder).code == 0);
  for (const std::string command : {"verify", "info"}) {
    const Outcome outcome = run("tilebase-gen " + command + " tables", folder);
    CHECK(outcome.code == 0);
    CHECK(has(outcome.err, "tables has only part of a set of pattern databases (tiles 1,5)"));
  }
}

TEST_CASE("a flipped bit in a pattern database ends a search, and names the file", "[cli]") {
  const Scratch folder;
  const std::string made = run("tilebase-gen 4x4 --patterns 6-6-3", folder).out;
  const std::string name = made.substr(0, made.find('\n'));
  const std::string good = read_file(folder / name);
  // Some parts are first read for the start's estimate, and others deep in the search.
  for (const std::size_t offset : {100'000, 500'000, 900'000}) {
    std::string damaged = good;
    damaged.at(offset) ^= 1;
    write_file(folder / name, damaged);
    const Outcome outcome =
        run("tilebase-lookup '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' blank-first --time-limit 0",
            folder);
    CAPTURE(offset, outcome.err);
    CHECK((outcome.code == 3 && has(outcome.err, name + " is damaged")));
  }
}

TEST_CASE("Ctrl-C leaves the old table and no stray file", "[cli]") {
  const Scratch folder;
  write_file(folder / "table", "old");
  Process gen("exec tilebase-gen 2x6 --rules diagonal --threads 1 -o table", folder.path());
  wait_for_temporary(folder);
  gen.signal(SIGINT);
  CHECK(gen.finish().code == 128 + SIGINT);
  CHECK(folder.names() == std::vector<std::string>{"table"});
  CHECK(read_file(folder / "table") == "old");
}

TEST_CASE("neither a kill at any point nor a second run damages a table", "[cli]") {
  const Scratch folder;
  const std::string make = "tilebase-gen 2x5 -o table";
  const auto start = std::chrono::steady_clock::now();
  REQUIRE(run(make, folder).code == 0);
  const auto whole_run = std::chrono::steady_clock::now() - start;
  const std::string good = read_file(folder / "table");
  for_seeds(30, [&](std::mt19937_64& random) {
    Process gen("exec " + make, folder.path());
    std::this_thread::sleep_for(whole_run * between(0, 100, random) / 100);
    gen.signal(SIGKILL);
    gen.finish();
    REQUIRE((read_file(folder / "table") == good));
  });
  CHECK(run(make + " & " + make + " && wait $!", folder).code == 0);
  CHECK((read_file(folder / "table") == good));
  CHECK(folder.names() == std::vector<std::string>{"table"});
}

TEST_CASE("a long run shows its progress on a terminal", "[.slow]") {
  const Scratch folder;
  const std::string shown =
      Process("tilebase-gen 2x6 --rules diagonal --threads 1 --count-only", folder.path(), 80)
          .finish()
          .out;
  CHECK((has(shown, "\rsweep  [#") && has(shown, ", depth ") && has(shown, " states, ") &&
         has(shown, " left")));
}

TEST_CASE("--tables is refused where no folder is used", "[cli]") {
  const Scratch folder;
  REQUIRE(run("tilebase-gen 2x2 -o t", folder).code == 0);
  for (const std::string command :
       {"gen 2x2 -o u", "gen verify t", "stats --table t",
        "gen 2x2 --count-only --checkpoint-dir u", "lookup 12/03 --table t"}) {
    const Outcome outcome = run("tilebase-" + command + " --tables .", folder);
    CAPTURE(command, outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, "--tables")));
  }
}

}  // namespace tilebase::test
