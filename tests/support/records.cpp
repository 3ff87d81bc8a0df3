#include "tests/support/records.hpp"

#include "lookup/notation/board_writer.hpp"

namespace tilebase::test {

std::string read_all(ByteStream stream, const ReadOptions& options) {
  LineReader lines(std::move(stream));
  RecordReader reader(lines, options);
  std::string found;
  std::string refusal;
  try {
    while (const std::optional<Record> record = reader.next()) {
      if (!found.empty()) found += " ";
      found += record->start ? to_string(*record->start) : "!" + std::to_string(record->line);
      if (!record->start) continue;
      if (record->goal) found += ">" + to_string(goal_board(*record->goal, record->start->shape()));
      if (record->rules) found += "@" + std::string(name_of(*record->rules));
      if (options.wanted) found += "=" + record->wanted;
    }
  } catch (const InputError& error) {
    refusal = std::string(" refused: ") + error.what();
  }
  for (const Message& note : reader.take_notes()) found += " note: " + to_string(note);
  return found + refusal;
}

std::string read_all(const std::string& text, const ReadOptions& options) {
  return read_all(stream_of(text), options);
}

std::string records_in(const std::string& reading) {
  return reading.substr(0, reading.find(" note: "));
}

}  // namespace tilebase::test
