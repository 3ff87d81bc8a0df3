// The commands of tilebase-stats. Each gets one result from the library, and then writes it.
#pragma once

#include "gen/cli/stats/options.hpp"
#include "gen/cli/watch.hpp"
#include "lookup/program/program.hpp"
#include "lookup/table/output_file.hpp"
#include "lookup/text/json.hpp"
#include "tilebase/gen/audit.hpp"
#include "tilebase/gen/patterns.hpp"

namespace tilebase::cli::stats {

// The puzzle that a command is about.
struct Subject {
  Board goal;
  Rules rules;
  std::optional<Header> pattern{};  // if --table is a pattern database
};

ExitCode run_depths(std::span<const Subject> subjects, const Options& options);
ExitCode run_hardest(const Subject& subject, const Options& options);
ExitCode run_sample(const Subject& subject, const Options& options);
ExitCode run_audit(const Subject& subject, const Options& options);
ExitCode run_export(const Subject& subject, const Options& options);
ExitCode run_report(const Subject& subject, const Options& options);

// What work(job) returns, under run_watched.
template <class Work>
auto watched(const Options& options, const Work& work) {
  std::invoke_result_t<Work, Job&> result;
  run_watched({options.threads.value_or(0)}, [&](Job& job) { result = work(job); });
  return result;
}

// Short enough to type again.
std::uint32_t new_seed();

// What draw(seed, job) returns. A seed that it had to choose is then printed.
template <class Draw>
auto seeded(const Options& options, const Draw& draw) {
  const std::uint64_t seed = options.seed.value_or(new_seed());
  auto result = watched(options, [&](Job& job) { return draw(seed, job); });
  if (!options.seed) print_aside("to draw these again, add --seed " + std::to_string(seed) + "\n");
  return result;
}

inline Census census_of(const Subject& subject, const Options& options, Job& job) {
  return {subject.goal, subject.rules, Catalog(options.catalog.options()), job};
}

// It has the partition of --patterns, and makes what is missing.
inline Solver solver_of(const Subject& subject, const Options& options, const Job& job) {
  return Solver(subject.goal, Catalog(options.catalog.options(one_line_provider())),
                {.rules = subject.rules,
                 .threads = job.threads(),
                 .stop = job.options().stop,
                 .patterns = options.patterns});
}

// Those of --patterns or --table; none if the command is about the whole puzzle.
inline std::vector<PatternDatabase> patterns_of(const Subject& subject, const Options& options,
                                                const Job& job) {
  if (subject.pattern) return {{subject.goal, *subject.pattern}};
  if (!options.patterns) return {};
  return pattern_databases(solver_of(subject, options, job));
}

inline bool is_standard_output(std::string_view path) {
  return path == "-" || path == "/dev/stdout";
}

// Bare boards have no room for their goal and rules, so this says any that is not the default.
void say_how_to_read_back(const Subject& subject);

// The keys that tilebase-lookup reads.
Json& board_fields(Json& json, const RatedBoard& rated);

// Bare, as CSV or as JSON lines.
void write_boards(std::span<const RatedBoard> boards, const Subject& subject,
                  const Options& options, const TextSink& sink);

}  // namespace tilebase::cli::stats
