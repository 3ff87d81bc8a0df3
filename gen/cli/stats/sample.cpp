// The sample command.
#include <sys/random.h>
#include <unistd.h>

#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"

namespace tilebase::cli::stats {
namespace {

SampleOptions sample_options(const Options& options) {
  const Depths depths = options.depth.value_or(Depths{});
  const std::uint64_t one_of_each =
      options.per_depth ? 1 : std::max<std::size_t>(1, depths.listed.size());
  return {.min_depth = depths.least,
          .max_depth = depths.most,
          .count = options.count.value_or(one_of_each),
          .per_depth = options.per_depth,
          .one_path = options.one_path,
          .allow_fewer = options.allow_fewer,
          .with_distances = options.format != Format::boards,
          .time_limit = options.time_limit.value_or(default_drawing_limit),
          .fill = options.fill,
          .depths = depths.listed,
          .along_paths = options.along_paths};
}

}  // namespace

std::uint32_t new_seed() {
  std::uint32_t seed = 0;
  return getentropy(&seed, sizeof seed) == 0 ? seed : getpid();
}

ExitCode run_sample(const Subject& subject, const Options& options) {
  const bool to_file = !is_standard_output(options.output.value_or("-"));
  if (options.format == Format::npy && !to_file)
    throw InputError("npy needs a place for its arrays; give -o FILE.npy or -o FOLDER");
  SampleOptions wanted = sample_options(options);
  const Tablebase tablebase(options.catalog.options(one_line_provider()));
  std::vector<RatedBoard> boards;
  const Paths written = seeded(options, [&](std::uint64_t seed, Job& job) -> Paths {
    wanted.seed = seed;
    const auto draw = [&]() -> std::span<const RatedBoard> {
      return boards = sample(subject.goal, subject.rules, tablebase, wanted, job);
    };
    if (options.format == Format::npy)
      return save_sample_npy(subject.goal, subject.rules, seed, *options.output, draw);
    if (!to_file) return draw(), Paths{};
    save_text(*options.output,
              [&](const TextSink& sink) { write_boards(draw(), subject, options, sink); });
    return {*options.output};
  });
  if (wanted.with_distances && !boards.empty() && boards.front().distance == unknown_distance) {
    warn({std::string("the distances are ") +
          (options.format == Format::npy ? "-2" : "left empty") +
          ", since each would take a long search"});
  }
  if (!to_file) write_boards(boards, subject, options, print);
  for (const std::filesystem::path& path : written) print(path.string() + "\n");
  return exit_done;
}

}  // namespace tilebase::cli::stats
