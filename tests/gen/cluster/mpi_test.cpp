// tilebase-gen-mpi under Open MPI, with every rank on this machine.
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

using nlohmann::json;

// Shared memory and the loopback interface only, whatever else the machine has. The launcher of
// Open MPI 5 cannot be held to that, but on one machine it has no other launcher to call.
std::string mpirun(int ranks, const std::string& transport = "vader") {
  static const std::string launcher_on_loopback =
      has(run("mpirun --version").out, ") 4.") ? " --mca oob_tcp_if_include lo" : "";
  return "mpirun --allow-run-as-root --oversubscribe --bind-to none --timeout 120 "
         "--stdin none --mca odls_base_sigkill_timeout 0 --mca pml ob1 --mca btl self," +
         transport + " --mca btl_tcp_if_include lo" + launcher_on_loopback + " -n " +
         std::to_string(ranks) + " ";
}

json result_of(const std::string& command, const Scratch& folder) {
  const Outcome outcome = run(command + " --json", folder);
  CAPTURE(command, outcome.err);
  REQUIRE(outcome.code == 0);
  return json::parse(outcome.out);
}

void check_same_table(const std::string& launch, const std::string& job,
                      const std::string& more = "") {
  CAPTURE(launch, job, more);
  const Scratch folder;
  const json alone = result_of("tilebase-gen -o alone " + job, folder);
  const json split = result_of(launch + "tilebase-gen-mpi -o split " + job + more, folder);
  CHECK(split["fingerprint"] == alone["fingerprint"]);
  CHECK(run("cmp alone split", folder).code == 0);
  CHECK(folder.names().size() == 2);
}

// The rank with that number runs `before` first.
std::string with_odd_rank(int rank, const std::string& before, const std::string& command) {
  return "sh -c 'if [ $OMPI_COMM_WORLD_RANK = " + std::to_string(rank) + " ]; then " + before +
         "; fi; exec " + command + "'";
}

}  // namespace

TEST_CASE("1, 2, 3 and 5 ranks give one fingerprint, for each rule", "[.slow][mpi]") {
  for (const std::string rules : {"single", "multi", "diagonal"}) {
    for (const int ranks : {1, 2, 3, 5}) check_same_table(mpirun(ranks), "2x5 --rules " + rules);
  }
  check_same_table(mpirun(3), "3x4 --layout compact --rules multi");
  check_same_table(mpirun(2), "2x6 --threads 3 --goal spiral");
}

TEST_CASE("ranks give one fingerprint for goals with alike tiles", "[.slow][mpi]") {
  check_same_table(mpirun(2), "5x4 --goal row");
  check_same_table(mpirun(3), "3x4 --goal '1 2 3 4/5 6 7 8/9 ? ? ?' --layout compact");
  check_same_table(mpirun(2),
                   "3x4 --goal '1 1 2 2/3 4 5 6/7 8 9 0' --layout compact --rules multi");
}

TEST_CASE("ranks give one fingerprint for goals with walls", "[.slow][mpi]") {
  check_same_table(mpirun(3), "3x4 --goal '1 2 3 4/5 = 6 7/8 9 10 0' --layout compact");
  check_same_table(mpirun(2), "3x4 --lock 1,2 --rules multi");
  check_same_table(mpirun(2), "3x3 --goal '1 2 3/4 = 5/6 7 0'");
}

TEST_CASE("help needs no launcher, and under one it comes once", "[.slow][mpi]") {
  const std::string version = run("OMPI_MCA_pml=none-such tilebase-gen-mpi --version").out;
  CHECK(version.starts_with("tilebase-gen-mpi 0."));
  CHECK(run(mpirun(3) + "tilebase-gen-mpi --version").out == version);
}

TEST_CASE("there may be more ranks than chunks", "[.slow][mpi]") {
  check_same_table(mpirun(11), "2x5");
  check_same_table(mpirun(3), "2x2");
}

TEST_CASE("rounds may be as small as one parcel, and cross a socket", "[.slow][mpi]") {
  check_same_table(mpirun(2), "2x5 --rules multi", " --round-bytes 1");
  check_same_table(mpirun(3, "tcp"), "3x4 --layout compact", " --round-bytes 20000");
}

TEST_CASE("the plan has the traffic that is really sent", "[.slow][mpi]") {
  const Scratch folder;
  const auto [ranks, job] = GENERATE(table<int, std::string>({{2, "3x4"},
                                                              {5, "2x6 --goal spiral"},
                                                              {3, "2x6 --rules multi"},
                                                              {4, "3x4 --rules diagonal"}}));
  CAPTURE(job, ranks);
  const std::string count = " --count-only " + job;
  const json plan =
      result_of("tilebase-gen --plan --ranks " + std::to_string(ranks) + count, folder);
  const json real = result_of(mpirun(ranks) + "tilebase-gen-mpi" + count, folder);
  CHECK(real["counts"] == result_of("tilebase-gen" + count, folder)["counts"]);
  CHECK(real["peak_exchange_bytes"] == plan["frontier_traffic_bytes"]);
  CHECK(std::abs(plan["traffic_bytes"].get<double>() / real["traffic_bytes"].get<double>() - 1) <
        0.15);
}

TEST_CASE("after a rank is killed, the job goes on from its checkpoint", "[.slow][mpi]") {
  const int victim = GENERATE(0, 2);
  const Scratch folder;
  const std::string job = " 3x4 --layout compact -o table";
  Process first(
      "exec " + mpirun(3) +
          with_odd_rank(victim, "echo $$ >pid", "tilebase-gen-mpi --checkpoint-every 0" + job) +
          " 2>&1",
      folder.path());
  first.read_until("saved depth 12 ");
  kill(std::stoi(read_file(folder / "pid")), SIGKILL);
  CHECK(first.finish().code != 0);
  CHECK(!fs::exists(folder / "table"));
  // Either program can go on from it.
  const Outcome second =
      run((victim == 0 ? "tilebase-gen" : mpirun(3) + "tilebase-gen-mpi") + job, folder);
  CHECK(has(second.err, "going on from depth "));
  CHECK(folder.names() == std::vector<std::string>{"pid", "table"});
  CHECK(run("tilebase-gen" + job + "2 && cmp table table2", folder).code == 0);
}

TEST_CASE("a checkpoint that the ranks cannot use is refused once, and kept", "[.slow][mpi]") {
  const Scratch folder;
  const std::string name = "2x5-single-blank-r2c5-counts.checkpoint";
  std::string content = read_file(source_path("tests/formats/v1/checkpoints/" + name));
  content[GENERATE(std::size_t{0}, std::size_t{240'000})] ^= 1;  // its identity, or a late chunk
  write_file(folder / name, content);
  const Outcome outcome =
      run(mpirun(3) + "tilebase-gen-mpi 2x5 --count-only --checkpoint-dir .", folder);
  CAPTURE(outcome.err);
  CHECK((outcome.code == 3 && has(outcome.err, "move or delete it")));
  CHECK(outcome.err.find("tilebase-gen-mpi: ") == outcome.err.rfind("tilebase-gen-mpi: "));
  CHECK((read_file(folder / name) == content));
}

TEST_CASE("a job that is cancelled leaves its checkpoint and no stray file", "[.slow][mpi]") {
  const Scratch folder;
  Process job(
      "exec " + mpirun(2) +
          with_odd_rank(0, "echo $$ >pid", "tilebase-gen-mpi 2x6 --checkpoint-every 0 -o table") +
          " 2>&1",
      folder.path());
  job.read_until("saved depth 2 ");
  kill(std::stoi(read_file(folder / "pid")), SIGTERM);
  CHECK(job.finish().code == 128 + SIGTERM);
  CHECK(folder.names() == std::vector<std::string>{"2x6-single-blank-r2c6-full.checkpoint", "pid"});
}

TEST_CASE("what is refused is refused once, on all ranks, and leaves nothing", "[.slow][mpi]") {
  const auto [command, code, message] = GENERATE(table<std::string, int, std::string>(
      {{"tilebase-gen-mpi 4x4 -o table", 3, "on each of 3 ranks"},
       {with_odd_rank(1, "ulimit -d 1000000", "tilebase-gen-mpi 2x7 --count-only"), 3,
        "a rank is free"},
       {with_odd_rank(2, "ulimit -f 36000", "tilebase-gen-mpi 3x4 --layout compact -o table"), 3,
        "rank 2: cannot write"},
       {"tilebase-gen-mpi 3x3 -o absent/table", 3, "cannot write absent/table"},
       {"tilebase-gen-mpi 3x4 --count-only --memory 1M", 3, "use more ranks"},
       {"tilebase-gen-mpi 3x3 --scratch here", 2, "ranks keep their shares in memory"},
       {"tilebase-gen-mpi 4x4 --patterns", 2, "make them without MPI"},
       {"tilebase-gen-mpi 3x3 --fast", 2, "there is no option"}}));
  const Scratch folder;
  const Outcome outcome = run(mpirun(3) + command, folder);
  CAPTURE(command, outcome.err);
  CHECK((outcome.code == code && has(outcome.err, message)));
  CHECK(outcome.err.find("tilebase-gen-mpi: ") == outcome.err.rfind("tilebase-gen-mpi: "));
  CHECK(folder.names().empty());
}

TEST_CASE("a rank that fails alone ends the job", "[.slow][mpi]") {
  const Outcome outcome =
      run(mpirun(2) + with_odd_rank(1, "touch file; TILEBASE_TABLES=file", "tilebase-gen-mpi 3x3"));
  CHECK((outcome.code == 3 && has(outcome.err, "cannot create the folder file")));
}

}  // namespace tilebase::test
