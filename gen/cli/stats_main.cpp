// tilebase-stats: questions about a whole puzzle.
#include "tilebase/gen/cli/depth_output.hpp"
#include "tilebase/lookup/cli/arguments.hpp"
#include "tilebase/lookup/cli/program.hpp"
#include "tilebase/lookup/text/board_reader.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view name = "tilebase-stats";
constexpr std::string_view usage =
    R"(How many states of a sliding-tile puzzle lie at each distance from the goal.

Usage:
  tilebase-stats SHAPE           from its table, or counted now if that takes seconds
  tilebase-stats --table FILE    from this table

Example: tilebase-stats 3x3 --goal spiral --format csv
)";

Syntax syntax() {
  return {name,
          usage,
          {goal_option,
           rules_option,
           {"--format", "FORMAT", "text (the default), tsv, csv or json"},
           json_option,
           threads_option,
           table_option,
           tables_option}};
}

int run(const Arguments& arguments) {
  if (arguments.has("--json")) arguments.forbid({"--format"}, "--json");
  const DepthFormat format =
      arguments.choice<DepthFormat>("--format", depth_format_names)
          .value_or(arguments.has("--json") ? DepthFormat::json : DepthFormat::text);
  const std::optional<std::string> file = arguments.text("--table");
  if (arguments.words().empty() && file) {
    arguments.forbid({"--goal", "--rules"}, "a table and no shape");
    const Header header = TableFile(*file).header();
    print(format_depths({header.counts}, header.puzzle.goal(), header.puzzle.rules, format));
    return exit_done;
  }
  if (arguments.words().size() != 1) throw InputError("give one shape, such as 3x3; see --help");
  const Board goal = arguments.goal_for(parse_shape(arguments.words().front()));
  const Rules rules = arguments.rules();
  const Catalog catalog(arguments.catalog());
  print(format_depths(distribution_of(goal, rules, catalog, {arguments.threads()}), goal, rules,
                      format));
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(syntax(), {values, values + count}, run);
}
