#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/records.hpp"

namespace tilebase::test {
namespace {

ParsedQuestion asked(std::string_view text, const char* goal = "standard",
                     const char* locks = nullptr) {
  BoardStyle style;
  if (locks != nullptr) style.locked = parse_locks(locks);
  return parse_question(text, WrittenGoal(goal, style), Rules::single);
}

TEST_CASE("a wall is read in every form of a board", "[text][walls]") {
  for (const char* text :
       {"= 1 2/3 = 4/5 6 0", "= 1 2 3 = 4 5 6 0", "=12/3=4/560", "=123=4560", "=,1,2,3,=,4,5,6,0",
        "= 1 2\n3 = 4\n5 6 0", "=12\n3=4\n560", "Start: = 1 2/3 = 4/5 6 0",
        "start = = 1 2/3 = 4/5 6 0", "board = [['=', 1, 2], [3, '=', 4], [5, 6, 0]]",
        R"({"board": ["=",1,2,3,"=",4,5,6,0]})",
        "| = | 1 | 2 |\n|---|---|---|\n| 3 | = | 4 |\n| 5 | 6 |   |", "3\n= 1 2\n3 = 4\n5 6 x",
        "＝ １ ２/３ ＝ ４/５ ６ ０"}) {
    CAPTURE(text);
    CHECK(to_string(asked(text).start) == "= 1 2/3 = 4/5 6 0");
  }
  for (const char* text : {"1 = 2\n3 4 5\n6 7 0", "1=2/345/670", "p1: 1 = 2/3 4 5/6 7 0"})
    CHECK(to_string(asked(text).start) == "1 = 2/3 4 5/6 7 0");
  CHECK(to_string(asked("= = =\n1 2 3\n4 5 0").start) == "= = =/1 2 3/4 5 0");
  for (const char* text : {"1 = 283104765", "Case 1 = [2,8,3,1,0,4,7,6,5]", "===\n283104765\n==="})
    CHECK(to_string(asked(text).start) == "283104765");
}

TEST_CASE("files of boards with walls read back", "[text][walls]") {
  for_seeds(400, [&](std::mt19937_64& random) {
    std::string expected;
    std::array<std::string, 3> files;
    const Shape shape{between(3, 6, random), between(3, 6, random)};
    for (int board = 0; board < 3; ++board) {
      const Board dealt = random_board(shape, random);
      std::vector<Tile> tiles(dealt.tiles().begin(), dealt.tiles().end());
      for (Tile& tile : tiles) tile = tile != blank_tile && random() % 4 == 0 ? wall_tile : tile;
      std::string line = to_string(Board(shape, tiles));
      expected += (board > 0 ? " " : "") + line;
      files[0] += line + "\n";
      files[1] += (board == 0 ? "id\tboard\n" : "") + std::to_string(board) + "\t" + line + "\n";
      std::ranges::replace(line, '/', '\n');
      files[2] += line + "\n\n";
    }
    for (const std::string& file : files) {
      CAPTURE(file);
      REQUIRE(records_in(read_all(file)) == expected);
    }
  });
}

TEST_CASE("other marks for a wall get a message that names the right one", "[text][walls]") {
  for (const char* text : {"1 2 3/4 # 5/6 7 0",
                           "123/4#5/670",
                           "1 2 3\n4 # 5\n6 7 0",
                           "# 1 2\n3 4 5\n6 7 0",
                           "1 2 3\n4 5 0\n# 6 7",
                           "1 2 3/4 5 0/# 6 7",
                           "1 2 3 4 # 5 6 7 0",
                           "12345670#",
                           "1 2 3/4 X 5/6 7 0",
                           "1234x5670",
                           "1 2 3/4 W 5/6 7 0",
                           "1 2 3\n4 5 0\n6 7 #",
                           "#####\n#123#\n#405#\n#####",
                           "####/#12#/#30#/####",
                           "1 2 3 # 6\n4 5 0 # 7",
                           "1 2 3/4 ■ 5/6 0 7",
                           "120\n===\n453",
                           "1 2 0\n# # #\n4 5 3",
                           "1 2 #\n3 4 #\n0 5 #",
                           "120/453/#67",
                           "# 1 2/3 4 5/6 0 7",
                           "#12/345/607"}) {
    CAPTURE(text);
    const std::string error = error_of([&] { asked(text); });
    CAPTURE(error);
    CHECK((has(error, "= for a wall") || has(error, "a wall as =")));
  }
  for (const char* text :
       {"# 3 3\n2 8 3\n1 0 4\n7 6 5", "2 8 3\n1 0 4\n7 6 5 # 4", "# # #\n283104765",
        "# 1 2 3/4 5 6/7 8 0\n#123/456/780\n2 8 3/1 0 4/7 6 5",
        "===\n283\n104\n765\n===", "2 8 3\n=====\n1 0 4\n=====\n7 6 5"})
    CHECK(to_string(asked(text).start) == "283104765");
}

TEST_CASE("locks are for tiles that are home, and a goal's text carries them", "[text][walls]") {
  const ParsedQuestion question = asked("123/560/478", "standard", "1-3");
  CHECK(to_string(question.start) == "1 2 3/5 6 0/4 7 8");
  CHECK(goal_to_string(question.goal) == "=1 =2 =3/4 5 6/7 8 0");
  CHECK(!question.start.allows({Direction::up}, Rules::single));
  for (const ParsedQuestion& same :
       {asked("123560478", "=1 =2 =3/4 5 6/7 8 0"), asked("=1 =2 =3/5 6 0/4 7 8"),
        asked("123560478", "123456780", "3,2,1"),
        asked("start: 123560478\ngoal: =1 =2 =3/4 5 6/7 8 0")}) {
    CHECK(same.start == question.start);
    CHECK(same.goal == question.goal);
  }
  CHECK(goal_to_string(asked("123560478", "? ? ?/4 ? ?/7 ? ?", "1-3").goal) ==
        "=1 =2 =3/4 ? ?/7 ? ?");

  CHECK(has(error_of([] { asked("132560478", "standard", "1-3"); }),
            "tile 2 is locked, but is not home: the goal has it in row 1, column 2"));
  CHECK(has(error_of([] { asked("1 2 3/4 = 5/6 7 0", "1 2 3/4 5 =/6 7 0"); }),
            "the start has a wall in row 2, column 2"));
  CHECK(has(error_of([] { asked("123560478", "standard", "9"); }), "tile 9 cannot be locked"));
  for (const char* locks : {"", "0", "a", "3-1", "1-", "1-99999"})
    CHECK(has(error_of([&] { parse_locks(locks); }), "list of tiles to lock"));
}

}  // namespace
}  // namespace tilebase::test
