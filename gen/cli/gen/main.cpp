// tilebase-gen: makes, verifies and describes tables.
#include "gen/cli/gen/commands.hpp"
#include "gen/job/peers.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = "tilebase-gen",
    .summary = "Makes and checks tables for sliding-tile puzzles.",
    .commands = R"(  tilebase-gen SHAPE             make a table for ROWSxCOLS, and print its path
  tilebase-gen verify FILE...    check the bytes, then prove the distances
  tilebase-gen info FILE...      say what a table holds
  tilebase-gen list              the tables that are stored: what each serves, and its size
)",
    .examples = R"(  tilebase-gen 3x4                  every distance of the 11-puzzle
  tilebase-gen 4x4                  pattern tables, for optimal answers to the 15-puzzle
  tilebase-gen 3x3 --count-only     "depth<TAB>states" lines
)",
    .more_commands = "",
    .notes = R"(Boards up to 2x7 get a whole table, and those up to 25 cells pattern tables.
A folder in place of a FILE stands for the tables in it.
Exit: 0 done, 2 bad input, 3 a damaged table, too little memory or disk, or an I/O error.
)"};

int run(std::span<char*> command_line) {
  GenOptions options(usage);
  if (!options.parse(command_line)) return exit_done;
  const std::string command = options.words().empty() ? "" : options.words().front();
  if (command != "verify") {
    forbid({options.bytes_only, options.sample, options.seed, options.prove},
           "any command but verify");
  }
  if (command == "verify" || command == "info") return inspect(options);
  if (command == "list") return list(options);
  if (options.words().size() != 1) {
    throw InputError("give one shape, such as 3x3, or verify, info or list; see --help");
  }
  if (options.on_demand) return make_on_demand(options);
  make(options, no_peers);
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(usage.program, [&] { return run({values, values + count}); });
}
