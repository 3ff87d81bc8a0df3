// From a result to its text, with one writer for each format.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/result.hpp"
#include "lookup/records/csv.hpp"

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

// Parts of write_text: the figures of one --method, of the solver, and of several searches.
void write_text_run(const Question& question, const MethodRun& run, std::string& out);
void write_text_stats(const Question& question, const Solution& solution, std::string& out);
void write_text_comparison(const Question& question, const Answer& answer, std::string& out);

// The rest is what several writers say in the same way.

// What is known of a path that is not all that was asked for; empty if it is.
std::string reservation_about(const Question& question, const Answer& answer);

// The number, -1 if the board is unsolvable, or ? if it is not known.
std::string distance_in_words(bool solvable, std::optional<int> distance);

// "2", "1.5", "3.4142"
std::string in_few_digits(double number);

// "stopped at its node limit"
std::string limit_in_words(const SearchResult& result);

// The question's, but with the directions that the answer was found to use.
Notation notation_of(const Question& question, const Grade& grade);

// Whether the text that was graded is not simply the answer as it came.
bool is_part_of_reply(const Question& question, const Grade& grade);

// Shows that part to a person. Empty if the whole reply was graded.
std::string line_of_graded(const Question& question, const Grade& grade);

// The grade must have one.
std::string shorter_path(const Question& question, const Grade& grade);

// Calls `visit` with each stretch that was replaced, and the names of its new moves.
void for_each_replacement(const Question& question, const Improved& improved,
                          const std::function<void(const Replacement&, const std::string&)>& visit);

// Calls `visit` with each step and the name of its move.
void for_each_step(const Question& question, const Marks& marks,
                   const std::function<void(const GradedStep&, const std::string&)>& visit);

// Both inversion counts, and the blank's rows where they matter.
std::string explain_parity(const Board& start, const Board& goal);

}  // namespace tilebase::cli
