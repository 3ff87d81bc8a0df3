// From a result to its text, with one writer for each format.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/result.hpp"
#include "lookup/records/sheet_writer.hpp"

namespace tilebase::cli {

// Each appends to `out`, and is safe to call from many threads. The options let through only the
// results that their format can hold. The first two list an answer's paths as they write them,
// which may cut the answer short. `headers` are those of an input that is CSV.
void write_text(const Question& question, Result& result, std::string& out);
void write_json(const Question& question, Result& result, const CsvCells& headers,
                std::string& out);
void write_svg(const Question& question, const Result& result, std::string& out);

// A search's nodes come before its result.
void write_text_node(const Question& question, const TracedState& node, std::string& out);
void write_json_node(const Question& question, const TracedState& node, std::string& out);

// For a SheetWriter: the columns that follow a record's own, and their cells.
SheetOptions sheet_options(const Request& request, bool has_byte_order_mark);
CsvCells csv_cells(const Question& question, const Result& result);

// The rest is what several writers say in the same way.

// What is known of a path that is not all that was asked for; empty if it is.
std::string reservation_about(const Question& question, const Answer& answer);

// The number, -1 if the board is unsolvable, or ? if it is not known.
std::string distance_in_words(bool solvable, std::optional<int> distance);

// A whole number if it is one.
std::string estimate_of(const TracedState& node);

// Calls `visit` with each step and the name of its move.
void for_each_step(const Question& question, const Marks& marks,
                   const std::function<void(const GradedStep&, const std::string&)>& visit);

// Both inversion counts, and the blank's rows where they matter.
std::string explain_parity(const Board& start, const Board& goal);

}  // namespace tilebase::cli
