// tilebase-stats: questions about a whole puzzle.
#include "gen/cli/stats/commands.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli::stats {
namespace {

constexpr Usage usage{
    .program = "tilebase-stats",
    .summary = "Questions about every state of a sliding-tile puzzle.",
    .commands = R"(  tilebase-stats SHAPE            the states at each depth
  tilebase-stats hardest SHAPE    the deepest boards, and their optimal paths
  tilebase-stats sample SHAPE     distinct boards, drawn uniformly
  tilebase-stats audit SHAPE      is a heuristic admissible and consistent?
  tilebase-stats export SHAPE     every state, for other programs
  tilebase-stats report SHAPE     a page with the plot and a board to play
)",
    .examples = R"(  tilebase-stats 3x3 --goal standard --goal spiral --plot depths.svg
  tilebase-stats sample 3x3 --depth 10..20 --count 5 --seed 1
  tilebase-stats audit 3x3 --heuristic manhattan
  tilebase-stats export 3x3 --format csv -o states.csv
)",
    .more_commands = "",
    .notes = R"(Formats:
  SHAPE     text (the default), tsv, csv or json
  hardest   text (the default), boards, csv or json
  sample    boards (the default), csv or json
  audit     text (the default), csv or json
  export    boards, csv, npy (a folder) or js

Heuristics:
  misplaced, manhattan, linear-conflict, euclidean, nilsson, manhattan-blank,
  linear-conflict-pairs

Repeat SHAPE, --goal or --rules to compare distributions. --table FILE may stand
for SHAPE. A table that is missing is computed, up to 12 cells. The PATH - is
standard output.

Past 12 cells, sample and --estimate prove the distances of random boards, and
make the tables for that if those are cheap. With no --depth, sample takes any
shape.

An audit exits 1 if the heuristic fails. Its --values are a number for each line
of export --format boards, or else CSV or JSON lines of boards and their values.
)"};

// Each of the shapes with each --goal and each --rules; with no shape, the puzzle of --table.
std::vector<Subject> subjects_of(std::span<const std::string> shapes, const Options& options) {
  if (shapes.empty()) {
    if (!options.catalog.table) throw InputError("give a shape, such as 3x3; see --help");
    forbid({options.goal, options.rules}, "a table and no shape");
    const Puzzle puzzle = TableFile(*options.catalog.table).header().puzzle;
    return {{example_goal(puzzle), puzzle.rules}};
  }
  const auto goals = options.goal ? options.goal.all() : std::vector<std::string>{"standard"};
  const auto rule_sets = options.rules ? options.rules.all() : std::vector{Rules::single};
  constexpr std::size_t most = 16;  // more than a plot can tell apart
  if (shapes.size() * goals.size() * rule_sets.size() > most) {
    throw InputError("at most " + std::to_string(most) +
                     " puzzles go side by side; give fewer shapes, goals or rules");
  }
  std::vector<Subject> subjects;
  BoardStyle style = options.reading.options().style;
  for (const std::string& word : shapes) {
    style.shape = parse_shape(word);
    for (const std::string& text : goals) {
      const Board goal = WrittenGoal(text, style).on(*style.shape);
      for (const Rules rules : rule_sets) subjects.push_back({goal, rules});
    }
  }
  return subjects;
}

void forbid_other_options(std::string_view command, const Options& all) {
  const auto only_for = [&](std::initializer_list<std::string_view> commands,
                            std::initializer_list<std::reference_wrapper<const Flag>> options) {
    if (!is_one_of(command, commands)) forbid(options, command);
  };
  only_for({"the distribution"}, {all.by_blank, all.plot, all.log, all.estimate});
  only_for({"hardest", "sample"}, {all.count});
  only_for({"the distribution", "sample"}, {all.seed, all.time_limit});
  only_for({"sample"}, {all.depth, all.per_depth, all.one_path, all.allow_fewer, all.fill});
  only_for({"audit"}, {all.heuristic, all.values, all.allow_inconsistent, all.reading.field,
                       all.reading.blank, all.reading.column_major});
  only_for({"export", "report"}, {all.output});
}

int run(const Options& options) {
  const std::span<const std::string> words = options.words();
  for (const auto& [name, command] : {std::pair{"hardest", &run_hardest},
                                      {"sample", run_sample},
                                      {"audit", run_audit},
                                      {"export", run_export},
                                      {"report", run_report}}) {
    if (!words.empty() && words.front() == name) {
      forbid_other_options(name, options);
      const std::vector<Subject> subjects = subjects_of(words.subspan(1), options);
      if (subjects.size() == 1) return command(subjects.front(), options);
      throw InputError(words.front() + " takes one puzzle; give one shape, --goal and --rules");
    }
    if (is_one_of(name, words) && !is_letter(words.front()[0])) {
      throw InputError("put " + std::string(name) + " before the shape; see --help");
    }
  }
  if (!words.empty() && is_letter(words.front()[0])) {
    throw InputError("there is no command " + excerpt(words.front()) +
                     "; give a shape such as 3x3, or hardest, sample, audit, export or report");
  }
  forbid_other_options("the distribution", options);
  return run_depths(subjects_of(words, options), options);
}

}  // namespace

std::string_view Options::format_among(std::initializer_list<std::string_view> names) const {
  if (json) forbid({format}, "--json");
  if (!format) return json ? "json" : *names.begin();
  return names.begin()[index_of_choice(format.name(), *format, names)];
}

}  // namespace tilebase::cli::stats

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(stats::usage.program, [&] {
    stats::Options options(stats::usage);
    return options.parse({values, values + count}) ? stats::run(options) : exit_done;
  });
}
