#include "gen/cli/inspect.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "gen/cli/depth_output.hpp"
#include "gen/cli/watch.hpp"
#include "gen/plan/partition.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/verify.hpp"

namespace tilebase::cli {
namespace {

void print_info(const std::string& path, const Arguments& arguments) {
  const Header header = TableFile(path).header();
  if (arguments.has("--json")) {
    print("{" + json_of(header, path, shown_goal(header.puzzle)) + "}\n");
    return;
  }
  const Distribution depths{header.counts};
  const std::string pattern = header.pattern == 0
                                  ? ""
                                  : "\npattern      tiles " +
                                        tiles_of(header.pattern, header.puzzle.goal()) +
                                        " of that goal; only their moves count";
  print(fmt::format(
      "file         {}\npuzzle       {}\nstored as    {}, goal {}{}\nlayout       {}, {} a state\n"
      "states       {}\ndistance     mean {:.4f}, greatest {}\nsize         {} in {}\n"
      "format       version {}\nfingerprint  {}\n",
      path, describe(header.puzzle), in_words(header.puzzle.shape), to_string(header.puzzle.goal()),
      pattern, name_of(header.layout), counted(header.entry_bits(), "bit"),
      with_commas(header.states), depths.mean(), depths.max_depth(),
      counted(header.file_size, "byte"), counted(header.blocks(), "block"), format_version,
      to_string(header.fingerprint)));
}

VerifyOptions verify_options(const Arguments& arguments) {
  VerifyOptions options;
  options.seed = arguments.number("--seed", 0).value_or(options.seed);
  options.samples = arguments.number("--sample", 1, 1'000'000'000'000).value_or(options.samples);
  if (arguments.has("--sample") || arguments.has("--seed")) options.rigour = Rigour::sample;
  if (arguments.has("--bytes-only")) {
    arguments.forbid({"--sample", "--seed", "--prove"}, "--bytes-only");
    options.rigour = Rigour::bytes;
  }
  if (arguments.has("--prove")) {
    arguments.forbid({"--sample", "--seed"}, "--prove");
    options.rigour = Rigour::proof;
  }
  return options;
}

void print_verified(const std::string& path, const Arguments& arguments) {
  const VerifyOptions options = verify_options(arguments);
  const Table table{TableFile(path)};
  const Header& header = table.header();
  Rigour rigour{};
  run_watched(arguments.threads(), [&](Job& job) { rigour = verify(table, options, job); });
  if (arguments.has("--json")) {
    constexpr std::array<std::string_view, 3> rigours{"bytes", "sample", "proof"};
    const std::string sample =
        fmt::format(R"(,"samples":{},"seed":{})", options.samples, options.seed);
    print(fmt::format("{{\"ok\":true,\"checked\":\"{}\"{},{}}}\n",
                      rigours[static_cast<int>(rigour)], rigour == Rigour::sample ? sample : "",
                      json_of(header, path, shown_goal(header.puzzle))));
    return;
  }
  std::string done = "; the distances were not checked";
  if (rigour == Rigour::proof) {
    done =
        fmt::format(", and all {} distances{} and depth counts proven", with_commas(header.states),
                    header.layout == Encoding::full ? ", parent sets" : "");
  } else if (rigour == Rigour::sample) {
    done = fmt::format(", and a sample of {} (seed {}); this is not a proof, which --prove gives",
                       counted(options.samples, "state"), options.seed);
  }
  print(path + ": ok: every byte checked" + done + "\n");
}

// A folder stands for the tables in it.
std::vector<std::string> files_among(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const std::vector<std::filesystem::path> inside = tables_in(path);
    files.insert(files.end(), inside.begin(), inside.end());
    if (inside.empty()) files.push_back(path);
  }
  return files;
}

// Each table may be sound, and yet of no use to a search.
void note_partial_sets(const std::string& folder) {
  std::set<Puzzle> puzzles;
  for (const std::filesystem::path& path : tables_in(folder)) {
    try {
      puzzles.insert(TableFile(path).header().puzzle);
    } catch (const Error&) {
      continue;  // it has been reported
    }
  }
  for (const Puzzle& puzzle : puzzles) {
    std::vector<std::string> strays;
    for (const CellSet pattern : stray_patterns(folder, puzzle)) {
      strays.push_back(tiles_of(pattern, shown_goal(puzzle), ','));
    }
    if (strays.empty()) continue;
    print_aside(fmt::format(
        "note: {} has only part of a set of pattern tables (tiles {}) for {}, and no search can "
        "use that part; run the command that made it again\n",
        folder, fmt::join(strays, " and "), describe(puzzle)));
  }
}

// One bad file does not hide what the others hold.
int for_each_file(const Arguments& arguments, void (*act)(const std::string&, const Arguments&)) {
  const std::string& command = arguments.words().front();
  arguments.forbid({"--goal", "--rules", "--layout", "--output", "--count-only", "--whole",
                    "--patterns", "--tables"},
                   command);
  if (arguments.words().size() < 2) throw InputError(command + " needs a table's file; see --help");
  const std::span<const std::string> paths = std::span(arguments.words()).subspan(1);
  int code = exit_done;
  for (const std::string& path : files_among(paths)) {
    try {
      act(path, arguments);
    } catch (const InputError&) {
      throw;
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      if (arguments.has("--json")) {
        print(fmt::format("{{\"ok\":false,\"path\":{},\"error\":{}}}\n", json_string(path),
                          json_string(error.what())));
      }
      print_aside(fmt::format("tilebase-gen: {}\n", error.what()));
      code = exit_failure;
    }
  }
  for (const std::string& path : paths) note_partial_sets(path);
  return code;
}

}  // namespace

int verify_files(const Arguments& arguments) { return for_each_file(arguments, print_verified); }

int describe_files(const Arguments& arguments) {
  arguments.forbid({"--threads"}, "info");
  return for_each_file(arguments, print_info);
}

std::string json_of(const Header& header, const std::string& path, const Board& goal) {
  const Board stored = header.puzzle.goal();
  const std::string pattern =
      header.pattern == 0 ? "null" : "[" + tiles_of(header.pattern, goal, ',') + "]";
  return fmt::format(
      R"("path":{},"format_version":{},"stored_shape":[{},{}],"stored_goal":[{}],"layout":"{}","pattern":{},"entry_bits":{},"bytes":{},"blocks":{},"fingerprint":"{}",{})",
      json_string(path), format_version, stored.shape().rows, stored.shape().cols,
      fmt::join(stored.tiles(), ","), name_of(header.layout), pattern, header.entry_bits(),
      header.file_size, header.blocks(), to_string(header.fingerprint),
      json_depth_fields({header.counts}, goal, header.puzzle.rules));
}

}  // namespace tilebase::cli
