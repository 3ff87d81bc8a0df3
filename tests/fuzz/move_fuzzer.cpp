// Any bytes are an answer or an error; the moves that are read are legal, and can be graded.
#include <cstdlib>

#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/reply.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/records/reply_list.hpp"
#include "tilebase/lookup/grade.hpp"

using namespace tilebase;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  static const Catalog catalog({.folder = ""});
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  const auto rules = static_cast<Rules>(data[0] % 3);
  const auto convention = static_cast<Convention>(data[0] / 4 % 4);
  const Board start = parse_board(data[0] < 128 ? "283104765" : "1 2 3 4/5 0 6 8/9 10 7 11");
  try {
    Board board = start;
    const std::string answer = marked_answer(one_reply(text));
    for (const Move move : read_answer(answer, start, rules, convention).moves) {
      if (!board.allows(move, rules)) std::abort();
      board.apply(move);
    }
    const Grade result =
        grade(Solver(board, catalog, {rules, default_order, 200}), start, text, {convention});
    if (!result.solvable || (result.length && result.distance > result.length)) std::abort();
    parse_order(text);
  } catch (const InputError&) {
    // A refusal is a proper outcome.
  }
  return 0;
}
