// tilebase-lookup with no board, on a terminal.
#include <algorithm>
#include "lookup/cli/commands.hpp"

#include "lookup/cli/reply.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/cells.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view instructions =
    "Type a board, such as\n283104765 or 123/405.\n"
    "Examples: a1, a2 and b.\n"
    "Ctrl-D leaves.\n";

class Terminal {
 public:
  // Asks until `read` takes the reply. False if the user leaves instead.
  template <class Read>
  bool ask(const std::string& prompt, const Read& read) {
    for (;;) {
      print_aside(prompt);
      const std::optional<std::string> reply = next_reply();
      if (!reply || is_one_of(lower_case(*reply), std::array{"q", "quit", "exit"})) return false;
      if (is_one_of(lower_case(*reply), std::array{"help", "h", "?"})) {
        print_aside(instructions);
        continue;
      }
      try {
        if (read(*reply)) return true;
      } catch (const InputError& error) {
        print_aside(worded(error.message()) + "\n");
      }
    }
  }

 private:
  // A line; or, if it is the first row of a grid, all the rows.
  std::optional<std::string> next_reply() {
    std::string text;
    for (std::size_t rows = 1, height = 1; rows <= height; ++rows) {
      if (rows > 1 && lines_.peek_arrived(0) == nullptr) {
        print_aside("  row " + std::to_string(rows) + ": ");
      }
      const Line* line = lines_.peek();
      if (line == nullptr) return std::nullopt;
      const std::string row = line->text;
      lines_.drop();
      if (trimmed(row).empty()) break;
      text += (rows > 1 ? "\n" : "") + row;
      if (rows == 1) height = grid_height(row);
    }
    return text;
  }

  // Three to five tiles are taken for the top of a square grid. An empty line ends one early.
  static std::size_t grid_height(const std::string& line) {
    if (line.find_first_of("[({") != std::string::npos) return 1;
    const std::vector<Row> rows = Tokenizer()(line).rows;
    if (rows.size() != 1 || (rows.front().tokens.size() != 4 && Reading(rows, {}).is_whole()))
      return 1;
    const std::vector<Token>& fields = rows.front().tokens;
    const bool tiles = std::all_of(fields.begin(), fields.end(), [](const Token& field) {
      return cell_value(field.text).value_or(99) < 25;
    });
    return tiles && fields.size() >= 3 && fields.size() <= 5 ? fields.size() : 1;
  }

  LineReader lines_{open_input("-", [] {})};
};

}  // namespace

void converse(const Request& request) {
  print_aside(instructions);
  Terminal terminal;
  Record record;
  const auto read_start = [&](const std::string& text) {
    if (!text.empty()) record = parse_record(text, request.reading);
    return !text.empty();
  };
  const auto read_goal = [&](const std::string& text) {
    const Board& start = record.start.value();
    const Board board =
        (text.empty() ? request.goal : WrittenGoal(text, request.reading.style)).on(start.shape());
    record.goal = board;
    if (can_reach(start, board, request.solving.rules)) {  // otherwise the verdict shows them
      print_aside("\nInversions:\n" + explain_parity(start, board));
    }
    return true;
  };
  while (terminal.ask("\nStart: ", read_start)) {
    if (!record.goal && !terminal.ask("Goal [" + request.goal.text() + "]: ", read_goal)) {
      break;
    }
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
