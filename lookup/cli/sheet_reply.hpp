// Answers as the columns of a sheet.
#pragma once

#include "lookup/cli/reply.hpp"
#include "lookup/records/sheet_writer.hpp"

namespace tilebase::cli {

SheetOptions sheet_options(const Request& request, CsvCells titles, std::string prefix,
                           bool has_mark);

// Empty if there is none.
std::string cell_of(std::optional<int> number);

// The last is for an error.
CsvCells answer_titles(const Request& request);

// Sets a cell for each of those titles. Returns and throws as reply does.
ExitCode reply_in_cells(const Question& question, CsvCells& cells);

}  // namespace tilebase::cli
