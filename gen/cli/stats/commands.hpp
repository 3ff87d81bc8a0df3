// The options and the commands of tilebase-stats.
#pragma once

#include "gen/cli/watch.hpp"
#include "lookup/program/common_options.hpp"
#include "lookup/program/program.hpp"
#include "tilebase/gen/audit.hpp"

namespace tilebase::cli::stats {

// The puzzle that a command is about.
struct Subject {
  Board goal;
  Rules rules;
};

// Short enough to type again.
std::uint32_t new_seed();

struct Options : CommandLine {
  using CommandLine::CommandLine;
  using Text = Option<std::string>;
  using Number = Option<std::uint64_t>;
  static constexpr Page first = Page::first;

  Text goal = goal_option(*this);
  Option<Rules> rules = rules_option(*this);
  Text format{*this, {"--format", "FORMAT", "text, csv, json...; see --help-all", first}, as_text};
  Flag json = json_option(*this, Page::all);
  Flag by_blank{*this, {"--by-blank", "", "split the distribution by the blank's cell"}};
  Text plot{*this, {"--plot", "FILE.svg", "draw the distribution; - prints it", first}, as_text};
  Flag log{*this, {"--log", "", "draw it on a logarithmic scale"}};
  Number estimate{*this,
                  {"--estimate", "N", "the distribution from N random boards, for 4x4", first},
                  whole_number(2)};
  Number count{*this, {"--count", "N", "hardest, sample: how many boards", first}, whole_number(1)};
  Text depth{*this, {"--depth", "D[..E]", "sample: a depth or a range", first}, as_text};
  Number seed{
      *this, {"--seed", "S", "sample, --estimate: makes the draw repeatable"}, whole_number(0)};
  Flag per_depth{*this, {"--per-depth", "", "sample: --count boards from each depth"}};
  Flag one_path{*this, {"--one-path", "", "sample: only boards with exactly one optimal path"}};
  Flag allow_fewer{*this, {"--allow-fewer", "", "sample: where too few exist, take them all"}};
  Flag fill{*this, {"--fill", "", "sample: deal the other tiles into the ? cells, solvably"}};
  Option<double> time_limit{*this,
                            {"--time-limit", "SECONDS",
                             "refuse a draw that would take longer (default: 3600; 0 is none)"},
                            as_seconds};
  Option<Heuristic> heuristic{
      *this,
      {"--heuristic", "NAME", "audit: manhattan, linear-conflict...", first},
      one_of<Heuristic>(heuristic_names)};
  Text values{*this, {"--values", "FILE", "audit: your own; - is standard input", first}, as_text};
  ReadingChoice reading{*this};
  Flag allow_inconsistent{*this, {"--allow-inconsistent", "", "audit: only an overestimate fails"}};
  Text output{*this, {"--output,-o", "PATH", "export, report: where to write", first}, as_text};
  Option<int> threads = threads_option(*this);
  CatalogChoice catalog{*this};

  // The --format among `names`, of which the first is the default. --json stands for --format json.
  std::string_view format_among(std::initializer_list<std::string_view> names) const;

  // What work(job) returns, under run_watched.
  template <class Work>
  auto run(const Work& work) const {
    std::invoke_result_t<Work, Job&> result;
    run_watched({threads.value_or(0)}, [&](Job& job) { result = work(job); });
    return result;
  }

  // What draw(seed, job) returns. A seed that it had to choose is then printed.
  template <class Draw>
  auto run_seeded(const Draw& draw) const {
    const std::uint64_t used = seed.value_or(new_seed());
    auto result = run([&](Job& job) { return draw(used, job); });
    if (!seed) print_aside("to draw these again, add --seed " + std::to_string(used) + "\n");
    return result;
  }

  Census census(const Subject& subject, Job& job) const {
    return {subject.goal, subject.rules, Catalog(catalog.options()), job};
  }
};

inline bool is_standard_output(std::string_view path) {
  return path == "-" || path == "/dev/stdout";
}

// Bare boards have no room for their goal and rules, so a note says any that is not the default.
void note_how_to_read_back(const Subject& subject);

// Each returns the exit code.
int run_depths(std::span<const Subject> subjects, const Options& options);
int run_hardest(const Subject& subject, const Options& options);
int run_sample(const Subject& subject, const Options& options);
int run_audit(const Subject& subject, const Options& options);
int run_export(const Subject& subject, const Options& options);
int run_report(const Subject& subject, const Options& options);

}  // namespace tilebase::cli::stats
