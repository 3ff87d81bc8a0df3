// Lists of boards, as hardest and sample write them.
#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/notation/puzzle_words.hpp"

namespace tilebase::cli::stats {
namespace {

// As a form heads its questions. A bare number would be taken for a board's value or distance.
std::string id_of(std::size_t index) { return "Q" + std::to_string(index + 1); }

// Millions of lines go out as they are written.
template <class AddLine>
void write_lines(std::string text, std::size_t count, const TextSink& sink,
                 const AddLine& add_line) {
  for (std::size_t at = 0; at < count; ++at) {
    add_line(at, text);
    if (text.size() < 1 << 16) continue;
    sink(text);
    text.clear();
  }
  sink(text);
}

}  // namespace

Json& board_fields(Json& json, const RatedBoard& rated) {
  json.field("start", rated.board).key("distance");
  return rated.distance == unknown_distance ? json.value(nullptr) : json.value(rated.distance);
}

void say_how_to_read_back(const Subject& subject) {
  const std::vector<Choice> choices = unusual_choices(subject.goal, subject.rules);
  if (choices.empty()) return;
  print_aside("to read these boards back, give " + as_options(choices) + "\n");
}

void write_boards(std::span<const RatedBoard> boards, const Subject& subject,
                  const Options& options, const TextSink& sink) {
  if (options.format == Format::boards) {
    say_how_to_read_back(subject);
    return write_lines("", boards.size(), sink, [&](std::size_t at, std::string& text) {
      text.append(to_string(boards[at].board)) += '\n';
    });
  }
  if (options.format == Format::csv) {
    const bool has_ids = options.command == Command::sample;
    const QuestionColumns question(subject.goal, subject.rules);
    const std::string header = "board,distance" + question.names + (has_ids ? ",id\n" : "\n");
    return write_lines(header, boards.size(), sink, [&](std::size_t at, std::string& text) {
      text.append(as_csv_field(to_csv_cell(boards[at].board))) += ',';
      if (boards[at].distance != unknown_distance) text += std::to_string(boards[at].distance);
      text += question.values;
      if (has_ids) (text += ',') += id_of(at);
      text += '\n';
    });
  }
  // Every line starts with the same fields, so they are written once.
  std::string line;
  const Json opened = puzzle_fields(Json(line).open(), subject.goal, subject.rules);
  const std::size_t shared = line.size();
  write_lines("", boards.size(), sink, [&](std::size_t at, std::string& text) {
    line.resize(shared);
    Json json = opened;
    board_fields(json, boards[at]).field("id", id_of(at)).close();
    text += line;
  });
}

}  // namespace tilebase::cli::stats
