#include "lookup/cli/conversation.hpp"

#include <algorithm>

#include "lookup/cli/line_editor.hpp"
#include "lookup/cli/pipeline.hpp"
#include "lookup/cli/writer.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/cells.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view instructions =
    "Type a board, such as\n283104765 or 123/405.\n"
    "0 is the blank.\n"
    "Examples: a1, a2 and b.\n"
    "'goal spiral' keeps a goal;\n'goal' asks for each again.\n"
    "Tiles that are alike need\ntheir goal kept first.\n"
    "'quit' or Ctrl-D leaves.\n";

// What follows the word in "goal spiral" or "Goal: b"; nothing for other text.
std::optional<std::string> after_goal_word(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of(" :="), text.size());
  if (lower_case(text.substr(0, end)) != "goal") return std::nullopt;
  return std::string(text.substr(std::min(text.find_first_not_of(" :=", end), text.size())));
}

class Terminal {
 public:
  // Asks until `read` takes the reply. False if the user leaves instead.
  template <class Read>
  bool ask(const std::string& prompt, const Read& read) {
    for (;;) {
      const std::optional<std::string> reply = next_reply(prompt);
      const std::string word = lower_case(trimmed(reply.value_or("quit")));
      if (is_one_of(word, {"q", "quit", "exit"})) return false;
      try {
        if (is_one_of(word, {"help", "h", "?"})) {
          print_aside(instructions);
        } else if (read(reply.value())) {
          return true;
        }
      } catch (const InputError& error) {
        print_aside(worded(error.message()) + "\n");
      }
    }
  }

 private:
  // A line; or, if it is the first row of a grid, all the rows.
  std::optional<std::string> next_reply(const std::string& prompt) {
    std::string text;
    for (std::size_t rows = 1, height = 1; rows <= height; ++rows) {
      const std::optional<std::string> row =
          editor_.read(rows == 1 ? prompt : "  row " + std::to_string(rows) + ": ");
      if (!row) return std::nullopt;
      if (trimmed(*row).empty()) break;
      text += (rows > 1 ? "\n" : "") + *row;
      if (rows == 1) height = grid_height(*row);
    }
    std::string line = text;
    replace_all(line, "\n", "/");
    if (!line.empty()) editor_.remember(line);
    return text;
  }

  // Three to five tiles are taken for the top of a square grid. An empty line ends one early.
  static std::size_t grid_height(const std::string& line) {
    if (line.find_first_of("[({") != std::string::npos) return 1;
    const std::vector<Piece> pieces = pieces_of(line);
    if (pieces.size() != 1 || pieces[0].rows.size() != 1) return 1;
    const std::vector<Token>& fields = pieces[0].rows[0].tokens;
    if (fields.size() != 4 && Reading(pieces, {}).is_whole()) return 1;
    const bool tiles = std::all_of(fields.begin(), fields.end(), [](const Token& field) {
      return field.text == "?" || cell_value(field.text).value_or(99) < 25;
    });
    return tiles && fields.size() >= 3 && fields.size() <= 5 ? fields.size() : 1;
  }

  LineEditor editor_;
};

}  // namespace

void converse(const Request& request) {
  print_aside(instructions);
  Terminal terminal;
  Record record;
  std::optional<WrittenGoal> kept;
  const auto keep = [&](const std::string& text) {
    BoardStyle style = request.options.reading.options().style;
    style.shape = request.options.shape;
    kept = text.empty() ? std::nullopt : std::optional(WrittenGoal(text, style));
    print_aside(kept ? "The goal is now " + printable(text) + ".\n"
                     : "Each board has its own goal.\n");
  };
  const auto read_start = [&](const std::string& text) {
    const std::optional<std::string> goal = after_goal_word(trimmed(text));
    if (goal) keep(*goal);
    if (goal || text.empty()) return false;
    ReadOptions reading = request.reading;
    if (kept) reading.style = kept->style();
    record = parse_record(text, reading);
    if (kept && !record.goal) record.goal = kept->for_start(record.start.value());
    return true;
  };
  const auto read_goal = [&](const std::string& text) {
    const std::optional<std::string> goal = after_goal_word(trimmed(text));
    if (goal) keep(*goal);
    if (goal && !kept) return false;
    const Board& start = record.start.value();
    const WrittenGoal written = goal           ? kept.value()
                                : text.empty() ? request.goal
                                               : WrittenGoal(text, request.reading.style);
    const Board board = written.for_start(start);
    record.goal = board;
    // An unsolvable board's verdict shows them.
    if (can_reach(start, board, request.solving.rules) && board.is_ordinary()) {
      print_aside("\nInversions:\n" + explain_parity(start, board));
    }
    return true;
  };
  for (;;) {
    print_aside("\n");
    if (!terminal.ask("Start: ", read_start)) break;
    if (!record.goal && !terminal.ask("Goal [" + printable(request.goal.text()) + "]: ", read_goal))
      break;
    try {
      print_aside("\n");
      answer_one(request, record);
    } catch (const InputError& error) {
      print_aside(worded(error.message()) + "\n");
    } catch (const OutOfReach& error) {
      print_aside(worded(error.message()) + "\n");
    }
  }
  print_aside("\n");
}

}  // namespace tilebase::cli
