// tilebase-lookup: decides from the words of the command line what is being asked.
#include <unistd.h>

#include <span>

#include "lookup/cli/commands.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

using Words = std::span<const std::string>;

constexpr const char* check_needs_more =
    "check needs a board and an answer, or --file; for example: check 123456708 R";

std::string joined(Words words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

// How many of the words are the start, which may be typed unquoted. What follows is a goal, or for
// `check` an answer.
std::size_t words_in_start(Words words, const BoardStyle& style, bool answer_follows) {
  const auto reading = [&](std::size_t count) {
    return Reading(joined(words.first(count)), style);
  };
  const std::size_t all = words.size();
  if (all <= 2 || words.front().size() > 8 || is_one_of(words.front(), {"a1", "a2"})) return 1;
  if (!answer_follows && reading(all).is_whole()) return all;
  if (!answer_follows && all % 2 == 0 && reading(all / 2).is_whole()) return all / 2;
  if (reading(all - 1).is_whole() || parse_goal_name(words.back())) return all - 1;
  for (std::size_t count = std::min<std::size_t>(all - 1, 100); count > 0; --count) {
    if (reading(count).is_board() && (answer_follows || count == 1)) return count;
  }
  return answer_follows ? all - 1 : all;
}

int run_on_input(const Request& request, bool checking) {
  const Options& options = request.options;
  const std::string path = options.file.value_or("-");
  if (!options.file && isatty(STDIN_FILENO) != 0) {
    if (checking) throw InputError(check_needs_more);
    forbid({options.input, options.pairs}, "the prompt");
    converse(request);
    return exit_done;
  }
  forbid({options.boards}, "a file of boards, which gets a line for each (see --moves boards)");
  return checking ? check_file(request, path) : answer_file(request, path);
}

int run_on_words(const Request& request, Words words, bool checking) {
  const Options& options = request.options;
  forbid({options.file, options.input, options.pairs}, "a board on the command line");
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
  const bool checking = !words.empty() && words.front() == "check";
  if (checking) {
    words = words.subspan(1);
    forbid({options.distance, options.method, options.hints, options.count, options.all,
            options.pairs, options.boards},
           "check");
  }
  const Request request(options);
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
