// Boards from a stream or a string, in whatever form they have. docs/boards.md gives the forms and
// their precedence.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "tilebase/lookup/text/lines.hpp"
#include "tilebase/lookup/text/record.hpp"

namespace tilebase {

enum class Form : std::uint8_t { automatic, lines, ids, grids, csv, json };

inline constexpr std::array<std::string_view, 6> form_names{"auto",  "lines", "ids",
                                                            "grids", "csv",   "json"};

struct ReadOptions {
  Form form = Form::automatic;
  std::optional<Shape> shape{};
  bool pairs = false;  // the boards alternate: start, goal
};

// Chooses the form once, from a bounded look at the start. It does not wait on a pipe for more than
// a board that is whole on one line.
class RecordReader {
 public:
  RecordReader(ByteStream stream, const ReadOptions& options);

  // Nothing at the end. A bad record is a Record too, and reading goes on after it.
  std::optional<Record> next();

 private:
  LineReader lines_;
  bool pairs_;
  std::unique_ptr<RecordSource> source_;
};

// Text that holds exactly one record. Each of these throws InputError, naming the fault.
Record parse_record(std::string_view text, std::optional<Shape> shape = {});

// A board, or one of the classic examples: a1, a2 and b.
Board parse_board(std::string_view text, std::optional<Shape> shape = {});

// A goal's name or a board. A flat list that has no shape of its own takes `start_shape`.
Goal parse_goal(std::string_view text, std::optional<Shape> shape = {},
                std::optional<Shape> start_shape = {});

}  // namespace tilebase
