// tilebase-stats: questions about a whole puzzle.
#include "gen/cli/stats_commands.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view usage =
    R"(Questions about every state of a sliding-tile puzzle.

Usage:
  tilebase-stats SHAPE [--format text|tsv|csv|json] [--by-blank] [--plot FILE.svg [--log]]
      the states at each depth; repeat SHAPE, --goal or --rules to compare
  tilebase-stats hardest SHAPE [--count N] [--format text|boards|csv|json]
      the deepest boards, and how many optimal paths there are
  tilebase-stats sample SHAPE --depth D[..E] --count N --seed S [--format boards|csv|json]
      distinct boards, drawn uniformly
  tilebase-stats audit SHAPE (--heuristic NAME | --values FILE) [--format text|csv|json]
      is a heuristic admissible and consistent? Exits 1 if not
  tilebase-stats export SHAPE --format boards|csv|npy|js [-o PATH]
      every state, for other programs
  tilebase-stats report SHAPE -o FILE.html
      a page with the plot, the hardest boards and a board to play

--table FILE may stand for SHAPE. A table that is missing is computed, up to 12 cells.

Examples:
  tilebase-stats 3x3 --goal standard --goal spiral --plot depths.svg
  tilebase-stats sample 3x3 --depth 10..20 --per-depth --count 5 --seed 1
  tilebase-stats export 3x3 --format boards | ./my-heuristic | tilebase-stats audit 3x3 --values -
)";

constexpr std::array<Option, 13> command_options{{
    {"--by-blank", "", "split the distribution by the blank's cell"},
    {"--plot", "FILE.svg", "also draw the distribution; - prints the plot alone"},
    {"--log", "", "draw it on a logarithmic scale"},
    {"--count", "N", "hardest, sample: how many boards"},
    {"--depth", "D[..E]", "sample: a depth or a range (default: any)"},
    {"--seed", "S", "sample: the same seed gives the same boards (default: a new one)"},
    {"--per-depth", "", "sample: --count boards from each depth"},
    {"--one-path", "", "sample: only boards with exactly one optimal path"},
    {"--allow-fewer", "", "sample: where too few exist, take them all"},
    {"--heuristic", "NAME",
     "audit: misplaced, manhattan, linear-conflict, manhattan-blank, linear-conflict-pairs"},
    {"--values", "FILE", "audit: a number for each line of export --format boards; - is the input"},
    {"--allow-inconsistent", "", "audit: fail only for an overestimate"},
    {"--output,-o", "PATH",
     "export, report: the file to write, or - to print it; for npy, the folder"},
}};

Syntax syntax() {
  Syntax all{"tilebase-stats",
             usage,
             {goal_option, rules_option, {"--format", "FORMAT", "see each command"}, json_option}};
  all.options.insert(all.options.end(), command_options.begin(), command_options.end());
  all.options.insert(all.options.end(), {threads_option, table_option, tables_option});
  return all;
}

struct Command {
  std::string_view name;
  int (*run)(const Subject&, const Arguments&);
  std::array<std::string_view, 6> options;  // of command_options
};

constexpr Command depths{"the distribution", nullptr, {"--by-blank", "--plot", "--log"}};
constexpr std::array<Command, 5> commands{{
    {"hardest", run_hardest, {"--count"}},
    {"sample",
     run_sample,
     {"--count", "--depth", "--seed", "--per-depth", "--one-path", "--allow-fewer"}},
    {"audit", run_audit, {"--heuristic", "--values", "--allow-inconsistent"}},
    {"export", run_export, {"--output"}},
    {"report", run_report, {"--output"}},
}};

void forbid_other_options(const Command& command, const Arguments& arguments) {
  for (const Option& option : command_options) {
    const std::string_view name = option.names.substr(0, option.names.find(','));
    if (!is_one_of(name, command.options)) arguments.forbid({name}, command.name);
  }
}

int run(const Arguments& arguments) {
  const std::span<const std::string> words = arguments.words();
  if (words.empty() || words.front().empty() || !is_letter(words.front().front())) {
    for (const Command& command : commands) {
      if (!is_one_of(command.name, words)) continue;
      throw InputError("put " + std::string(command.name) + " before the shape; see --help");
    }
    forbid_other_options(depths, arguments);
    return run_depths(subjects_of(words, arguments), arguments);
  }
  for (const Command& command : commands) {
    if (command.name != words.front()) continue;
    forbid_other_options(command, arguments);
    const std::vector<Subject> subjects = subjects_of(words.subspan(1), arguments);
    if (subjects.size() == 1) return command.run(subjects.front(), arguments);
    throw InputError(words.front() + " takes one puzzle; give one shape, --goal and --rules");
  }
  throw InputError("there is no command " + excerpt(words.front()) +
                   "; give a shape such as 3x3, or hardest, sample, audit, export or report");
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(syntax(), {values, values + count}, run);
}
