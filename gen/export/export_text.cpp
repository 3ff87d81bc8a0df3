// The exports that are lines of text.
#include <algorithm>
#include <array>
#include <string>

#include "gen/analysis/packed_states.hpp"
#include "gen/export/export.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

// Writes what to_string does, without making a Board. The goal's text shows the separators.
class BoardSpeller {
 public:
  explicit BoardSpeller(const Board& goal) {
    const std::string text = to_string(goal);
    size_ = text.size();
    std::size_t at = 0;
    for (const Tile tile : goal.tiles()) {
      at += std::to_string(tile).size();
      separators_.push_back(at < text.size() && !is_digit(text[at]) ? text[at++] : '\0');
    }
  }

  void append(PackedBoard board, std::string& text) const {
    std::array<char, 3 * max_ranked_cells> line{};
    char* out = line.data();
    for (const char separator : separators_) {
      const auto tile = static_cast<int>(board.cells & 15);
      board.cells >>= 4;
      *out = '1';
      out += tile / 10;
      *out++ = static_cast<char>('0' + tile % 10);
      if (separator != '\0') *out++ = separator;
    }
    text.append(line.data(), size_);
  }

 private:
  std::string separators_;  // after each cell
  std::size_t size_;
};

// By the blank's cell and the parent set: ",L U\n".
std::vector<std::array<std::string, 256>> line_ends(const PackedStates& states, int cells,
                                                    const std::string& last_columns) {
  std::vector<std::array<std::string, 256>> ends(cells);
  for (int blank = 0; blank < cells; ++blank) {
    for (unsigned parents = 0; parents < 256; ++parents) {
      std::string moves;
      for (const StoredMove step : states.moves(blank)) {
        if ((parents & step.parent_bit) == 0) continue;
        moves += (moves.empty() ? "" : " ") + name_of(step.move);
      }
      ends[blank][parents] = "," + moves + last_columns + "\n";
    }
  }
  return ends;
}

}  // namespace

QuestionColumns::QuestionColumns(const Board& goal, Rules rules) {
  if (recognise_goal(goal) != NamedGoal::standard) {
    names += ",goal";
    values += "," + to_string(goal);
  }
  if (rules != Rules::single) {
    names += ",rules";
    values += "," + std::string(name_of(rules));
  }
}

void export_boards(const Numbering& numbering, const TextSink& sink, Job& job) {
  const PackedStates packed = PackedStates::own(numbering);
  const BoardSpeller speller(numbering.goal());
  const Rank states = numbering.states();
  const auto end_of = [&](std::uint64_t run) { return std::min(states, (run + 1) * block_states); };
  std::vector<std::string> texts(job.slots());
  const auto spell = [&](std::uint64_t run, std::size_t slot) {
    std::string text = std::move(texts[slot]);  // off the cache line that the slots share
    text.clear();
    const Rank first = run * block_states;
    packed.for_each(first, end_of(run) - first, [&](std::size_t, PackedBoard board) {
      speller.append(board, text);
      text += '\n';
    });
    texts[slot] = std::move(text);
  };
  const std::uint64_t runs = (states + block_states - 1) / block_states;
  job.in_order(runs, spell, [&](std::uint64_t run, std::size_t slot) {
    sink(texts[slot]);
    job.report("export", end_of(run), states);
  });
}

void export_csv(const Census& census, const TextSink& sink, Job& job) {
  const Numbering& numbering = census.numbering();
  const PackedStates packed = PackedStates::own(numbering);
  const BoardSpeller speller(numbering.goal());
  const QuestionColumns question(numbering.goal(), numbering.rules());
  const auto ends = line_ends(packed, numbering.shape().cells(), question.values);
  std::vector<std::string> texts(job.slots());
  sink("board,distance,optimal_moves" + question.names + "\n");
  census.scan(
      "export", Census::Fields::both, job,
      [&](const Census::Run& run) {
        std::string text = std::move(texts[run.slot]);
        text.clear();
        packed.for_each(run.first, run.size, [&](std::size_t at, PackedBoard board) {
          speller.append(board, text);
          text += ',';
          text += std::to_string(run.distances[at]);
          text += ends[board.blank][run.parents[at]];
        });
        texts[run.slot] = std::move(text);
      },
      [&](const Census::Run& run) { sink(texts[run.slot]); });
}

}  // namespace tilebase
