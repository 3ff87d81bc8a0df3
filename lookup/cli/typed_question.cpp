#include "lookup/cli/typed_question.hpp"

#include <unistd.h>

#include "lookup/notation/directions.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/typed_words.hpp"
#include "lookup/program/input.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

// Pasted text may bring its own goal and rules. If they are given again, they must agree.
Record start_in(Words words, const ReadOptions& reading, const WrittenGoal* goal,
                std::optional<Rules> rules) {
  Record record = parse_record(joined(words), reading);
  const Board& start = record.start.value();
  if (goal != nullptr && record.goal && goal_for(*record.goal, start) != goal->for_start(start))
    throw InputError("the start's text has a goal, and another is given; leave one out");
  if (rules && record.rules && rules != record.rules)
    refuse_options("--rules", "a start whose text has other rules");
  return record;
}

Record start_in(Words words, const Request& request) {
  const Options& options = request.options;
  return start_in(words, request.reading, options.goal ? &request.goal : nullptr, options.rules);
}

// A long path does not fit on a command line, so "-" is standard input.
std::string moves_in(Words words) {
  if (words.size() != 1 || words.front() != "-") return joined(words);
  LineReader lines(open_input("-", [] {}), max_answer_bytes);
  std::string text;
  for (const Line* line = nullptr; (line = lines.peek()) != nullptr; lines.drop()) {
    if (!line->fault.empty()) throw InputError(line->fault);
    text += line->text + "\n";
    if (text.size() > max_answer_bytes) throw InputError(too_long(max_answer_bytes));
  }
  return text;
}

Record start_and_goal(const Request& request, Words words) {
  if (words.size() == 1 && access(words.front().c_str(), F_OK) == 0 &&
      !Reading(words.front(), {}).is_whole()) {
    throw InputError(excerpt(words.front()) + " is a file, not a board; give it after --file");
  }
  const std::size_t split = words_in_start(words, request.reading.style, false);
  const std::string rest = joined(words.subspan(split));
  if (rest.empty()) return start_in(words.first(split), request);
  refuse_options("--goal", "a goal after the start");
  const WrittenGoal goal(rest, request.reading.style);
  ReadOptions reading = request.reading;
  reading.style = goal.style();
  Record record = start_in(words.first(split), reading, &goal, request.options.rules);
  record.goal = goal.for_start(record.start.value());
  return record;
}

Record start_and_answer(const Request& request, Words words) {
  const std::string command = request.options.command == Command::check ? "check" : "improve";
  if (words.size() < 2) {
    throw InputError(command + " needs a board and an answer, as in " + command +
                     " 123456708 R; a file goes after --file");
  }
  if (words.size() > 2 && parse_goal_name(words.back()))
    throw InputError(command + " takes its goal as an option; write --goal " + words.back());
  if (words.size() > 2 && words[1].size() > 5 && Reading(words[1], {}).is_board() &&
      directions_in(joined(words.subspan(2))) > 0)
    throw InputError(command + " takes its goal as an option; write --goal " + excerpt(words[1]));
  const std::size_t split = words_in_start(words, request.reading.style, true);
  Record record = start_in(words.first(split), request);
  record.wanted = moves_in(words.subspan(split));
  return record;
}

Record start_and_moves(const Request& request, Words words) {
  if (words.empty())
    throw InputError("apply needs a board and moves; for example: apply 123456078 RR");
  const BoardStyle& style = request.reading.style;
  const bool has_no_moves = Reading(joined(words), style).is_board();
  const std::size_t split = has_no_moves ? words.size() : words_in_start(words, style, true);
  Record record = start_in(words.first(split), request);
  record.wanted = moves_in(words.subspan(split));
  return record;
}

Record moves_with_any_start(const Request& request, Words words) {
  if (words.empty()) throw InputError("this needs moves; for example: invert ULDRR");
  const BoardStyle& style = request.reading.style;
  const std::size_t split = words_in_start(words, style, true);
  const std::string first = joined(words.first(split));
  const bool has_start = split < words.size() && words[split] != "->" &&
                         (Reading(first, style).is_near() || is_example(first)) &&
                         read_tile_numbers(first).empty();
  if (!has_start) refuse_options("--goal --shape --field --lock", "moves that have no start");
  Record record = has_start ? start_in(words.first(split), request) : Record{};
  record.wanted = moves_in(has_start ? words.subspan(split) : words);
  return record;
}

}  // namespace

Record typed_question(const Request& request) {
  const Options& options = request.options;
  if (options.command == Command::solve) return start_and_goal(request, options.words);
  if (request.needs_solver()) return start_and_answer(request, options.words);
  if (options.command == Command::apply) return start_and_moves(request, options.words);
  return moves_with_any_start(request, options.words);
}

}  // namespace tilebase::cli
