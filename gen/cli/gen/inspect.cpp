#include <set>

#include "gen/cli/gen/commands.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/watch.hpp"
#include "gen/plan/partition.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/program/program.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {
namespace {

std::string info(const TableFile& file) {
  const Header& header = file.header();
  const Board goal = header.puzzle.goal();
  std::vector<TextRow> rows{
      {"file", file.name()},
      {"puzzle", describe(header.puzzle)},
      {"stored as", in_words(goal.shape()) + ", goal " + to_string(goal)},
      {"layout", std::string(name_of(header.encoding)) + ", " +
                     counted(header.entry_bits(), "bit") + " a state"},
      {"states", with_commas(header.states)},
      {"distance", "mean " + with_decimals(Distribution{header.counts}.mean(), 4) + ", greatest " +
                       std::to_string(header.max_depth())},
      {"size", counted(header.file_size, "byte") + " in " + counted(header.blocks(), "block")},
      {"format", "version " + std::to_string(header.version())},
      {"fingerprint", to_string(header.fingerprint)}};
  if (header.pattern != 0) {
    rows.insert(rows.begin() + 3, {"pattern", "tiles " + tiles_of(header.pattern, goal) +
                                                  " of that goal; only their moves count"});
  }
  return aligned(rows, 2);
}

// Returns the verdict in words, and adds it to the JSON object.
std::string verified(const TableFile& file, const GenOptions& options, Json& json) {
  VerifyOptions how;
  how.seed = options.seed.value_or(how.seed);
  how.samples = options.sample.value_or(how.samples);
  if (options.sample || options.seed) how.rigour = Rigour::sample;
  if (options.bytes_only) how.rigour = Rigour::bytes;
  if (options.prove) how.rigour = Rigour::proof;
  Rigour rigour{};
  run_watched({options.threads.value_or(0)},
              [&](Job& job) { rigour = verify(Table(file), how, job); });

  constexpr std::array rigours{"bytes", "sample", "proof"};
  json.field("ok", true).field("checked", rigours[static_cast<int>(rigour)]);
  const std::string ok = file.name() + ": ok: every byte checked";
  if (rigour == Rigour::bytes) return ok + "; the distances were not checked\n";
  if (rigour == Rigour::proof) {
    return ok + ", and all " + with_commas(file.header().states) + " distances" +
           (file.header().encoding == Encoding::full ? ", parent sets" : "") +
           " and depth counts proven\n";
  }
  json.field("samples", how.samples).field("seed", how.seed);
  return ok + ", and a sample of " + counted(how.samples, "state") + " (seed " +
         std::to_string(how.seed) + "); this is not a proof, which --prove gives\n";
}

// One bad file does not hide what the others hold, so this returns false where it might throw.
bool inspect_file(const std::string& path, const GenOptions& options,
                  const std::function<std::string(const TableFile&, Json&)>& text_for) {
  std::string object;
  Json json(object);
  json.open();
  try {
    const TableFile file(path);
    const std::string text = text_for(file, json);
    add_table_fields({path, file.header()}, example_goal(file.header().puzzle), json);
    json.close();
    print(options.json ? object : text);
    return true;
  } catch (const InputError&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const Error& error) {
    object.clear();
    Json(object)
        .open()
        .field("ok", false)
        .field("path", path)
        .field("error", to_string(error.message(), in_program_terms))
        .close();
    if (options.json) print(object);
    print_aside("tilebase-gen: " + worded(error.message()) + "\n");
    return false;
  }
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
    std::string strays;
    for (const CellSet pattern : stray_patterns(folder, puzzle)) {
      strays += (strays.empty() ? "" : " and ") + tiles_of(pattern, shown_goal(puzzle), ',');
    }
    if (strays.empty()) continue;
    print_note({folder + " has only part of a set of pattern tables (tiles " + strays + ") for " +
                    describe(puzzle) + ", and no search can use that part",
                "run the command that made it again"});
  }
}

void forbid_making(const GenOptions& options) {
  forbid({options.plan, options.peers, options.checkpoint_every, options.checkpoint_dir,
          options.goal, options.rules, options.encoding, options.output, options.count_only,
          options.whole, options.patterns, options.on_demand},
         options.words().front());
}

}  // namespace

int list(const GenOptions& options) {
  forbid_making(options);
  forbid({options.threads}, "list");
  if (options.words().size() > 1) throw InputError("list takes its folder after --tables");
  const std::string folder = options.tables.value_or(default_table_folder());
  if (std::error_code absent; options.tables && !std::filesystem::is_directory(folder, absent)) {
    throw InputError("there is no folder " + folder + "; check --tables");
  }
  std::vector<TextRow> rows{{"shape", "rules", "goals", "kind", "file", "size"}};
  double bytes = 0;
  bool sound = true;
  for (const std::filesystem::path& path : tables_in(folder)) {
    sound &= inspect_file(path, options, [&](const TableFile& file, Json&) {
      const Header& header = file.header();
      const auto size = static_cast<double>(header.file_size);
      const std::string guided = goals_guided(header.puzzle);
      const std::string_view kind = header.pattern != 0 ? "pattern"
                                    : !guided.empty() && header.encoding == Encoding::compact
                                        ? "stage"
                                        : name_of(header.encoding);
      rows.push_back({to_string(header.puzzle.shape.wide()),
                      std::string(name_of(header.puzzle.rules)),
                      kind == "stage" ? guided : goals_served(header.puzzle), std::string(kind),
                      printable(path.filename().string()), in_units(size)});
      bytes += size;
      return "";
    });
  }
  if (!options.json) {
    print((rows.size() > 1 ? aligned(rows, 5) : "") + counted(rows.size() - 1, "table") + ", " +
          in_units(bytes) + ", in " + printable(folder) + "\n");
  }
  note_partial_sets(folder);
  return sound ? exit_done : exit_failure;
}

int inspect(const GenOptions& options) {
  const std::string& command = options.words().front();
  forbid_making(options);
  note_unused(options.tables, command);
  if (command == "info") forbid({options.threads}, command);
  if (options.bytes_only) forbid({options.sample, options.seed, options.prove}, "--bytes-only");
  if (options.prove) forbid({options.sample, options.seed}, "--prove");
  const std::span<const std::string> paths = std::span(options.words()).subspan(1);
  if (paths.empty()) throw InputError(command + " needs a table's file; see --help");
  const auto text_for = [&](const TableFile& file, Json& json) {
    return command == "info" ? info(file) : verified(file, options, json);
  };
  bool sound = true;
  for (const std::string& path : paths) {
    const std::vector<std::filesystem::path> inside = tables_in(path);
    if (inside.empty()) sound &= inspect_file(path, options, text_for);
    for (const std::filesystem::path& file : inside) sound &= inspect_file(file, options, text_for);
  }
  for (const std::string& path : paths) note_partial_sets(path);
  return sound ? exit_done : exit_failure;
}

void add_table_fields(const Generated& table, const Board& goal, Json& json) {
  const Header& header = table.header;
  if (!table.path.empty()) {
    json.field("path", table.path.string())
        .field("format_version", header.version())
        .field("stored_shape", header.puzzle.shape)
        .field("stored_goal", header.puzzle.goal())
        .field("layout", header.encoding)
        .field("pattern",
               header.pattern == 0 ? std::nullopt : std::optional(tiles_in(header.pattern, goal)))
        .field("entry_bits", header.entry_bits())
        .field("bytes", header.file_size)
        .field("blocks", header.blocks())
        .field("fingerprint", to_string(header.fingerprint));
  }
  depth_fields(json, {header.counts}, goal, header.puzzle.rules);
}

}  // namespace tilebase::cli
