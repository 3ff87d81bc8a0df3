// Signals, and limits that the system sets.
#include <csignal>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

// It passes signals on, and turns a program that hangs into a failed test.
constexpr std::string_view unless_stuck = "timeout --foreground --signal KILL 60 ";

}  // namespace

TEST_CASE("a signal ends an export into a pipe that nobody reads", "[cli]") {
  for (const int signal : {SIGINT, SIGTERM}) {
    // The first write is longer than the pipe, so once a byte has come the writer is stuck.
    CHECK(
        run("mkfifo pipe; exec 3<>pipe; " + std::string(unless_stuck) +
            "tilebase-stats export 3x3 --format boards --threads 2 >pipe & head -c 1 <&3; kill -" +
            std::to_string(signal) + " $!; wait $!")
            .code == 128 + signal);
  }
}

TEST_CASE("a signal ends a job whose progress nobody reads, and no temporary stays", "[cli]") {
  const Scratch folder;
  CHECK(run("mkfifo pipe; exec 3<>pipe; dd if=/dev/zero of=pipe oflag=nonblock; " +
                std::string(unless_stuck) +
                "tilebase-gen 2x3 --checkpoint-every 0 -o t 2>pipe & "
                "while kill -0 $! && [ ! -e *.checkpoint ]; do sleep 0.01; done; kill $!; wait $!",
            folder)
            .code == 128 + SIGTERM);
  CHECK(folder.names() ==
        std::vector<std::string>{"2x3-single-blank-r2c3-full.checkpoint", "pipe"});
}

TEST_CASE("Ctrl-C ends an audit that waits for its values", "[cli]") {
  // The program has opened the pipe by the time that the shell can.
  CHECK(run("mkfifo pipe; " + std::string(unless_stuck) +
            "tilebase-stats audit 2x2 --values pipe & exec 3>pipe; kill -INT $!; wait $!")
            .code == 128 + SIGINT);
}

TEST_CASE("Ctrl-C leaves no temporary of a plot, an export or a report", "[cli]") {
  for (const std::string arguments :
       {"2x6 --plot p.svg", "export 2x6 --format csv -o f", "report 2x6 -o f"}) {
    CAPTURE(arguments);
    const Scratch folder;
    Process stats("exec tilebase-stats " + arguments + " --rules diagonal --threads 1",
                  folder.path());
    for (int tries = 0; tries < 60'000 && folder.names().empty(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    REQUIRE(!folder.names().empty());
    stats.signal(SIGINT);
    CHECK(stats.finish().code == 128 + SIGINT);
    CHECK(folder.names().empty());
  }
}

#if TILEBASE_CAN_LIMIT_MEMORY
TEST_CASE("threads that cannot start end a job cleanly, and a search does without", "[cli]") {
  const std::string limited = "ulimit -s 8192 -v 300000; ";
  const Scratch folder;
  for (const std::string command : {"tilebase-gen 2x5 -o t", "tilebase-stats 2x5 --plot p.svg"}) {
    const Outcome outcome = run(limited + command + " --threads 64", folder);
    CAPTURE(command, outcome.err);
    CHECK(outcome.code == 3);
    CHECK((has(outcome.err, "of 64 threads") || has(outcome.err, "out of memory")));
  }
  CHECK(folder.names().empty());
  // No thread's stack fits.
  CHECK(run("ulimit -s 1000000 -v 300000; "
            "tilebase-lookup 05321/94876 --distance --time-limit 0 --threads 64")
            .out == "55\n");
}
#endif

}  // namespace tilebase::test
