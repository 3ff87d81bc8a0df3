// What the programs write is read back as the same question, goal and rules included.
#include "tests/support/process.hpp"
#include "tests/support/property.hpp"
#include "tests/support/records.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

struct Question {
  Board goal;
  Rules rules;

  std::string options() const {
    return " --goal '" + to_string(goal) + "' --rules " + std::string(name_of(rules));
  }
};

// Requires that the command writes records of that question and gets no note. Returns their starts.
std::vector<Board> starts_written_by(const std::string& command, const Question& question,
                                     const Scratch& folder) {
  const Outcome outcome = run(command + question.options(), folder);
  CAPTURE(command, question.options(), outcome.out.substr(0, 500), outcome.err);
  LineReader lines(stream_of(outcome.out));
  RecordReader reader(lines, {});
  std::vector<Board> starts;
  bool is_same = true;
  while (const std::optional<Record> record = reader.next()) {
    const Shape shape = starts.emplace_back(record->start.value()).shape();
    is_same &= goal_board(record->goal.value_or(NamedGoal::standard), shape) == question.goal &&
               record->rules.value_or(Rules::single) == question.rules;
  }
  REQUIRE(is_same);
  REQUIRE(reader.take_notes().empty());
  return starts;
}

}  // namespace

TEST_CASE("what the programs write reads back as the same question", "[cli]") {
  for_seeds(6, [](std::mt19937_64& random) {
    const Shape shape = std::array<Shape, 3>{{{2, 2}, {2, 3}, {3, 2}}}[random() % 3];
    const Question question{
        random() % 3 == 0 ? goal_board(NamedGoal::standard, shape) : random_board(shape, random),
        all_rules[random() % 3]};
    const Scratch folder;
    const auto written = [&](const std::string& command) {
      return starts_written_by(command, question, folder);
    };
    const std::string sample = "tilebase-stats sample " + to_string(shape) + " --count 5 --seed 1";
    const std::vector<Board> drawn = written(sample + " --json");
    REQUIRE(drawn.size() == 5);
    CHECK(written(sample + " --format csv") == drawn);

    const std::vector<Board> all =
        written("tilebase-stats export --format csv " + to_string(shape));
    CHECK(std::count(all.begin(), all.end(), question.goal) == 1);
    const std::string hardest = "tilebase-stats hardest " + to_string(shape);
    const std::vector<Board> deepest = written(hardest + " --format csv");
    const Solver solver(question.goal, shipped(), {question.rules});
    const auto distance_of = [&](const Board& board) { return solver.distance(board).value(); };
    std::vector<Board> farthest = all;
    const int most = distance_of(std::ranges::max(all, {}, distance_of));
    std::erase_if(farthest, [&](const Board& board) { return distance_of(board) < most; });
    CHECK(deepest == farthest);
    CHECK(written(hardest + " --json") == deepest);

    std::string boards;
    std::string sheet = "board,answer\n";
    for (const Board& board : drawn) {
      boards += to_string(board) + "\n";
      sheet += to_string(board) + ",unsolvable\n";
    }
    write_file(folder / "boards", boards);
    write_file(folder / "sheet", sheet);
    for (const char* more : {"", " --moves boards", " --hints --count"}) {
      CHECK(written("tilebase-lookup --file boards --json" + std::string(more)) == drawn);
    }
    CHECK(written("tilebase-lookup check --file sheet") == drawn);
    CHECK(written("tilebase-lookup check --file sheet --json") == drawn);
    CHECK(written("tilebase-lookup check '" + to_string(drawn[0]) + "' unsolvable --json") ==
          std::vector{drawn[0]});
  });
}

}  // namespace tilebase::test
