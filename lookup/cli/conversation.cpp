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
    "= is a wall. 'lock 1,2,3' keeps\nthose tiles still, until 'lock'.\n"
    "'quit' or Ctrl-D leaves.\n";

// What follows the word in "goal spiral" or "Goal: b"; nothing for other text.
std::optional<std::string> after_word(std::string_view word, std::string_view text) {
  text = trimmed(text);
  const std::size_t end = std::min(text.find_first_of(" :="), text.size());
  if (lower_case(text.substr(0, end)) != word) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of(" :", end), text.size()));
  const bool has_sign =
      text.starts_with('=') && !Reading(text, loosest({})).is_whole();  // or a wall
  return std::string(trimmed(text.substr(has_sign ? 1 : 0)));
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
      return field.text == "?" || field.text == "=" || cell_value(field.text).value_or(99) < 25;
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
  std::vector<Tile> locks = request.options.lock.value_or(std::vector<Tile>{});
  BoardStyle style = request.options.reading.options().style;
  style.shape = request.options.shape;
  const WrittenGoal unlocked_goal(request.goal.text(),
                                  style);  // a start brings its locks to any goal
  const auto keep = [&](const std::string& text) {
    kept = text.empty() ? std::nullopt : std::optional(WrittenGoal(text, style));
    print_aside(kept ? "The goal is now " + printable(text) + ".\n"
                     : "Each board has its own goal.\n");
  };
  const auto read_start = [&](const std::string& text) {
    if (const std::optional<std::string> tiles = after_word("lock", text)) {
      locks = tiles->empty() ? std::vector<Tile>{} : parse_locks(*tiles);
      print_aside(locks.empty() ? "Every tile may move.\n"
                                : "Locked: " + printable(*tiles) + ".\n");
      return false;
    }
    const std::optional<std::string> goal = after_word("goal", text);
    if (goal) keep(*goal);
    if (goal || text.empty()) return false;
    ReadOptions reading = request.reading;
    reading.style = (kept ? *kept : unlocked_goal).style();
    reading.style.locked.insert(reading.style.locked.end(), locks.begin(), locks.end());
    record = parse_record(text, reading);
    if (kept && !record.goal) record.goal = kept->for_start(record.start.value());
    return true;
  };
  const auto read_goal = [&](const std::string& text) {
    const std::optional<std::string> goal = after_word("goal", text);
    if (goal) keep(*goal);
    if (goal && !kept) return false;
    const Board& start = record.start.value();
    const WrittenGoal written = goal           ? kept.value()
                                : text.empty() ? unlocked_goal
                                               : WrittenGoal(text, unlocked_goal.style());
    const Board board = written.for_start(start);
    record.start = with_locked(start, locked_in(board));  // which a goal such as =1 2/3 0 has too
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
