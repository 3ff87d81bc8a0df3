// tilebase-gen's checkpoints and plans.
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

using nlohmann::json;

TEST_CASE("after kill -9, the same job goes on from its checkpoint", "[cli]") {
  const Scratch folder;
  const std::string count = "tilebase-gen 3x4 --count-only";
  Process first("exec " + count + " --checkpoint-every 0 2>&1", folder.path());
  first.read_until("saved depth 3 in tables/3x4-single-blank-r3c4-counts.checkpoint");
  first.signal(SIGKILL);
  CHECK(first.finish().code == 128 + SIGKILL);
  CHECK(run(count + " >/dev/full", folder).code ==
        3);  // a result that is lost keeps its checkpoint
  const Outcome second = run(count, folder);
  CHECK(has(second.err, "going on from depth "));
  CHECK(second.out == read_file(source_path("data/published/3x4-single-corner.tsv")));
  CHECK(fs::is_empty(folder / "tables"));
}

TEST_CASE("a sweep on disk goes on after a signal or a full disk, and leaves nothing", "[cli]") {
  const Scratch folder;
  const std::string count = "tilebase-gen 3x4 --count-only --memory 12M";
  const std::string file = "tables/3x4-single-blank-r3c4-counts.scratch";
  Process killed("exec " + count + " --checkpoint-every 0 2>&1", folder.path());
  CHECK(has(killed.read_until("saved depth 3 in " + file), "using 12 MB of memory"));
  killed.signal(SIGKILL);
  CHECK(killed.finish().code == 128 + SIGKILL);

  const Outcome full = run("ulimit -f 16000; " + count, folder);
  CAPTURE(full.err);
  CHECK((full.code == 3 && has(full.err, "going on from depth ") && has(full.err, "cannot write") &&
         has(full.err, "; the same command goes on from there")));

  Process stopped("exec " + count + " 2>&1", folder.path());
  stopped.read_until("going on from depth ");
  stopped.signal(SIGINT);
  stopped.read_until("; the same command goes on from there");
  CHECK(stopped.finish().code == 128 + SIGINT);

  const Outcome last = run("tilebase-gen 3x4 --count-only", folder);  // though it fits in memory
  CHECK(has(last.err, "saved in " + file));
  CHECK(last.out == read_file(source_path("data/published/3x4-single-corner.tsv")));
  CHECK(fs::is_empty(folder / "tables"));
}

#if TILEBASE_CAN_LIMIT_MEMORY
TEST_CASE("a job that fits only on disk says so, and runs under the limit", "[cli]") {
  const Scratch folder;
  const Outcome outcome =
      run(GENERATE(std::string("ulimit -d 60000"), std::string("ulimit -v 75000")) +
              "; tilebase-gen 2x6 --layout compact -o table --json",
          folder);
  CAPTURE(outcome.err);
  REQUIRE(outcome.code == 0);
  CHECK(has(outcome.err, " of memory, and up to about "));
  CHECK(json::parse(outcome.out)["counts"] == published_counts("2x6-single-corner"));
  CHECK(folder.names() == std::vector<std::string>{"table"});
}
#endif

TEST_CASE("a plan within a stated memory has its disk and its time", "[cli]") {
  const auto plan_in = [](const std::string& memory) {
    return json::parse(run("tilebase-gen 3x5 --count-only --plan --json --memory " + memory).out);
  };
  const json small = plan_in("20G");
  const json large = plan_in("0.1TB");
  CHECK((small["memory_bytes"] == 20e9 && plan_in("20GiB")["memory_bytes"] == 20ULL << 30));
  CHECK((small["scratch_bytes"] > 30e9 && small["scratch_bytes"] < 87e9));
  CHECK((small["disk_bytes"] == small["scratch_bytes"] && large["disk_bytes"] == 0));
  CHECK((large["seconds"] > 0 && small["seconds"] > large["seconds"]));
  for (const auto& [options, fault] : std::vector<std::pair<std::string, std::string>>{
           {"3x5 --count-only --memory 1M", "needs at least"},
           {"4x4 --plan --ranks 4 --memory 1G", "use more ranks"},
           {"5x5 --count-only --memory 1G", "--max-depth N"}}) {
    const Outcome outcome = run("tilebase-gen " + options);
    CAPTURE(outcome.err);
    CHECK((outcome.code == 3 && outcome.out.empty() && has(outcome.err, fault)));
  }
}

TEST_CASE("any shape can be counted up to a depth", "[cli]") {
  CHECK(run("tilebase-gen 5x5 --count-only --max-depth 3 --memory 64M").out ==
        "0\t1\n1\t2\n2\t4\n3\t10\n");
  const json counted = json::parse(run("tilebase-gen 6x6 --count-only --max-depth 2 --json").out);
  CHECK((counted["counts"] == json{1, 2, 4} && counted["cut_at"] == 2));
}

TEST_CASE("a short run saves no checkpoint unless it is asked to", "[cli]") {
  const Scratch folder;
  for (const std::string every : {"", " --checkpoint-every never", " --checkpoint-every 0.5H"}) {
    const Outcome outcome = run("tilebase-gen 2x5 --count-only" + every, folder);
    CHECK((outcome.code == 0 && outcome.err.empty() && folder.names().empty()));
  }
  CHECK(has(run("tilebase-gen 2x2 --checkpoint-every 0s --checkpoint-dir kept -o t", folder).err,
            "saved depth 6 in kept/2x2-single-blank-r2c2-full.checkpoint"));
  CHECK(fs::is_empty(folder / "kept"));
  const Outcome refused = run("tilebase-gen 2x2 --checkpoint-dir t", folder);
  CHECK((refused.code == 3 && has(refused.err, "cannot create the folder t")));
}

TEST_CASE("a plan runs nothing, and a refusal points to it", "[cli]") {
  const Scratch folder;
  const json one =
      json::parse(run("tilebase-gen 4x4 --plan --count-only --memory 2T --json", folder).out);
  const json many = json::parse(run("tilebase-gen 4x4 --plan --ranks 100 --json", folder).out);
  CHECK(
      (one["states"] == 10'461'394'944'000 && one["traffic_bytes"] == 0 && one["disk_bytes"] == 0));
  CHECK(std::lround(one["memory_bytes"].get<double>() / 1e11) == 14);
  CHECK(std::lround(many["rank_memory_bytes"].get<double>() / 1e9) == 28);
  // A frontier sends at most a bit for each move of each state: three on average.
  const double frontier = many["frontier_traffic_bytes"];
  const json two = json::parse(run("tilebase-gen 4x4 --plan --ranks 2 --json", folder).out);
  CHECK((two["frontier_traffic_bytes"] > 0 && two["frontier_traffic_bytes"] < frontier));
  CHECK(frontier <= 10'461'394'944'000 * 3.0 / 8);
  CHECK(folder.names().empty());
  // With the disk's help a machine might well run a lesser job, for days.
  CHECK(
      has(run("tilebase-gen 4x4 --whole --rules diagonal --layout full").err, "--plan --ranks 16"));
}

TEST_CASE("a bad plan or interval is refused", "[cli]") {
  for (const auto& [options, fault] : std::vector<std::pair<std::string, std::string>>{
           {"3x3 --ranks 2", "--ranks requires --plan"},
           {"3x3 --plan --ranks 0", "from 1 to 1000000"},
           {"3x3 --plan --ranks 1000001", "from 1 to 1000000"},
           {"5x5 --plan", "limit is 16 cells"},
           {"100x100 --plan", "limit is 16 cells"},
           {"info x --plan", "--plan does not go with info"},
           {"3x3 --memory 512", "takes a size with its unit"},
           {"3x3 --memory 0G", "takes a size"},
           {"3x3 --memory -1G", "takes a size"},
           {"3x3 --memory 1Gx", "takes a size"},
           {"4x4 --plan --ranks 2 --scratch here", "leave out --scratch"},
           {"3x3 --max-depth 4", "--max-depth requires --count-only"},
           {"3x3 --checkpoint-every soon", "takes a time"},
           {"3x3 --checkpoint-every -1", "takes a time"},
           {"3x3 --checkpoint-every 5d", "takes a time"},
           {"3x3 --checkpoint-every nan", "takes a time"}}) {
    const Outcome outcome = run("tilebase-gen " + options);
    CAPTURE(outcome.err);
    CHECK((outcome.code == 2 && outcome.out.empty() && has(outcome.err, fault)));
  }
}

}  // namespace tilebase::test
