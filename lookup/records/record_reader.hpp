// Questions from a stream or a string, in whatever form they have. docs/boards.md gives the forms.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

// The first lines decide the form. If a pipe pauses among them, the reader goes on from what has
// come, and reads them all again whenever more does: so a pause never changes a record unnoticed.
class RecordReader {
 public:
  // The lines must outlive it, and none may have been dropped.
  RecordReader(LineReader& lines, ReadOptions options)
      : lines_(lines), options_(std::move(options)) {}

  // Nothing at the end. A bad record is a Record too, and reading goes on after it. Throws
  // InputError if the file as a whole is unclear, or later lines contradict a record it gave.
  std::optional<Record> next();

  // What a user should know of how the file is being read. Each is given once.
  std::vector<Message> take_notes() { return std::exchange(notes_, {}); }

  // What next() last read from.
  const RecordSource& source() const { return *source_; }

 private:
  void survey();
  bool try_sample(const Lines& sample, bool complete);
  std::optional<Record> read();
  void note(const Message& message);

  LineReader& lines_;
  ReadOptions options_;
  std::unique_ptr<RecordSource> source_;
  bool pairs_ = false;
  bool notes_own_goals_ = options_.goal_is_given;
  bool settled_ = false;
  std::size_t sample_size_ = 0;
  std::vector<Record> given_;  // before it was settled
  std::vector<Message> notes_;
  std::set<std::string> noted_;
};

// Whether the lines are a sheet or JSON objects, which have named fields. It drops none.
bool has_fields(LineReader& lines, const ReadOptions& options);

// Text that holds exactly one record. Throws InputError, naming the fault.
Record parse_record(std::string_view text, ReadOptions options = {});

}  // namespace tilebase
