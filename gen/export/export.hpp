// Every state of a puzzle for other programs. docs/analysis.md has the formats.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "gen/export/output_file.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {

using Paths = std::vector<std::filesystem::path>;

enum class ExportFormat : std::uint8_t { boards, csv, npy, js };
inline constexpr std::array<std::string_view, 4> export_format_names{"boards", "csv", "npy", "js"};

class Export {
 public:
  // Throws InputError if the format cannot hold this puzzle.
  Export(const Board& goal, Rules rules, ExportFormat format, Catalog catalog);

  // For any format but npy, which is a folder.
  void write(const TextSink& sink, Job& job) const;

  // Returns the paths of all the files that it wrote.
  Paths save(const std::filesystem::path& path, Job& job) const;

 private:
  Board goal_;
  Rules rules_;
  ExportFormat format_;
  Catalog catalog_;
};

// The last columns of a CSV of boards, each after its comma: `goal` and `rules`, where they are not
// the default. With them, reading the file back asks the same question.
struct QuestionColumns {
  QuestionColumns(const Board& goal, Rules rules);

  std::string names;
  std::string values;
};

// One board a line.
void export_boards(const Numbering& numbering, const TextSink& sink, Job& job);

// The columns board, distance and optimal_moves, and then the QuestionColumns.
void export_csv(const Census& census, const TextSink& sink, Job& job);

// Makes the folder if need be. None of its files is replaced until all are written.
Paths export_npy(const Census& census, const std::filesystem::path& folder, Job& job);

}  // namespace tilebase
