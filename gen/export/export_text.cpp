// The exports that are lines of text.
#include <array>
#include <string>

#include "gen/export/export.hpp"
#include "lookup/puzzle/rank.hpp"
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

  void append(const std::uint8_t* tiles, std::string& text) const {
    std::array<char, 3 * max_ranked_cells> line{};
    char* out = line.data();
    for (const char separator : separators_) {
      const int tile = *tiles++;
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

// Sets `text` to a line for each board of the run, which `end_line` finishes.
template <class EndLine>
void spell_run(const Numbering& numbering, const Run& run, std::string& text,
               const EndLine& end_line) {
  const BoardSpeller speller(numbering.goal());
  const Bytes tiles = numbering.tiles(run.first, run.size);
  const std::size_t cells = numbering.shape().cells();
  std::string own = std::move(text);  // off the cache line that the slots share
  own.clear();
  for (std::size_t at = 0; at < run.size; ++at) {
    speller.append(&tiles[at * cells], own);
    end_line(at, &tiles[at * cells], own);
  }
  text = std::move(own);
}

}  // namespace

MoveTexts::MoveTexts(const Numbering& numbering,
                     const std::function<std::string(const Path&)>& spell)
    : texts_(numbering.shape().cells()) {
  for (int blank = 0; blank < std::ssize(texts_); ++blank) {
    const unsigned sets = 1U << numbering.moves_to(255, blank).size();
    for (unsigned set = 0; set < sets; ++set)
      texts_[blank][set] = spell(numbering.moves_to(set, blank));
  }
}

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
  const auto end_line = [](auto, auto, std::string& text) { text += '\n'; };
  std::vector<std::string> texts(job.slots());
  numbering.scan(
      "export", job, [&](const Run& run) { spell_run(numbering, run, texts[run.slot], end_line); },
      [&](const Run& run) { sink(texts[run.slot]); });
}

void export_csv(const Census& census, const TextSink& sink, Job& job) {
  const Numbering& numbering = census.numbering();
  const QuestionColumns question(numbering.goal(), numbering.rules());
  const MoveTexts last_columns(numbering, [&](const Path& optimal) {
    std::string names;
    for (const Move move : optimal) names += (names.empty() ? "" : " ") + name_of(move);
    return "," + names + question.values + "\n";
  });
  std::vector<std::string> texts(job.slots());
  const auto spell = [&](const Run& run) {
    spell_run(numbering, run, texts[run.slot], [&](auto at, auto tiles, std::string& text) {
      ((text += ',') += std::to_string(run.distances[at])) += last_columns(tiles, run.parents[at]);
    });
  };
  sink("board,distance,optimal_moves" + question.names + "\n");
  census.scan("export", Census::Fields::both, job, spell,
              [&](const Run& run) { sink(texts[run.slot]); });
}

}  // namespace tilebase
