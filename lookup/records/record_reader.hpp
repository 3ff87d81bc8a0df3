// Questions from a stream or a string, by the grammar in docs/boards.md.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

// It holds back the first records for as long as more are there to be read, so that a file which is
// refused for something near its top gives no answer first. It never waits in order to do so.
class RecordReader {
 public:
  // The lines must outlive it.
  RecordReader(LineReader& lines, ReadOptions options)
      : lines_(lines), options_(std::move(options)) {}

  // Nothing at the end. A bad record is a Record too, and reading goes on after it. Throws
  // InputError if the file as a whole is unclear, or a line belongs to a record that it gave.
  std::optional<Record> next();

  // Another reading that a user should know of. Each is given once.
  std::vector<Message> take_notes() { return std::exchange(notes_, {}); }

  // As far as it has read.
  FileHeader header() const { return source_ ? source_->header() : FileHeader{}; }

 private:
  std::unique_ptr<RecordSource> open();
  void read_ahead();
  void judge_first_records(bool are_all);

  LineReader& lines_;
  ReadOptions options_;
  Names names_{options_.fields};
  std::unique_ptr<RecordSource> source_;
  std::deque<Record> held_;
  std::vector<Record> first_;       // the good ones among those judged, without their answers
  std::size_t read_ = 0;            // of those
  bool are_first_adjacent_ = true;  // no bad record came before the second
  bool is_judged_ = false;
  std::vector<Message> notes_;
};

// Whether the lines are CSV or JSON objects, which have named fields. It drops none.
bool has_fields(LineReader& lines, const ReadOptions& options);

// Text that holds exactly one record. Throws InputError, naming the fault.
Record parse_record(std::string_view text, ReadOptions options = {});

}  // namespace tilebase
