// tilebase-gen: makes, verifies and describes tables.
#include <fmt/format.h>

#include <chrono>
#include <filesystem>

#include "tilebase/gen/cli/depth_output.hpp"
#include "tilebase/gen/cli/watch.hpp"
#include "tilebase/gen/store/generate.hpp"
#include "tilebase/gen/store/plan.hpp"
#include "tilebase/gen/store/verify.hpp"
#include "tilebase/lookup/cli/arguments.hpp"
#include "tilebase/lookup/cli/program.hpp"
#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name = "tilebase-gen";
constexpr std::string_view usage = R"(Makes and checks tables for sliding-tile puzzles.

Usage:
  tilebase-gen SHAPE                 make a table, and print its path
  tilebase-gen SHAPE --count-only    print "depth<TAB>states" lines; write no table
  tilebase-gen verify FILE...        check the bytes, then prove the distances
  tilebase-gen info FILE...          say what a table holds

SHAPE is ROWSxCOLS, from 2x2 to 2x7. Example: tilebase-gen 3x4 --layout compact
Exit: 0 done, 2 bad input, 3 a damaged table, too little memory or disk, or an I/O error.
)";

Syntax syntax() {
  return {name,
          usage,
          {goal_option,
           rules_option,
           {"--layout", "LAYOUT", "full (the default up to 12 cells) or compact"},
           {"--output,-o", "FILE", "write the table here, not in the tables folder"},
           {"--count-only", "", "count the states at each depth, and write no table"},
           {"--whole", "", "enumerate the whole puzzle (the default)"},
           {"--bytes-only", "", "verify: check the checksums and the fingerprint alone"},
           {"--sample", "N", "verify: check the entries around N random states"},
           {"--seed", "S", "verify: the seed of the sample (default: 1)"},
           {"--prove", "", "verify: prove a table, however long that takes"},
           json_option,
           threads_option,
           tables_option}};
}

std::string json_of(const Header& header, const std::string& path) {
  return fmt::format(
      R"("path":{},"format_version":{},"layout":"{}","entry_bits":{},"bytes":{},"blocks":{},"fingerprint":"{}",{})",
      json_string(path), format_version, name_of(header.layout), header.entry_bits(),
      header.file_size, header.blocks(), to_string(header.fingerprint),
      json_depth_fields({header.counts}, header.puzzle.goal(), header.puzzle.rules));
}

void print_info(const std::string& path, const Arguments& arguments) {
  const Header header = TableFile(path).header();
  if (arguments.has("--json")) {
    print("{" + json_of(header, path) + "}\n");
    return;
  }
  const Distribution depths{header.counts};
  print(fmt::format(
      "file         {}\npuzzle       {}\nstored as    {}, goal {}\nlayout       {}, {} a state\n"
      "states       {}\ndistance     mean {:.4f}, greatest {}\nsize         {} in {}\n"
      "format       version {}\nfingerprint  {}\n",
      path, describe(header.puzzle), in_words(header.puzzle.shape), to_string(header.puzzle.goal()),
      name_of(header.layout), counted(header.entry_bits(), "bit"), with_commas(header.states),
      depths.mean(), depths.max_depth(), counted(header.file_size, "byte"),
      counted(header.blocks(), "block"), format_version, to_string(header.fingerprint)));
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
                      json_of(header, path)));
    return;
  }
  std::string done = "; the distances were not checked";
  if (rigour == Rigour::proof) {
    done =
        fmt::format(", and all {} distances{} and depth counts proven", with_commas(header.states),
                    header.layout == Layout::full ? ", parent sets" : "");
  } else if (rigour == Rigour::sample) {
    done = fmt::format(", and a sample of {} (seed {}); this is not a proof, which --prove gives",
                       counted(options.samples, "state"), options.seed);
  }
  print(path + ": ok: every byte checked" + done + "\n");
}

// One bad file does not hide what the others hold.
int for_each_file(const Arguments& arguments, void (*act)(const std::string&, const Arguments&)) {
  const std::string& command = arguments.words().front();
  arguments.forbid({"--goal", "--rules", "--layout", "--output", "--count-only", "--whole"},
                   command);
  if (arguments.words().size() < 2) throw InputError(command + " needs a table's file; see --help");
  int code = exit_done;
  for (const std::string& path : std::span(arguments.words()).subspan(1)) {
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
      print_aside(fmt::format("{}: {}\n", name, error.what()));
      code = exit_failure;
    }
  }
  return code;
}

void count_only(const Board& goal, const Arguments& arguments) {
  arguments.forbid({"--layout", "--output"}, "--count-only");
  Distribution depths;
  run_watched(arguments.threads(), [&](Job& job) {
    depths.counts = count_depths(puzzle_for(goal, arguments.rules()), job);
  });
  print(format_depths(depths, goal, arguments.rules(),
                      arguments.has("--json") ? DepthFormat::json : DepthFormat::tsv));
}

fs::path output_path(const Puzzle& puzzle, Layout layout, const Arguments& arguments) {
  if (const auto output = arguments.text("--output")) return *output;
  const fs::path folder = arguments.catalog().folder;
  if (folder.empty()) {
    throw InputError("there is no home folder to keep tables in; give --tables or -o");
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw_system_error("create", folder.string(), error.value());
  return folder / table_file_name(puzzle, layout);
}

void make_table(const Board& goal, const Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const Puzzle puzzle = puzzle_for(goal, arguments.rules());
  const Layout layout =
      arguments.choice<Layout>("--layout", layout_names).value_or(default_layout(puzzle.shape));
  const int threads = arguments.threads();
  const fs::path path = output_path(puzzle, layout, arguments);
  Header header;
  run_watched(threads, [&](Job& job) { header = generate_table(puzzle, layout, path, job); });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  print_aside(fmt::format("{}: {} states, the deepest at {}; a {} table of {}, in {:.3f} s\n",
                          in_words(goal.shape()), with_commas(header.states),
                          counted(header.max_depth(), "move"), name_of(layout),
                          in_units(static_cast<double>(header.file_size)), taken.count()));
  print(arguments.has("--json") ? "{" + json_of(header, path.string()) + "}\n"
                                : path.string() + "\n");
}

int run(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words();
  if (!words.empty() && words.front() == "verify") return for_each_file(arguments, print_verified);
  arguments.forbid({"--bytes-only", "--sample", "--seed", "--prove"}, "any command but verify");
  if (!words.empty() && words.front() == "info") return for_each_file(arguments, print_info);
  if (words.size() != 1) {
    throw InputError("give one shape, such as 3x3, or verify or info; see --help");
  }
  const Board goal = arguments.goal_for(parse_shape(words.front()));
  if (arguments.has("--count-only")) {
    count_only(goal, arguments);
  } else {
    make_table(goal, arguments);
  }
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(syntax(), {values, values + count}, run);
}
