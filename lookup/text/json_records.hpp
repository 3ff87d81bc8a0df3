// Boards in JSON objects: one a line, spread over lines, or in a list.
#pragma once

#include <optional>
#include <string>

#include "tilebase/lookup/text/lines.hpp"
#include "tilebase/lookup/text/record.hpp"

namespace tilebase {

class JsonRecords : public RecordSource {
 public:
  JsonRecords(LineReader& lines, std::optional<Shape> shape) : lines_(lines), shape_(shape) {}

  // Whether the text opens an object with a key, perhaps in a list. It takes no lines.
  static bool comes_next(LineReader& lines);

  std::optional<Record> next() override;

 private:
  bool skip_to_object();
  std::string take_object();
  void next_line();

  LineReader& lines_;
  std::optional<Shape> shape_;
  std::size_t column_ = 0;  // how much of the first line is taken
};

}  // namespace tilebase
