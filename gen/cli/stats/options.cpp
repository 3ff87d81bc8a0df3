#include "gen/cli/stats/options.hpp"

#include <set>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/size.hpp"

namespace tilebase::cli::stats {
namespace {

constexpr Usage usage{
    .program = stats_name,
    .summary = "Questions about every state of a sliding-tile puzzle.",
    .introduction = "",
    .forms = R"(  tilebase-stats SHAPE            the states at each depth
  tilebase-stats hardest SHAPE    the deepest boards, and their optimal paths
  tilebase-stats sample SHAPE     distinct boards, drawn uniformly
  tilebase-stats audit SHAPE      is a heuristic admissible and consistent?
  tilebase-stats export SHAPE     every state, for other programs
  tilebase-stats report SHAPE     a page with the plot and a board to play
)",
    .examples = R"(  tilebase-stats 3x3 --goal standard --goal spiral --plot depths.svg
  tilebase-stats sample 3x3 --depth 5,10,15 --count 30 -o boards.csv
  tilebase-stats audit 3x3 --heuristic manhattan
  tilebase-stats export 3x3 --format csv -o states.csv
)",
    .more_forms = "",
    .details = R"(Formats:
  SHAPE     text (the default), tsv, csv or json
  hardest   text (the default), boards, csv or json
  sample    boards (the default), csv, json or npy; or as -o FILE ends
  audit     text (the default), csv or json
  export    boards, csv, npy (a folder) or js

Heuristics:
  misplaced, manhattan, linear-conflict, patterns, euclidean, nilsson,
  manhattan-blank, linear-conflict-pairs

Repeat SHAPE, --goal or --rules to compare distributions. --table FILE may stand
for SHAPE. A table that is missing is computed, up to 12 cells. The PATH - is
standard output.

Past 12 cells, sample and --estimate prove the distances of random boards, and
make the tables for that if those are cheap. With no --depth, sample takes any
shape.

An audit exits 1 if the heuristic fails. Its --values are a number for each line
of export --format boards, or else CSV or JSON lines of boards and their values.
)",
    .commands = "hardest sample audit export report",
    .usual_command = "SHAPE"};

constexpr std::array<std::string_view, 6> command_names{"SHAPE", "hardest", "sample",
                                                        "audit", "export",  "report"};
constexpr std::array<std::string_view, 7> output_names{"text",   "tsv", "csv", "json",
                                                       "boards", "npy", "js"};

// For each command, with its default first.
constexpr std::array<std::string_view, 6> formats_of_command{
    "text tsv csv json", "text boards csv json", "boards csv json npy",
    "text csv json",     "boards csv npy js",    "text"};

// Of the files that each command writes, with --plot or -o.
constexpr std::array<std::string_view, 6> endings_of_command{
    ".svg", "", ".txt .csv .json .jsonl .npy", "", ".txt .csv .npy .js .mjs", ".html .htm"};

template <class Enum>
Enum place_among(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

// "20", "10..20", "10-20", "25.." or "..5"
Depths range_of_depths(std::string_view text) {
  const std::string_view mark = contains(text, "..") ? ".." : "-";
  const std::size_t split = text.find(mark);
  const auto depth_in = [&](std::string_view part) -> std::optional<int> {
    if (part.empty() && mark == "..") return std::nullopt;
    const std::optional<std::uint64_t> depth = parse_number(part);
    if (depth && *depth <= INT32_MAX) return static_cast<int>(*depth);
    throw InputError(
        "--depth takes a depth such as 20, a range such as 10..20, or a list such as 5,10,15, "
        "not " +
        excerpt(text));
  };
  return {depth_in(text.substr(0, split)).value_or(0),
          depth_in(split == std::string_view::npos ? text : text.substr(split + mark.size()))};
}

// A range, or "5,10,15" or "1..5,10"
Depths as_depths(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ", ");
  if (parts.size() < 2) return range_of_depths(parts.empty() ? text : parts.front());
  std::set<int> listed;
  for (const std::string_view part : parts) {
    const Depths range = range_of_depths(part);
    if (!range.most || *range.most < range.least || *range.most - range.least >= 256) {
      throw InputError("in a list of depths, a range rises and has at most 256, as 1..5 does and " +
                       excerpt(part) + " does not");
    }
    for (int more = 0; more <= *range.most - range.least; ++more) listed.insert(range.least + more);
  }
  return {.listed = {listed.begin(), listed.end()}};
}

std::vector<Option> table_of(Options& to, std::optional<std::string>& format) {
  constexpr Terms sampling = only_for("sample");
  constexpr Terms drawing = only_for("SHAPE sample");
  std::vector<Option> options{
      goal_option(into(to.goals, as_text), Terms().common()),
      rules_option(into(to.rules, as_rules), Terms().common()),
      lock_option(to.locked, {}),
      {"--patterns [PARTITION]",
       "these pattern databases, such as 5-5-5: their histograms, an audit or an export",
       into(to.patterns, as_text),
       only_for("SHAPE audit export")
           .excluding("--estimate --max-depth --by-blank --values --table")},
      {"--format FORMAT", "text, csv, json...; see --help-all", into(format, as_text),
       only_for("SHAPE hardest sample audit export").common()},
      json_option(to.json, {}),
      {"--by-blank", "split the distribution by the blank's cell", into(to.by_blank),
       only_for("SHAPE").excluding("--estimate")},
      {"--plot FILE.svg", "draw the distribution; - prints it", into(to.plot, as_text),
       only_for("SHAPE").common()},
      {"--log", "draw it on a logarithmic scale", into(to.log),
       only_for("SHAPE").needing("--plot")},
      {"--estimate N", "the distribution from N random boards, for 4x4",
       into(to.estimate, WholeNumber{2}), only_for("SHAPE").common()},
      {"--max-depth N", "the counts up to that depth, for any shape",
       into(to.max_depth, WholeNumber{0, INT32_MAX}),
       only_for("SHAPE").common().excluding("--estimate --by-blank --table")},
      {"--memory SIZE", "--max-depth: use at most this much (512M, 8G); the rest goes to disk",
       into(to.memory, parse_size), only_for("SHAPE").needing("--max-depth")},
      {"--scratch DIR", "--max-depth: the folder for that (default: the table folder)",
       into(to.scratch, as_text), only_for("SHAPE").needing("--max-depth")},
      {"--count N", "hardest, sample: how many boards", into(to.count, WholeNumber{1}),
       only_for("hardest sample").common()},
      {"--depth D[..E]", "sample: a depth, a range, or a list such as 5,10,15",
       into(to.depth, as_depths), only_for("sample").common()},
      {"--seed S", "sample, --estimate: makes the draw repeatable", into(to.seed, WholeNumber{0}),
       drawing},
      {"--per-depth", "sample: --count boards from each depth", into(to.per_depth), sampling},
      {"--one-path", "sample: only boards with exactly one optimal path", into(to.one_path),
       sampling},
      {"--allow-fewer", "sample: where too few exist, take them all", into(to.allow_fewer),
       sampling},
      {"--fill", "sample: deal the other tiles into the ? cells, solvably", into(to.fill),
       sampling},
      {"--along-paths", "sample: also the boards along each optimal path, which is far quicker",
       into(to.along_paths), sampling.excluding("--depth --per-depth --one-path")},
      {"--time-limit SECONDS", "refuse a draw that would take longer (default: 3600; 0 is none)",
       into(to.time_limit, as_seconds), drawing},
      {"--heuristic NAME", "audit: manhattan, linear-conflict...",
       into(to.heuristic, OneOf<Heuristic>{heuristic_names}),
       only_for("audit").common().excluding("--values")},
      {"--values FILE", "audit: your own; - is standard input", into(to.values, as_text),
       only_for("audit").common()},
      {"--allow-inconsistent", "audit: only an overestimate fails", into(to.allow_inconsistent),
       only_for("audit")},
      {"--output,-o PATH", "sample, export, report: where to write", into(to.output, as_text),
       only_for("sample export report").common()},
      threads_option(to.threads, {})};
  to.reading.add_options(options, only_for("audit").excluding("--heuristic"));
  to.catalog.add_options(options, {});
  return options;
}

std::optional<std::string> format_by_ending(const std::filesystem::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".jsonl") return "json";
  return is_one_of(ending, {".csv", ".json", ".npy"}) ? std::optional(ending.substr(1))
                                                      : std::nullopt;
}

Format format_for(const Options& options, std::optional<std::string> given) {
  if (options.command == Command::sample && options.output && !given && !options.json)
    given = format_by_ending(*options.output);
  const bool writes_files = options.command >= Command::export_all;
  if (options.command == Command::export_all && !given)
    throw InputError("export needs --format boards, csv, npy or js");
  const std::vector<std::string_view> names =
      split(formats_of_command[static_cast<int>(options.command)], " ");
  const auto format = place_among<Format>(
      output_names, given ? names[index_of_choice("--format", *given, names)] : names.front());
  if (!options.json || writes_files) return format;
  if (format != Format::json) refuse_options("--format", "--json");
  return Format::json;
}

void refuse_misplaced_command(std::span<const std::string> words) {
  if (!words.empty() && is_letter(words.front()[0])) {
    throw InputError("there is no command " + excerpt(words.front()) +
                     "; give a shape such as 3x3, or hardest, sample, audit, export or report");
  }
  for (const std::string& word : words) {
    if (is_one_of(word, command_names))
      throw InputError("put " + word + " before the shape; see --help");
  }
}

}  // namespace

std::optional<Options> parse_options(std::span<char*> command_line) {
  Options options;
  std::optional<std::string> format;
  std::optional<Arguments> arguments =
      parse_command_line(usage, table_of(options, format), command_line);
  if (!arguments) return std::nullopt;
  options.command = place_among<Command>(command_names, arguments->command);
  options.shapes = std::move(arguments->words);
  // In "--patterns 4x4", the word is the shape.
  if (options.shapes.empty() && options.patterns && contains(*options.patterns, "x"))
    options.shapes.push_back(std::exchange(*options.patterns, ""));
  if (options.command == Command::distribution) refuse_misplaced_command(options.shapes);
  options.format = format_for(options, format);
  refuse_misleading_ending(options.output.value_or(options.plot.value_or("")),
                           endings_of_command[static_cast<int>(options.command)]);
  return options;
}

}  // namespace tilebase::cli::stats
