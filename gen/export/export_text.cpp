// The exports that are lines of text.
#include <algorithm>
#include <array>
#include <string>

#include "gen/export/export.hpp"
#include "gen/plan/limits.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/records/csv.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

using Spelling = std::string (*)(const Board&);

// Writes what a Spelling does, without making a Board, if that has no walls. One board's text shows
// the separators.
class BoardSpeller {
 public:
  BoardSpeller(const Board& board, Spelling spelling) {
    const std::string text = spelling(board);
    std::size_t at = 0;
    for (const Tile tile : board.tiles()) {
      const std::string name = name_of_tile(tile);
      names_[tile == any_tile ? any_tile_byte : tile] = {name.front(), name.back(), name.size()};
      at += name.size();
      separators_.push_back(at < text.size() && !is_digit(text[at]) ? text[at++] : '\0');
    }
  }

  void append(const std::uint8_t* tiles, std::string& text) const {
    std::array<char, 3 * max_class_cells> line;
    char* out = line.data();
    for (const char separator : separators_) {
      const Name name = names_[*tiles++];
      out[0] = name.first;
      out[1] = name.last;
      out += name.size;
      if (separator != '\0') *out++ = separator;
    }
    text.append(line.data(), out);
  }

 private:
  struct Name {
    char first;
    char last;
    std::size_t size;
  };

  std::array<Name, 256> names_{};
  std::string separators_;  // after each cell
};

// Sets `text` to a line for each board of the run, which `end_line` finishes.
template <class EndLine>
void spell_run(const Numbering& numbering, const Run& run, Spelling spelling, std::string& text,
               const EndLine& end_line) {
  std::optional<BoardSpeller> speller;
  if (!numbering.goal().has_walls()) speller.emplace(numbering.board(run.first), spelling);
  const Bytes tiles = numbering.tiles(run.first, run.size);
  const std::size_t cells = numbering.shape().cells();
  std::string own = std::move(text);  // off the cache line that the slots share
  own.clear();
  for (std::size_t at = 0; at < run.size; ++at) {
    if (speller) {
      speller->append(&tiles[at * cells], own);
    } else {
      own += spelling(numbering.board_of(ByteView(tiles).subspan(at * cells, cells)));
    }
    end_line(at, &tiles[at * cells], own);
  }
  text = std::move(own);
}

}  // namespace

std::string as_csv_field(std::string cell) {
  if (!cell.starts_with('=')) return cell;
  std::string row;
  append_csv_row({std::move(cell)}, ',', row);
  row.pop_back();
  return row;
}

QuestionColumns::QuestionColumns(const Board& goal, Rules rules) {
  if (recognise_goal(goal) != NamedGoal::standard) {
    names += ",goal";
    values += "," + as_csv_field(goal_to_csv_cell(goal));
  }
  if (rules != Rules::single) {
    names += ",rules";
    values += "," + std::string(name_of(rules));
  }
}

void export_boards(const Numbering& numbering, const TextSink& sink, Job& job) {
  visiting_limit.require("an export", numbering.goal(), numbering.rules());
  const auto end_line = [](auto, auto, std::string& text) { text += '\n'; };
  std::vector<std::string> texts(job.slots());
  numbering.scan(
      "export", job,
      [&](const Run& run) { spell_run(numbering, run, to_string, texts[run.slot], end_line); },
      [&](const Run& run) { sink(texts[run.slot]); });
}

void export_csv(const Census& census, const TextSink& sink, Job& job) {
  const Numbering& numbering = census.numbering();
  const QuestionColumns question(numbering.goal(), numbering.rules());
  const std::vector<Move> moves = all_moves(numbering.shape(), numbering.rules());
  std::vector<std::string> names(moves.size());
  std::ranges::transform(moves, names.begin(), [](Move move) { return name_of(move) + ' '; });
  const auto bits = numbering.parent_bits();
  const std::string end = question.values + '\n';
  const auto as_field = [](const Board& board) { return as_csv_field(to_csv_cell(board)); };
  std::vector<std::string> texts(job.slots());
  const auto spell = [&](const Run& run) {
    spell_run(numbering, run, as_field, texts[run.slot],
              [&](auto at, auto tiles, std::string& text) {
                ((text += ',') += std::to_string(run.distances[at])) += ',';
                const std::vector<std::uint64_t>& own = bits[blank_in(tiles)];
                for (std::size_t move = 0; move < own.size(); ++move) {
                  if ((run.parents[at] & own[move]) != 0) text += names[move];
                }
                if (text.back() == ' ') text.pop_back();
                text += end;
              });
  };
  sink("board,distance,optimal_moves" + question.names + "\n");
  census.scan("export", Census::Fields::with_parents, job, spell,
              [&](const Run& run) { sink(texts[run.slot]); });
}

}  // namespace tilebase
