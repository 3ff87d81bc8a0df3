// Any bytes are records or errors, and every board that is read prints and reads back the same.
#include <cstdlib>

#include "lookup/notation/board_writer.hpp"
#include "lookup/notation/goal_reader.hpp"
#include "lookup/records/record_reader.hpp"
#include "tilebase/lookup/error.hpp"

using namespace tilebase;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  ReadOptions options;
  if ((data[0] & 128) != 0) options.form = static_cast<Form>(data[0] % form_names.size());
  if ((data[0] & 64) != 0) options.style.shape = Shape{2 + data[0] % 2, 3};
  options.pairs = (data[0] & 16) != 0;
  if ((data[0] & 32) != 0) options.wanted = Role::answer;
  if ((data[0] & 8) != 0) options.style.blank = "#";
  std::vector<Board> boards;
  try {
    LineReader lines(stream_of(text));
    RecordReader reader(lines, options);
    for (std::size_t records = 0; const std::optional<Record> record = reader.next(); ++records) {
      if (records > size || record->start.has_value() == record->error.has_value()) std::abort();
      if (record->start) boards.push_back(*record->start);
    }
    parse_goal(std::string(text), {options.style.shape, Shape{2, 3}});
  } catch (const InputError&) {
    // A refusal is a proper outcome.
  }
  for (const Board& board : boards) {
    // Only a goal's text shows locks, or may repeat a tile by itself.
    const Goal again =
        board.is_ordinary() ? parse_board(to_string(board)) : parse_goal(goal_to_string(board));
    if (again != Goal(board)) std::abort();
  }
  return 0;
}
