// Every state of a puzzle for other programs. docs/analysis.md has the formats.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lookup/table/output_file.hpp"
#include "tilebase/gen/census.hpp"
#include "tilebase/gen/patterns.hpp"

namespace tilebase {

using Paths = std::vector<std::filesystem::path>;

// A board in a row of CSV, where one that starts with a wall must not be taken for a formula.
std::string as_csv_field(std::string cell);

// The last columns of a CSV of boards, each after its comma: `goal` and `rules`, where they are not
// the default. With them, reading the file back asks the same question.
struct QuestionColumns {
  QuestionColumns(const Board& goal, Rules rules);

  std::string names;
  std::string values;
};

inline int blank_in(const std::uint8_t* tiles) {
  int cell = 0;
  while (tiles[cell] != blank_tile) ++cell;
  return cell;
}

// One board a line. Throws InputError past 12 cells.
void export_boards(const Numbering& numbering, const TextSink& sink, Job& job);

// The columns board, distance and optimal_moves, and then the QuestionColumns.
void export_csv(const Census& census, const TextSink& sink, Job& job);

// Both make the folder if need be. None of its files is replaced until all are written.
Paths export_npy(const Census& census, const std::filesystem::path& folder, Job& job);
Paths export_npy(std::span<const PatternDatabase> databases, const std::filesystem::path& folder,
                 Job& job);

// The boards and their distances: in such a folder, or in NAME.npy and NAME.distances.npy. The
// files are opened before `draw` is called, so that a bad path fails at once.
Paths save_sample_npy(const Board& goal, Rules rules, std::uint64_t seed,
                      const std::filesystem::path& path,
                      const std::function<std::span<const RatedBoard>()>& draw);

// Why there is no module for this puzzle, said of `work`; empty if there is one.
std::string js_module_excuse(std::string_view work, const Board& goal, Rules rules);

// The whole puzzle as one ES module: web/puzzle.js with its table. It must have no such excuse.
std::string js_module(const Census& census, Job& job);

// The same, which throws the excuse as an InputError before any work.
std::string js_module(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

// Saves the module that `write` gives, and its types beside it. Returns both paths.
Paths save_js_module(const std::filesystem::path& path, const TextWriter& write);

// One of the files of web/, which are built into the library.
std::string_view web_file(std::string_view name);

// Puts `source` in place of the module's one import statement.
std::string with_import(std::string_view module, std::string_view source);

}  // namespace tilebase
