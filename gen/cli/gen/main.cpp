// tilebase-gen: makes, verifies and describes tables.
#include <utility>

#include "gen/cli/gen/commands.hpp"
#include "gen/job/peers.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = "tilebase-gen",
    .summary = "Makes and checks tables for sliding-tile puzzles.",
    .introduction =
        "A table holds the fewest moves from every board. Those up to 3x3 are built in.\n",
    .forms = R"(  tilebase-gen SHAPE             make a table for ROWSxCOLS, and print its path
  tilebase-gen verify FILE...    check the bytes, then prove the distances
  tilebase-gen info FILE...      say what a table holds
  tilebase-gen list              the tables that are stored: what each serves, and its size
)",
    .examples = R"(  tilebase-gen 3x4                  every distance of the 11-puzzle
  tilebase-gen 4x4                  pattern databases, for optimal answers to the 15-puzzle
  tilebase-gen 3x3 --count-only     "depth<TAB>states" lines
)",
    .more_forms = "",
    .details = R"(Boards up to 2x7 get a whole table, and those up to 25 cells pattern databases.
A folder in place of a FILE stands for the tables in it.
Exit: 0 done, 2 bad input, 3 a damaged table, too little memory or disk, or an I/O error.
)",
    .commands = "verify info list",
    .usual_command = "make"};

ExitCode run(std::span<char*> command_line) {
  GenOptions options;
  std::optional<Arguments> arguments =
      parse_command_line(usage, options.full_table(), command_line);
  if (!arguments) return exit_done;
  auto& [command, words] = *arguments;
  if (command == "list") {
    if (!words.empty()) throw InputError("list takes its folder after --tables");
    return list(options);
  }
  if (command != "make") {
    if (words.empty()) throw InputError(command + " needs a table's file; see --help");
    return inspect(words, command == "verify", options);
  }
  // In "--patterns 4x4", the word is the shape.
  if (words.empty() && options.patterns && options.patterns->find('x') != std::string::npos)
    words.push_back(std::exchange(*options.patterns, ""));
  if (words.size() != 1)
    throw InputError("give one shape, such as 3x3, or verify, info or list; see --help");
  if (options.on_demand) return make_on_demand(words.front(), options);
  if (options.max_depth) {
    count_shallow(words.front(), *options.max_depth, options);
  } else {
    make(words.front(), options, no_peers);
  }
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(usage.program, [&] { return run({values, values + count}); });
}
