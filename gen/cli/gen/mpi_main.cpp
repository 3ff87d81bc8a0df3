// tilebase-gen-mpi: tilebase-gen's counts and whole tables, across machines.
#include <fcntl.h>
#include <mpi.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "gen/cli/gen/commands.hpp"
#include "gen/cluster/mpi_peers.hpp"
#include "lookup/os/descriptor.hpp"
#include "lookup/program/program.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = "tilebase-gen-mpi",
    .summary = "Enumerates a whole sliding-tile puzzle across machines.",
    .introduction = "",
    .forms = "  tilebase-gen-mpi SHAPE    under mpirun or srun: make a table, and print its path\n",
    .examples = R"(  mpirun -n 4 tilebase-gen-mpi 2x7 -o 2x7.tlb
  mpirun -n 4 tilebase-gen-mpi 2x7 --count-only
)",
    .more_forms = "",
    .details = R"(SHAPE is ROWSxCOLS, of up to 16 cells, or 64 with a partial goal.
Pattern databases are for tilebase-gen alone.
Tables and checkpoints need a folder that all ranks share.
After a failure, the same command goes on from the last checkpoint.
Exit: 0 done, 2 bad input, 3 too little memory or disk, or an I/O error.
)",
    .commands = "",
    .usual_command = "make"};

struct MpiOptions : MakeOptions {
  std::optional<Arguments> parse(std::span<char*> command_line) {
    std::vector<Option> options = table();
    options.push_back({"--round-bytes N", "send at most N bytes in one round (default: 2097152)",
                       into(round_bytes, WholeNumber{1, max_round_bytes})});
    return parse_command_line(usage, options, command_line);
  }

  std::optional<std::uint64_t> round_bytes;
};

void silence(int descriptor) {
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  dup2(nowhere.get(), descriptor);
}

// Help needs no MPI, which may not start without a launcher. Under one, MPI keeps it to one copy.
bool only_asks_for_help(std::span<char*> command_line) {
  return command_line.size() == 2 &&
         is_one_of(command_line[1], {"-h", "--help", "--help-all", "--man", "--version"}) &&
         std::getenv("PMIX_RANK") == nullptr && std::getenv("PMI_RANK") == nullptr;
}

// Bad input and refusals come to all peers at once. After any other failure the rest never arrive.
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

int run_peer(std::span<char*> command_line) {
  int index = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &index);
  MPI_Comm failures{};
  MPI_Comm_dup(MPI_COMM_WORLD, &failures);
  if (index != 0) silence(STDOUT_FILENO);
  std::unique_ptr<Peers> peers;  // its buffers must outlive a failure: MPI may be using them
  bool failed_alone = false;
  const int code = run_program(usage.program, [&] {
    try {
      MpiOptions options;
      const std::optional<Arguments> arguments = options.parse(command_line);
      if (!arguments) return exit_done;
      const std::vector<std::string>& words = arguments->words;
      if (words.size() != 1 || is_one_of(words.front(), {"verify", "info", "list"})) {
        throw InputError("give one shape, such as 2x7; for verify and info, use tilebase-gen");
      }
      peers =
          mpi_peers(options.round_bytes.value_or(default_round_bytes), Deadline(0, &stop_flag()));
      make(words.front(), options, *peers);
      return exit_done;
    } catch (...) {
      failed_alone = !all_have_failed(failures);
      if (index != 0 && !failed_alone) silence(STDERR_FILENO);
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
  if (only_asks_for_help({values, values + count})) {
    return run_program(usage.program, [&] {
      MpiOptions().parse({values, values + count});
      return exit_done;
    });
  }
  reserve_standard_descriptors();  // before MPI opens its own
  int level = 0;
  MPI_Init_thread(&count, &values, MPI_THREAD_FUNNELED, &level);  // oneTBB's threads never call MPI
  const int code = run_peer({values, values + count});
  MPI_Finalize();
  return code;
}
