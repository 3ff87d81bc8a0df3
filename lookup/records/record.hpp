// One question from a file, and what a reader may be told about that file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lookup/records/lines.hpp"
#include "lookup/records/names.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

enum class Form : std::uint8_t { automatic, lines, ids, grids, csv, json };

inline constexpr std::array<std::string_view, 6> form_names{"auto",  "lines", "ids",
                                                            "grids", "csv",   "json"};

struct ReadOptions {
  Form form = Form::automatic;
  BoardStyle style{};
  bool pairs = false;  // the boards alternate: start, goal
  std::vector<FieldChoice> fields{};
  bool goal_is_given = false;    // by the caller, for records that have none
  std::optional<Role> wanted{};  // an answer or a value, which each record must then have
  bool keeps_source = false;     // even if nothing is wanted
};

struct Record {
  std::uint64_t line = 0;        // where it starts
  std::optional<Board> start{};  // absent if there is an error
  std::optional<Goal> goal{};
  std::optional<Rules> rules{};
  std::optional<Message> error{};
  std::shared_ptr<const Board>
      alike_start{};  // which stands after all, if its goal is not ordinary

  // With ReadOptions::wanted: that field, and the whole record as a sheet's cells or one object.
  std::string wanted{};
  std::optional<Convention> convention{};
  std::vector<std::string> source{};

  // What the reading did not use: the start's label, and unknown fields that hold boards or rules.
  std::string label{};
  std::vector<std::pair<std::string, Board>> spare_boards{};
  std::vector<std::string> spare_rules{};
};

// Reads the records of one form of file. The lines must outlive it.
class RecordSource {
 public:
  RecordSource(LineReader& lines, ReadOptions options, Form form)
      : lines_(lines), options_(std::move(options)), names_(options_.fields) {
    options_.form = form;
  }
  RecordSource(const RecordSource&) = delete;
  RecordSource& operator=(const RecordSource&) = delete;
  virtual ~RecordSource() = default;

  // Nothing at the end. A bad record is a Record too, and reading goes on after it.
  virtual std::optional<Record> next() = 0;

  Form form() const { return options_.form; }
  bool has_fields() const { return form() == Form::csv || form() == Form::json; }
  const Names& names() const { return names_; }

  // How the file is being read, where that is not plain.
  std::vector<Message> notes;

 protected:
  LineReader& lines_;
  ReadOptions options_;
  Names names_;
};

// Whether the lines open an object with a key, perhaps in a list.
bool opens_json(const Lines& sample);
std::unique_ptr<RecordSource> json_records(LineReader& lines, const ReadOptions& options);

// Unless the options give the form, `sample`, the first of the lines, decides it.
std::unique_ptr<RecordSource> plain_records(const Lines& sample, LineReader& lines,
                                            const ReadOptions& options);

inline Record bad_record(std::uint64_t line, Message error) {
  return {.line = line, .error = std::move(error)};
}

// With it, any tile may repeat or be ?.
inline BoardStyle with_any_alike(BoardStyle style) {
  style.is_goal = true;
  return style;
}

// For a board of any shape.
inline BoardStyle of_any_shape(const BoardStyle& style) {
  return {.blank = style.blank, .alike = style.alike};
}

// Sets the record's error, and takes away its start, if `read` throws InputError.
template <class Read>
void attempt(Record& record, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    record.start.reset();
    record.error = error.message();
  }
}

// A goal with a tile typed twice is then an error, and not one with tiles that are alike.
inline void set_goal(Record& record, Goal goal) {
  const Board* board = std::get_if<Board>(&goal);
  const Board& start = record.start.value();
  if (!start.is_ordinary() || (board != nullptr && !board->is_ordinary())) {
    require_same_tiles(start, goal_board(goal, start.shape()));
  }
  record.goal = std::move(goal);
}

// The start, with the other record's board or named goal as its goal; or the first that is bad.
inline Record paired(Record start, const Record& goal) {
  const std::optional<Goal> own = goal.start ? *goal.start : goal.goal;
  if (start.alike_start && own && !alike_in(*own).empty()) {
    start.start = *start.alike_start;
    start.error.reset();
  }
  if (start.error) return start;
  if (goal.error)
    return {.line = goal.line, .error = goal.error, .source = start.source, .label = start.label};
  attempt(start, [&] { set_goal(start, own.value()); });
  return start;
}

inline Record take_first(std::deque<Record>& records) {
  Record first = std::move(records.front());
  records.pop_front();
  return first;
}

}  // namespace tilebase
