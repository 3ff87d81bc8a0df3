// Every state of a puzzle for other programs, in the order of the ranks and a run at a time.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gen/export/output_file.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {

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

// Writes states.npy, distances.npy, optimal_moves.npy and conventions.json in the folder, which is
// made if need be, and returns their paths. None is replaced until all are written.
std::vector<std::filesystem::path> export_npy(const Census& census,
                                              const std::filesystem::path& folder, Job& job);

}  // namespace tilebase
