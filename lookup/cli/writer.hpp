// From a result to its text, with one writer for each format.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "lookup/cli/result.hpp"

namespace tilebase::cli {

// It appends to `out`, and is safe to use from many threads. The options let through only the
// results that their format can hold.
class Writer {
 public:
  virtual ~Writer() = default;

  // It lists an answer's paths as it writes them, which may cut the answer short.
  virtual void write(const Question& question, Result& result, std::string& out) const = 0;

  // A search's nodes come before its result. Only text and JSON have room for them.
  virtual void write_node(const Question&, const TracedState&, std::string& /*out*/) const {}
};

// What a writer may copy from the input.
struct InputForm {
  std::optional<FileHeader> file;  // absent for a question that came alone
  const std::optional<Record>& first;
  bool has_byte_order_mark = false;
};

std::unique_ptr<Writer> text_writer();
std::unique_ptr<Writer> json_writer(const InputForm& input);
std::unique_ptr<Writer> csv_writer(const Request& request, const InputForm& input,
                                   std::string& header);
std::unique_ptr<Writer> svg_writer();
std::unique_ptr<Writer> dot_writer();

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
