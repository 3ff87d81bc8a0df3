// One question from a file, and what a reader may be told about that file.
#pragma once

#include <array>
#include <cstdint>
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

class AnswerKey;

struct ReadOptions {
  Form form = Form::automatic;
  BoardStyle style{};
  bool pairs = false;  // the boards alternate: start, goal
  std::vector<FieldChoice> fields{};
  bool goal_is_given = false;  // by the caller, for records that have none
  bool rules_are_given = false;
  bool convention_is_given = false;
  std::optional<Role> wanted{};    // an answer or a value, which each record must then have
  bool keeps_source = false;       // even if nothing is wanted
  bool wants_id = false;           // as the label, from a field too
  bool needs_board = true;         // or else a record may have only what is wanted
  const AnswerKey* key = nullptr;  // which has the boards, for answers that give an id
  std::string group{};             // the name of a field whose value each record is to keep
};

// As the group, this stands for all the fields that name the student.
inline constexpr std::string_view student_group = "student";

// The name and the value of each field that records are grouped by.
using GroupValues = std::vector<std::pair<std::string, std::string>>;

struct Record {
  std::uint64_t line = 0;        // where it starts
  std::optional<Board> start{};  // absent if there is an error, or none is needed
  std::optional<Goal> goal{};
  std::optional<Rules> rules{};
  std::optional<Message> error{};
  bool is_flat = false;  // the start does not show its rows
  std::string label{};   // in plain text, or else its id
  bool has_label = false;

  // With ReadOptions::wanted: that field, and the whole record as a row's cells or one object.
  std::string wanted{};
  std::optional<Convention> convention{};
  std::vector<std::string> source{};
  GroupValues group{};  // empty if it has no such field
};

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

// How a file names its fields.
struct FileHeader {
  Form form = Form::lines;  // or csv or json
  char delimiter = ',';
  bool states_delimiter = false;     // in a line "sep=;"
  std::vector<std::string> names{};  // of CSV columns: their numbers, if there is no header
  std::vector<FieldChoice> choices{};
  bool has_board = true;  // a CSV column for it
  bool has_goal = false;
  bool has_rules = false;
  bool has_count = false;  // of the boards, in plain text
};

// Reads the records of one form of file.
class RecordSource {
 public:
  RecordSource() = default;
  RecordSource(const RecordSource&) = delete;
  RecordSource& operator=(const RecordSource&) = delete;
  virtual ~RecordSource() = default;

  // Nothing at the end. A bad record is a Record too, and reading goes on after it. Throws
  // InputError if the fault puts other records in doubt.
  virtual std::optional<Record> next() = 0;

  // Whether the next record has begun to arrive, or the end has.
  virtual bool has_arrived() = 0;

  virtual FileHeader header() const = 0;
};

// Throws InputError, naming the line.
[[noreturn]] inline void refuse(std::uint64_t line, Message message) {
  message.line = line;
  throw InputError(std::move(message));
}

// Names the line in any InputError that `read` throws.
template <class Read>
void at_line(std::uint64_t line, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    refuse(line, error.message());
  }
}

}  // namespace tilebase
