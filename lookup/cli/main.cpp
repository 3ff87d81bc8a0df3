// tilebase-lookup: decides from the words of the command line what is being asked.
#include <unistd.h>

#include <span>

#include "lookup/cli/commands.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/typed_words.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

constexpr const char* check_needs_more =
    "check needs a board and an answer, or --file; for example: check 123456708 R";

// For a picture, which has room for one.
Record only_record(const Request& request, const std::string& path) {
  LineReader lines(open_input(path, [] {}));
  RecordReader reader(lines, request.reading);
  std::optional<Record> record = reader.next();
  if (!record || reader.next()) throw InputError("a picture is of one board; give exactly one");
  for (const Message& note : reader.take_notes()) print_note(note);
  if (record->error) throw InputError(*record->error);
  return std::move(*record);
}

// A long path does not fit on a command line.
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

int run_on_moves(const Request& request, Words words, Command command) {
  const bool applies = command == Command::apply;
  if (words.empty()) {
    throw InputError(applies ? "apply needs a board and moves; for example: apply 123456078 RR"
                             : "this needs moves; for example: invert ULDRR");
  }
  const BoardStyle& style = request.reading.style;
  const bool is_bare_board = applies && Reading(joined(words), style).is_board();
  const std::size_t split = is_bare_board ? words.size() : words_in_start(words, style, true);
  const std::string first = joined(words.first(split));
  const bool has_start = applies || (split < words.size() && words[split] != "->" &&
                                     (Reading(first, style).is_near() || is_example(first)) &&
                                     read_tile_numbers(first).empty());
  const Record record = has_start ? parse_record(first, request.reading) : Record{};
  // A goal says which of the start's tiles may be alike.
  if (!has_start) forbid({request.options.goal, request.options.shape}, "moves that have no start");
  if (request.options.goal)
    require_same_tiles(record.start.value(), request.goal.on(record.start.value().shape()));
  const Rules rules = record.rules.value_or(request.solving.rules);
  const std::string moves = moves_in(has_start ? words.subspan(split) : words);
  if (applies) {
    print_applied(request, record.start.value(), rules, moves);
  } else {
    print_rewritten(request, command == Command::invert, record.start, rules, moves);
  }
  return exit_done;
}

int run_on_input(const Request& request, bool checking) {
  const Options& options = request.options;
  const std::string path = options.file.value_or("-");
  if (!options.file && isatty(STDIN_FILENO) != 0) {
    if (checking) throw InputError(check_needs_more);
    forbid({options.input, options.pairs, options.format}, "the prompt");
    converse(request);
    return exit_done;
  }
  if (options.form() >= Format::svg) return answer_one(request, only_record(request, path));
  if (checking && options.form() == Format::text)
    forbid({options.format}, "check --file, unless it is csv or json");
  forbid({options.boards}, "a file of boards, which gets a line for each (see --moves boards)");
  return checking ? check_file(request, path) : answer_file(request, path);
}

int run_on_words(const Request& request, Words words, bool checking) {
  const Options& options = request.options;
  forbid({options.file, options.input, options.pairs}, "a board on the command line");
  if (checking && options.form() == Format::csv)
    forbid({options.format}, "one answer, unless it is text or json");
  if (checking && words.size() < 2) throw InputError(check_needs_more);
  if (words.size() == 1 && access(words.front().c_str(), F_OK) == 0 &&
      !Reading(words.front(), {}).is_whole()) {
    throw InputError(excerpt(words.front()) + " is a file, not a board; give it after --file");
  }
  if (checking && words.size() > 2 && parse_goal_name(words.back())) {
    throw InputError("check takes its goal as an option; write --goal " + words.back());
  }
  const std::size_t split = words_in_start(words, request.reading.style, checking);
  const std::string start = joined(words.first(split));
  const std::string rest = joined(words.subspan(split));
  ReadOptions reading = request.reading;
  std::optional<WrittenGoal> goal;
  if (!checking && !rest.empty()) {
    forbid({options.goal}, "a goal after the start");
    reading.style = goal.emplace(rest, reading.style).style();
  }
  Record record = parse_record(start, reading);
  if (record.goal && options.goal) print_note({"the start has a goal of its own, and keeps it"});
  if (goal) record.goal = goal->on(record.start.value().shape());
  return checking ? check_one(request, record, rest) : answer_one(request, record);
}

int run(const Options& options) {
  options.refuse_clashes();
  Words words = options.words();
  const Command command = options.command();
  if (command != Command::solve) words = words.subspan(1);
  const Request request(options);
  const bool checking = command == Command::check;
  if (command != Command::solve && !checking) return run_on_moves(request, words, command);
  const bool has_board = !words.empty() && !(words.size() == 1 && words.front() == "-");
  return has_board ? run_on_words(request, words, checking) : run_on_input(request, checking);
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(lookup_name, [&] {
    Options options;
    return options.parse({values, values + count}) ? run(options) : exit_done;
  });
}
