// tilebase-lookup: decides from the words of the command line what is being asked.
#include <unistd.h>

#include <span>

#include "lookup/cli/ask.hpp"
#include "lookup/cli/check.hpp"
#include "lookup/cli/conversation.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

using Words = std::span<const std::string>;

std::string joined(Words words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

// How many of the words are the start, which may be typed unquoted. What follows is a goal, or for
// `check` an answer.
std::size_t words_in_start(Words words, const BoardStyle& style, bool answer_follows) {
  const auto is_board = [&](std::size_t count) {
    return Reading(joined(words.first(count)), style).is_whole();
  };
  const std::size_t all = words.size();
  if (all <= 2 || words.front().size() > 8 || words.front() == "a1" || words.front() == "a2") {
    return 1;
  }
  if (!answer_follows && is_board(all)) return all;
  if (!answer_follows && all % 2 == 0 && is_board(all / 2)) return all / 2;
  if (is_board(all - 1) || parse_goal_name(words.back())) return all - 1;
  for (std::size_t count = std::min<std::size_t>(all - 1, 100); count > 0; --count) {
    if (Reading(joined(words.first(count)), style).is_board() && (answer_follows || count == 1)) {
      return count;
    }
  }
  return answer_follows ? all - 1 : all;
}

// A flat start takes its shape from a goal that has one.
Record read_question(const std::string& start, const std::string& goal, ReadOptions reading) {
  if (Reading lender(goal, reading.style); lender.is_board()) {
    reading.style.usual_shape = std::move(lender).board().shape();
  }
  Record record = parse_record(start, reading);
  reading.style.usual_shape = record.start.value().shape();
  if (!goal.empty()) record.goal = parse_goal(goal, reading.style);
  return record;
}

int run(const Arguments& arguments) {
  const Request request(arguments);
  Words words = arguments.words();
  const bool checking = !words.empty() && words.front() == "check";
  if (checking) {
    words = words.subspan(1);
    arguments.forbid({"--distance", "--method", "--hints", "--count", "--all", "--pairs"}, "check");
  }
  if (words.size() == 1 && words.front() == "-") words = {};
  if (words.empty()) {
    const std::string path = arguments.text("--file").value_or("-");
    const bool unasked = !arguments.has("--file") && isatty(STDIN_FILENO) != 0;
    if (!unasked) return checking ? check_file(request, path) : answer_file(request, path);
    if (!checking) {
      converse(request);
      return exit_done;
    }
  }
  arguments.forbid({"--file", "--pairs"}, "a board on the command line");
  if (checking && words.size() < 2) {
    throw InputError(
        "check needs a board and an answer, or --file; for example: check 123456708 R");
  }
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
  if (checking) return check_one(request, read_question(start, "", request.reading), rest);
  if (!rest.empty()) arguments.forbid({"--goal"}, "a goal after the start");
  return answer_one(request, read_question(start, rest, request.reading));
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(lookup_syntax(), {values, values + count}, run);
}
