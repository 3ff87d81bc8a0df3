// tilebase-gen: makes, verifies and describes tables.
#include "gen/cli/gen_command.hpp"
#include "gen/cli/inspect.hpp"
#include "gen/cli/make_patterns.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view name = "tilebase-gen";
constexpr std::string_view usage = R"(Makes and checks tables for sliding-tile puzzles.

Usage:
  tilebase-gen SHAPE                 make a table, and print its path
  tilebase-gen SHAPE --count-only    print "depth<TAB>states" lines; write no table
  tilebase-gen SHAPE --plan          print the memory, disk and traffic that a job needs
  tilebase-gen verify FILE...        check the bytes, then prove the distances
  tilebase-gen info FILE...          say what a table holds

SHAPE is ROWSxCOLS. Boards up to 2x7 get a whole table, and those up to 25 cells pattern tables.
Example: tilebase-gen 3x4 --layout compact
Exit: 0 done, 2 bad input, 3 a damaged table, too little memory or disk, or an I/O error.
)";

Syntax syntax() {
  return {
      name, usage,
      gen_options({{"--bytes-only", "", "verify: check the checksums and the fingerprint alone"},
                   {"--sample", "N", "verify: check the entries around N random states"},
                   {"--seed", "S", "verify: the seed of the sample (default: 1)"},
                   {"--prove", "", "verify: prove a table, however long that takes"}})};
}

int run(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words();
  if (!words.empty() && (words.front() == "verify" || words.front() == "info")) {
    arguments.forbid({"--plan", "--ranks", "--checkpoint-every", "--checkpoint-dir"},
                     words.front());
  }
  require_plan_for_ranks(arguments);
  if (!words.empty() && words.front() == "verify") return verify_files(arguments);
  arguments.forbid({"--bytes-only", "--sample", "--seed", "--prove"}, "any command but verify");
  if (!words.empty() && words.front() == "info") return describe_files(arguments);
  if (words.size() != 1) {
    throw InputError("give one shape, such as 3x3, or verify or info; see --help");
  }
  const Board goal = arguments.goal_for(parse_shape(words.front()));
  if (!arguments.has("--plan") && wants_patterns(goal.shape(), arguments)) {
    make_patterns(goal, arguments);
  } else {
    run_whole(goal, arguments, no_peers);
  }
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(syntax(), {values, values + count}, run);
}
