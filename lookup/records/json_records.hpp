// Boards in JSON objects: one a line, spread over lines, or in a list.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "lookup/records/fields.hpp"
#include "lookup/records/record.hpp"

namespace tilebase {

class JsonRecords : public RecordSource {
 public:
  JsonRecords(LineReader& lines, const ReadOptions& options);

  // Whether the lines open an object with a key, perhaps in a list.
  static bool opens(const Lines& sample);

  std::optional<Record> next() override;

 private:
  bool skip_to_object();
  std::string take_object();
  void read_object(const std::string& text, std::uint64_t line);
  void require_same_value_field(std::span<const Field> fields);
  void next_line();

  LineReader& lines_;
  std::string value_name_;
  std::size_t column_ = 0;   // how much of the first line is taken
  std::deque<Record> read_;  // an object may hold a list of them
};

}  // namespace tilebase
