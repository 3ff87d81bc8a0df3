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
  const json one = json::parse(run("tilebase-gen 4x4 --plan --count-only --json", folder).out);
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
  CHECK(has(run("tilebase-gen 4x4 --count-only").err, "--plan --ranks 16"));
}

TEST_CASE("a bad plan or interval is refused", "[cli]") {
  for (const auto& [options, fault] : std::vector<std::pair<std::string, std::string>>{
           {"3x3 --ranks 2", "--ranks requires --plan"},
           {"3x3 --plan --ranks 0", "from 1 to 1000000"},
           {"3x3 --plan --ranks 1000001", "from 1 to 1000000"},
           {"5x5 --plan", "limit is 16 cells"},
           {"100x100 --plan", "limit is 16 cells"},
           {"4x4 --plan --patterns", "--patterns excludes --plan"},
           {"info x --plan", "--plan does not go with info"},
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
