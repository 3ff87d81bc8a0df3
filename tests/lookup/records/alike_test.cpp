// Files whose goals have unnamed or identical tiles.
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/records.hpp"

namespace tilebase::test {
namespace {

std::string replaced(std::string text, char from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, 1, to);
  }
  return text;
}

std::string grid(const std::string& board) { return replaced(board, '/', "\n") + "\n"; }
std::string packed(const std::string& board) { return replaced(board, ' ', ""); }
std::string listed(const std::string& board) {
  return "[[" + replaced(replaced(replaced(board, ' ', ","), '/', "],["), '?', "\"?\"") + "]]";
}

}  // namespace

TEST_CASE("a start may have the alike tiles of its goal, in every form of file", "[text]") {
  const auto question = GENERATE(table<std::string, std::string>({
      {"2 8 3/1 0 4/7 6 5", "1 2 3/? ? ?/? ? ?"},
      {"? ? ?/3 0 ?/? 2 1", "1 2 3/? ? ?/? ? 0"},
      {"2 1 1/2 0 3/4 3 4", "1 1 2/2 0 3/3 4 4"},
      {"1 2 3 0/? ? ? 4/? ? ? ?/? ? ? ?", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"},
      {"1 2 0/2 1 1", "1 1 1/2 2 0"},
  }));
  const auto& [start, goal] = question;
  const WrittenGoal written(goal);
  const Board board = written.parse_start(start);
  const std::string asked = to_string(board) + ">" + to_string(written.on(board.shape()));
  const std::string twice = asked + " " + asked;
  for (const std::string& record :
       {"start: " + start + "\ngoal: " + goal + "\n",
        "Start\n" + grid(start) + "Goal\n" + grid(goal),
        "Start:\n" + grid(packed(start)) + "\nGoal:\n" + grid(packed(goal)),
        "{\"start\":" + listed(start) + ",\"goal\":" + listed(goal) + "}\n"}) {
    CAPTURE(record);
    CHECK(read_all(record + record) == twice);
  }
  const std::string row = "a," + start + "," + goal + "\n";
  for (const std::string& file : {"name,board,goal\n" + row + row,
                                  "goal: " + goal + "\nname,board\na," + start + "\nb," + start,
                                  "goal:\n" + grid(goal) + "\n" + grid(start) + "\n" + grid(start),
                                  "goal: " + goal + "\n" + start + "\n" + start}) {
    CAPTURE(file);
    CHECK(read_all(file) == twice);
  }
  CHECK(read_all(start + "\n" + goal, {.pairs = true}) == asked);
  CHECK(read_all(grid(start) + "\n" + grid(goal), {.pairs = true}) == asked);
  for (const std::string& file :
       {start + "\n" + start, grid(start) + "\n" + grid(start),
        "name,board\na," + start + "\nb," + start, "a," + start + ",7\nb," + start + ",8"}) {
    CAPTURE(file);
    CHECK(read_all(file, {.style = written.style(), .goal_is_given = true}) ==
          to_string(board) + " " + to_string(board));
  }
}

TEST_CASE("a row with unnamed tiles is not taken for a board", "[text]") {
  const WrittenGoal goal("row");
  for_seeds(300, [&](std::mt19937_64& random) {
    const Shape shape{between(2, 5, random), between(2, 10, random)};
    const Board board =
        random() % 4 == 0 ? Board::in_order(shape, shape.cols) : random_board(shape, random);
    const Board start = as_seen_by(goal.on(shape), board);
    CAPTURE(to_string(start));
    REQUIRE(parse_question(listed(to_csv_cell(start)), goal, Rules::single).start == start);
  });
}

TEST_CASE("a repeat or a ? that the goal does not have stays an error", "[text]") {
  for (const std::string file :
       {"start: 283104755\ngoal: 123804765\n", "start: 283104765\ngoal: 123804755\n",
        "start: 28310?7??\ngoal: spiral\n", "start: 211203433\ngoal: 112203344\n",
        "board,goal\n283104755,123804765\n", "board,goal\n283104765,123804755\n",
        "Start:\n2 8 3\n1 0 4\n7 5 5\n"}) {
    CAPTURE(file);
    CHECK(read_all(file).starts_with("!"));
  }
}

TEST_CASE("a goal with ? needs no blank, so no tile of it is taken for one", "[text]") {
  CHECK(
      has(error_of<InputError>([] { return WrittenGoal("1 2 9/? ? ?/? ? ?"); }), "9 is too large"));
  CHECK(to_string(WrittenGoal("1 2 9/3 4 5/6 7 8").on({3, 3})) == "120345678");
}

TEST_CASE("a start without its goal's tiles is told which differ", "[text]") {
  const auto fault = [](const char* start, const char* goal) {
    const WrittenGoal written(goal);
    return error_of<InputError>([&] {
      require_same_tiles(written.parse_start(start), written.on({3, 3}));
    });
  };
  CHECK(
      has(fault("1 2 ?/? 0 ?/? ? ?", "row"), "(tile 3 is not in the start, but in the goal once)"));
  CHECK(has(fault("123405678", "112203344"),
            "tile 3 is in the start once, but in the goal twice; and more)"));
}

TEST_CASE("a goal with one ? reads the same wherever it is written", "[text]") {
  for (const char* file : {"board,goal\n1 2 3/4 5 6/? 0 8,1 2 3/4 5 6/? 8 0\n",
                           R"({"board":"123456?08","goal":"123456?80"})",
                           "start: 123456?08\ngoal: 123456?80\n", "goal: 123456?80\n123456?08\n"}) {
    CAPTURE(file);
    CHECK(read_all(file) == "123456708>123456780");
  }
}

TEST_CASE("a partial goal is used where a goal is expected, and refused elsewhere", "[text]") {
  const std::string to_row = "283104765>" + to_string(goal_board(NamedGoal::row, {3, 3}));
  for (const char* file :
       {"board,goal\n283104765,row\n", "goal row\n283104765\n", "Target:\nrow\n283104765\n"}) {
    CHECK(read_all(file) == to_row);
  }
  for (const char* goal : {"row", "1 2 3/? ? ?/? ? ?"}) {
    CHECK(has(read_all(std::string("board,stage\n283104765,") + goal),
              "refused: line 2: 'stage' holds"));
  }
}

}  // namespace tilebase::test
