// tilebase-gen-mpi: tilebase-gen's counts and whole tables, across machines.
#include <fcntl.h>
#include <mpi.h>

#include <chrono>
#include <optional>
#include <thread>

#include "gen/cli/gen_command.hpp"
#include "gen/cli/job_options.hpp"
#include "gen/cli/watch.hpp"
#include "gen/cluster/mpi_peers.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/os/descriptor.hpp"
#include "lookup/program/man_page.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view name = "tilebase-gen-mpi";
constexpr std::string_view usage = R"(Enumerates a whole sliding-tile puzzle across machines.

Usage:
  mpirun -n N tilebase-gen-mpi SHAPE                 make a table, and print its path
  mpirun -n N tilebase-gen-mpi SHAPE --count-only    print "depth<TAB>states" lines

SHAPE is ROWSxCOLS, of up to 16 cells; pattern tables are for tilebase-gen alone.
Tables and checkpoints need a folder that all ranks share.
After a failure, the same command goes on from the last checkpoint.
Example: mpirun -n 4 tilebase-gen-mpi 2x7 -o 2x7.tlb
Exit: 0 done, 2 bad input, 3 too little memory or disk, or an I/O error.
)";

void silence(int descriptor) {
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  dup2(nowhere.get(), descriptor);
}

void run(const Arguments& arguments, const Peers& peers) {
  const std::vector<std::string>& words = arguments.words();
  if (words.size() != 1 || words.front() == "verify" || words.front() == "info") {
    throw InputError("give one shape, such as 2x7; for verify and info, use tilebase-gen");
  }
  if (arguments.has("--patterns")) {
    throw InputError("pattern tables are not split among ranks; make them with tilebase-gen");
  }
  require_plan_for_ranks(arguments);
  run_whole(arguments.goal_for(parse_shape(words.front())), arguments, peers);
}

Syntax syntax() { return {name, usage, gen_options({round_option})}; }

// Bad input and refusals come to all ranks at once. After any other failure the rest never arrive.
bool all_have_failed(MPI_Comm failures) {
  MPI_Request request{};
  MPI_Ibarrier(failures, &request);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  int arrived = 0;
  while (arrived == 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    MPI_Test(&request, &arrived, MPI_STATUS_IGNORE);
  }
  return arrived != 0;
}

int run_rank(std::span<char*> command_line) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm failures{};
  MPI_Comm_dup(MPI_COMM_WORLD, &failures);
  if (rank != 0) silence(STDOUT_FILENO);
  std::optional<MpiPeers> peers;  // its buffers must outlive a failure, since MPI may be using them
  bool failed_alone = false;
  const int code = run_program(name, [&] {
    try {
      const auto arguments = Arguments::parse(syntax(), command_line);
      if (arguments) run(*arguments, peers.emplace(round_bytes(*arguments), stop_flag()));
      return exit_done;
    } catch (...) {
      failed_alone = !all_have_failed(failures);
      if (rank != 0 && !failed_alone) silence(STDERR_FILENO);
      throw;
    }
  });
  if (failed_alone) MPI_Abort(MPI_COMM_WORLD, code);
  MPI_Comm_free(&failures);
  return code;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  if (count == 2 && std::string_view(values[1]) == "--man") {  // the build asks, with no launcher
    return run_program(name, [] {
      print(man_page(syntax()));
      return exit_done;
    });
  }
  reserve_standard_descriptors();  // before MPI opens its own
  int level = 0;
  MPI_Init_thread(&count, &values, MPI_THREAD_FUNNELED, &level);  // oneTBB's threads never call MPI
  const int code = run_rank({values, values + count});
  MPI_Finalize();
  return code;
}
