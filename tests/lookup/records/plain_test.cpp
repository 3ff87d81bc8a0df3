// Plain text where a reader must choose: pieces of boards, sizes, labels and symbols.
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/records.hpp"

namespace tilebase::test {
namespace {

const std::string start_grid = "1 3 4\n8 0 2\n7 6 5\n";
const std::string spiral = "1 2 3\n8 0 4\n7 6 5\n";
const std::string line_of_sixteen = "5 1 2 3 0 6 7 4 9 10 11 8 13 14 15 12\n";

std::string labelled(const std::string& first, const std::string& second) {
  return first + "\n" + start_grid + second + "\n" + spiral;
}

// With a goal given, two boards get no note.
std::string starts(const std::string& text) { return read_all(text, {.goal_is_given = true}); }

std::string first_error(const std::string& text) {
  LineReader lines(stream_of(text));
  return to_string(RecordReader(lines, {}).next().value().error.value());
}

}  // namespace

TEST_CASE("most of a larger board is that board's error", "[text]") {
  CHECK(has(first_error("13 1 2 3 4 5 6 7 0 8 9 10 11 12 12 15\n"), "12 appears twice"));
  for (const char* text :
       {"13,1,2,3,4,5,6,7,0,8,9,10,11,12,15\n", "9 1 2 3 4 5 6 7 8 0 10 11 12 13 l4 15\n",
        "24 5 1 2 3 0 6 7 4 9 10 11 8 13 14 15 12 16 17 18 19 20 21 22 22\n",
        "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 15\n",
        "1 2 3 0\n\n5 6 7 4\n\n9 10 11 8\n\n13 14 15 15\n", "1230\n5674\n9ab8\ndeff\n",
        "1 2 3\n4 5 0\n7 8 six\n", "1 2 3\n4 5 0\n786\n", "[[1,2,3],[4,5,0],[7,8,8]]\n"}) {
    CAPTURE(text);
    CHECK(read_all(text) == "!1");
  }
}

TEST_CASE("a size is never a tile", "[text]") {
  CHECK(read_all("2\n1 3\n2 0\n") == "13/20");
  CHECK(starts("3 2\n1 0\n3 2\n5 4\n3 2\n1 0\n3 2\n4 5\n") == "10/32/54 10/32/45");
  CHECK(read_all("1\n3 2\n0 3\n1 4\n5 2\n") == "03/14/52");
  CHECK(starts("2x3\n1 2 3 0 4 5\n3x2\n1 2 3 0 4 5\n") == "123/045 12/30/45");
  CHECK(read_all("2x3\n1 2 3 0 4 5\n1 2 3 4 5 0\n", {.pairs = true}) == "123/045>123/450");
  CHECK(read_all("3 x 3\n" + start_grid) == "134802765");
  CHECK(read_all("width=2\nheight=3\n1 2 3 4 0 5\n") == "12/34/05");
  CHECK(read_all("3\n4 1 3 9\n7 2 6\n0 5 8\n") == "!2");
  CHECK(read_all("3 2\n1 0\n3 2\n5 5\n") == "!2");
  CHECK(read_all("3 2\n1 0 2\n4 5 3\n") == "!2");
  CHECK(read_all("2 3\n4 1 5\n3 2 0\n\n2 3\n5 1 4\n2 2 3 0\n") == "415/320 !6");
}

TEST_CASE("a row is never a size, nor a count a row", "[text]") {
  CHECK(read_all("5 x 3\n7 4 1\n6 2 8\n") == "503741628");
  CHECK(read_all("3x4\n125\n678\n") == "304125678");
  CHECK(read_all("1\n325\n041\n876\n") == "325041876");
  CHECK(read_all("2\n3 2\n1 4\n5 0\n\n5 4\n0 3\n2 1\n") == "32/14/50 54/03/21");
  CHECK(starts("12\n30\n\n02\n31\n") == "12/30 02/31");
}

TEST_CASE("a label that is a size must agree with its board", "[text]") {
  CHECK(read_all("4x4:" + line_of_sixteen) == "5 1 2 3/0 6 7 4/9 10 11 8/13 14 15 12");
  CHECK(has(first_error("2x8:" + line_of_sixteen), "option shape"));
  CHECK(read_all("2x8 " + line_of_sixteen) == "!1");
  CHECK(read_all("4x4:1,3,4,8,0,2,7,6,5\n") == "!1");
}

TEST_CASE("a goal is known by its label", "[text]") {
  for (const std::string& text :
       {labelled("Initial configuration:", "Goal configuration:"),
        labelled("initial state", "goal state"), labelled("初始状态：", "目标状态："),
        labelled("**Start**", "**End**"), labelled("1. Initial board (3x3):", "2. The goal is:"),
        labelled("", "Target:"), labelled("# start", "# goal"), labelled("", "// Goal state:"),
        labelled("int start[3][3] =", "const int goal[3][3] ="),
        std::string("134802765 # start\n123804765 # goal\n"),
        "Goal:\n" + spiral + "Start:\n" + start_grid, "Start:\n" + start_grid + "Goal: spiral\n",
        std::string("start_pos = [1,3,4,8,0,2,7,6,5]\ntarget_pos = [1,2,3,8,0,4,7,6,5]\n"),
        std::string("Start [1,3,4,8,0,2,7,6,5]\nGoal [1,2,3,8,0,4,7,6,5]\n"),
        std::string("Start: 1,3,4,8,0,2,7,6,5\nGoal: 1,2,3,8,0,4,7,6,5\n"),
        std::string("The goal is:\n123804765\nInitial state is 134802765\n"),
        std::string("Start state 134802765\nGoal state 123804765\n"),
        std::string("start,134802765\ngoal,123804765\n")}) {
    CAPTURE(text);
    CHECK(read_all(text) == "134802765>123804765");
  }
  CHECK(read_all("Goal: 123804765\n134802765\n123084765\n") ==
        "134802765>123804765 123084765>123804765");
  CHECK(read_all("134802765\n123084765\nGoal: 123804765\n").starts_with(" refused: line 3"));
  CHECK(read_all("start: 134802765\ngoal: spiral\nstart: 123084765\n") == "134802765>123804765 !3");
  CHECK(starts("Rules: multi\n134802765\n123084765\n") == "134802765@multi 123084765@multi");
  CHECK(read_all("134802765\nRules: multi\n").starts_with(" refused: line 2"));
}

TEST_CASE("two boards that may be a start and its goal", "[text]") {
  const std::string unknown = labelled("Estado inicial:", "Estado objetivo:");
  for (const std::string& text : {unknown, labelled("From", "To"), labelled("", "Ziel:"),
                                  std::string("start\n134802765\nZiel: 123804765\n"),
                                  std::string("kind,board\nstart,134802765\ngoal,123804765\n")}) {
    CAPTURE(text);
    CHECK((read_all(text).starts_with(" refused:") && has(read_all(text), "option pairs")));
    CHECK(read_all(text, {.pairs = true}) == "134802765>123804765");
  }
  CHECK(read_all(unknown, {.fields = {{Role::goal, "estado objetivo"}}}) == "134802765>123804765");
  for (const std::string& text : {labelled("", ""), labelled("Puzzle 1:", "Puzzle 2:")}) {
    CHECK(read_all(text).starts_with(" refused: line 6: there are just two boards"));
    CHECK(starts(text) == "134802765 123804765");
  }
  CHECK(has(read_all("134802765\n123084765\n"), "134802765 123084765 note: each of the two"));
  CHECK(has(read_all("134802765\n123804765\n123084765\n123804765\n"),
            "refused: line 2: every second"));
  CHECK(read_all("134802765 to 123804765", {.pairs = true}) == "134802765>123804765");
  CHECK(read_all("Ann 134802765\nBob 123084765\n") == "134802765 123084765");
  CHECK(read_all("Von: 134802765\nNach: 123084765\n").starts_with(" refused: line 2"));
  CHECK(read_all("Puzzle 1 134802765\nPuzzle 2 123084765\n") == "134802765 123084765");
  CHECK(read_all("Puzzle 1: 1,3,4,8,0,2,7,6,5\nPuzzle 2: 123084765\n") == "134802765 123084765");
}

TEST_CASE("a number of tiles and the blank's cell in the goal", "[text]") {
  CHECK(read_all("8\n-1\n" + start_grid) == "134802765");
  CHECK(read_all("8\n0\n" + start_grid) == "134802765>012345678");
  CHECK(read_all("8\n4\n" + start_grid) == "134802765>123405678");
  CHECK(read_all("15\n-1\n" + line_of_sixteen) == "5 1 2 3/0 6 7 4/9 10 11 8/13 14 15 12");
  CHECK(!has(read_all("15\n-1\n" + start_grid), "134802765"));
}

TEST_CASE("what follows a board on its line is used or refused", "[text]") {
  for (const char* line :
       {"1 2 3 4 5 6 7 0 8 1 2 3 4 5 6 7 8 0", "p1 1 3 4 8 0 2 7 6 5 spiral", "7 134802765 MTM",
        "134802765 123804765", "a: 1 3 4 8 0 2 7 6 5 1 2 3 8 0 4 7 6 5", "1 3 4 8 0 2 7 6 5 4"}) {
    CAPTURE(line);
    CHECK(read_all(line) == "!1");
  }
  CHECK(read_all("p1 1 3 4 8 0 2 7 6 5 4 hard") == "134802765");
  CHECK(read_all("7 134802765 123804765", {.pairs = true}) == "134802765>123804765");
  CHECK(starts("5 1 3 4 8 0 2 7 6 5\n6 1 2 3 0 8 4 7 6 5\n") == "134802765 123084765");
}

TEST_CASE("numbers under a label that is no size are refused", "[text]") {
  for (const char* above :
       {"Fixed: 3,3\n", "3x3\nHeavy: 2,9\n", "Fixed:\n3 3\n", "Depth limit: 3\n"}) {
    CAPTURE(above);
    CHECK(has(read_all(above + start_grid), " refused: line"));
  }
  CHECK(read_all("Heavy: 2,9\n" + start_grid, {.fields = {{Role::ignore, "heavy"}}}) ==
        "134802765");
  for (const char* above : {"n = 3\n", "Size: 3x3\n", "Input:\n3\n", "Case 1:\n3 3\n"}) {
    CAPTURE(above);
    CHECK(read_all(above + start_grid) == "134802765");
  }
}

TEST_CASE("source code that changes its list gives no board", "[text]") {
  for (const char* text :
       {"np.rot90([[1,3,4],[8,0,2],[7,6,5]])", "a = np.flip([\n[1,3,4],\n[8,0,2],\n[7,6,5]])",
        "np.array([1,3,4,8,0,2,7,6,5]).reshape(3,3, order='F')", "A = [1 3 4; 8 0 2; 7 6 5]'",
        "a = [1,3,4,8,0,2,7,6,5]\na.reverse()", "Board(rows=1, tiles=[1,3,4,8,0,2,7,6,5])",
        "Column-major order\n134802765", "start([2/2,1/3,3/2,2/3,3/3,3/1,2/1,1/1,1/2])."}) {
    CAPTURE(text);
    CHECK(read_all(text).starts_with(" refused: line"));
  }
}

TEST_CASE("positions of tiles are refused", "[text]") {
  for (const char* text :
       {"3 3\nstarting positions for each tile:\n5\n0\n1\n3\n4\n2\n6\n7\n8\n",
        "Where each tile is: 1 3 4 8 0 2 7 6 5\n", "positions = [1,3,4,8,0,2,7,6,5]\n",
        "id,tile_positions\n1,134802765\n", "pos_of_1,pos_of_2,pos_of_3,pos_of_0\n1,2,3,0\n",
        "Position of each tile\nid,board\n1,134802765\n"}) {
    CAPTURE(text);
    CHECK(read_all(text).starts_with(" refused: the numbers under"));
  }
  CHECK(read_all("Starting position:\n" + start_grid) == "134802765");
  CHECK(read_all("positions = 134802765\n", {.fields = {{Role::board, "positions"}}}) ==
        "134802765");
}

TEST_CASE("letters, another blank and columns first", "[text]") {
  const auto with_blank = [](const std::string& text, const char* blank) {
    return read_all(text, {.style = {.blank = parse_blank(blank)}});
  };
  CHECK(with_blank("ABCDEFGHIJKL#MNO\n", "#") == "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15");
  CHECK(with_blank("ABC\nD_E\nGHF\n", "_") == "123405786");
  CHECK(with_blank("1 2 3\n4 5 6\n# 7 8\n", "#") == "123456078");
  CHECK(with_blank("413726G58\n", "G") == "413726058");
  CHECK(with_blank("1,2,3,4,5,6,7,8,G\n", "G") == "123456780");
  CHECK(has(first_error("ABCDEFGHIJKL#MNO\n"), "option blank"));
  CHECK(read_all("1 2 3 4\n5 6 7 8\n9 A B C\nD 0 E F\n") ==
        "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15");
  CHECK(read_all("1230\n5674\n9ab8\ndefc\n") == "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12");
  CHECK(read_all("147208356\n147258306\n147/208/356\n", {.style = {.column_major = true}}) ==
        "123405786 123450786 147208356");
  CHECK(starts("[[[1,2,3],[4,0,5]],[[1,2,3],[0,4,5]]]\n") == "123/405 123/045");
}

TEST_CASE("the short way through a list takes only whole boards", "[text]") {
  CHECK(read_all("123456708\n1 2 3 4 5 6 0 7 8\n1,2,3,0,4,5,6,7,8\n123456788\n123456789\n"
                 "1 2 3 4 5 6 7 8#0\n1 2/3 4/5 6/7 8 0\n") ==
        "123456708 123456078 123045678 !4 123456780 !6 !7");
}

TEST_CASE("bad bytes cost their own record", "[text]") {
  using namespace std::string_literals;
  CHECK(starts("123456708\n12\0003\n123456078\n"s) == "123456708 !2 123456078");
  CHECK(read_all("board,n\n123456708,a\n123456708,\0\n123456078,b\n"s) == "123456708 !3 123456078");
  CHECK(read_all("name,board\n\xbc\xd7,123456708\n") == "123456708");
  CHECK(read_all("{\"name\":\"\xe9\",\"board\":\"123456708\"}\n") == "123456708");
  CHECK(has(first_error("\xc6\xe5\xc5\xcc\n"), "save the file as UTF-8"));
}

}  // namespace tilebase::test
