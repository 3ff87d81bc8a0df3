#include "tests/support/records.hpp"
#include "lookup/records/csv.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string text;
  for (const char c : ascii) text += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return text;
}

const std::vector<std::string>& files_of_two_boards() {
  static const std::vector<std::string> files{
      "283104765\n012345678\n",
      "\n# boards\n283104765\n\n\n012345678",
      "2  8  3  1  x  4  7  6  5\nx 1 2 3 4 5 6 7 8\n",
      "2\n\n2 8 3 1 x 4 7 6 5\n\nx 1 2 3 4 5 6 7 8\n",
      "2\n283104765\n012345678\n",
      "2 8 3\n1 0 4\n7 6 5\n\n0 1 2\n3 4 5\n6 7 8\n",
      "2 8 3\n1 0 4\n7 6 5\n0 1 2\n3 4 5\n6 7 8\n",
      "2\n2 8 3\n1 0 4\n7 6 5\n0 1 2\n3 4 5\n6 7 8\n",
      "2\n3\n2 8 3\n1 0 4\n7 6 5\n3\n0 1 2\n3 4 5\n6 7 8\n",
      "3\n\n2 8 3\n\n1 0 4\n\n7 6 5\n\n3\n\n0 1 2\n\n3 4 5\n\n6 7 8\n",
      "283\n104\n765\n\n012\n345\n678\n",
      "1 2 8 3 1 0 4 7 6 5\n2 0 1 2 3 4 5 6 7 8\n",
      "1) 2 8 3 1 0 4 7 6 5 14 300\n2) 0 1 2 3 4 5 6 7 8 22 1000\n",
      "1: 283104765\n2: 012345678\n",
      "1 283104765 4\n2 012345678 22\n",
      "// note\n{\"board\":\"283104765\"}\n{\"board\":\"012345678\"}\n",
      "c8,c7,c6,c5,c4,c3,c2,c1,c0\n5,6,7,4,0,1,3,8,2\n8,7,6,5,4,3,2,1,0\n",
      "ann,283104765\nbob,012345678\n",
      "board\n283104765\n012345678\n",
      ",0,1,2,3,4,5,6,7,8\n0,2,8,3,1,0,4,7,6,5\n1,0,1,2,3,4,5,6,7,8\n",
      "# JSON\n{\"start\":283104765}\n# Python\n{'Board': (None,1,2,3,4,5,6,7,8)}\n",
      "board\n2,8,3,1,0,4,7,6,5\n\"0,1,2,3,4,5,6,7,8\"\n",
      "id\ttiles\tlength\n1\t2 8 3 1 0 4 7 6 5\t4\n2\t0 1 2 3 4 5 6 7 8\t22\n",
      "Week 3 boards;;\n;;\nName;Board;Note\nAnn;283104765;\"a;b\"\n;;\nBob;\"0 1 2\n3 4 5\n6 7 "
      "8\";\n",
      "name,whatever\nann,283104765\nbob,012345678\n",
      "id,c0,c1,c2,c3,c4,c5,c6,c7,c8\n1,2,8,3,1,0,4,7,6,5\n2,,1,2,3,4,5,6,7,8\n",
      "a,b,c,d,e,f,g,h,i\n2,8,3,1,0,4,7,6,5\n0,1,2,3,4,5,6,7,8\n",
      "[[2 8 3 1 0 4 7 6 5]\n [0 1 2 3 4 5 6 7 8]]\n",
      "[[[2 8 3]\n  [1 0 4]\n  [7 6 5]]\n\n [[0 1 2]\n  [3 4 5]\n  [6 7 8]]]\n",
      "[[2,8,3,1,0,4,7,6,5],[0,1,2,3,4,5,6,7,8]]\n",
      "[[[2,8,3],[1,0,4],[7,6,5]],[[0,1,2],[3,4,5],[6,7,8]]]\n",
      "[\"283104765\", \"012345678\"]\n",
      "{\"start\":[[2,8,3],[1,0,4],[7,6,5]]}\n{\"id\":\"}\",\"board\":\"012345678\"}\n",
      "[\n {\n  \"start\": [2,8,3,1,0,4,7,6,5]\n },\n {\"start\": [null,1,2,3,4,5,6,7,8]}\n]\n"};
  return files;
}

}  // namespace

TEST_CASE("a goal may have a column for each cell", "[text]") {
  CHECK(read_all("s0,s1,s2,s3,g0,g1,g2,g3\n1,2,0,3,0,1,2,3\n1,2,0,3,,,,\n") == "12/03>01/23 !3");
}

TEST_CASE("part of a bad board is never taken for a smaller one", "[text]") {
  CHECK(read_all("1 2 3\n4 0 5\n\n1 2 3\n4 5 0\n7 8\n\n1 2 3\n4 5 6\n0 7 8\n") ==
        "123/405 !4 123456078");
  std::string too_large;
  for (int tile = 0; tile < 101 * 101; ++tile) too_large += std::to_string(tile) + " ";
  CHECK(read_all(too_large) == "!1");
}

TEST_CASE("every form of file, however it was saved", "[text]") {
  for (const std::string& file : files_of_two_boards()) {
    CAPTURE(file);
    std::string crlf;
    std::string cr;
    for (const char c : file) {
      crlf += c == '\n' ? "\r\n" : std::string(1, c);
      cr += c == '\n' ? '\r' : c;
    }
    const ReadOptions options{.goal_is_given = true};
    const std::string found = "283104765 012345678";
    CHECK(has(read_all(utf16("a" + file, false)), "save the file as UTF-8"));
    for (const std::string& saved :
         {file, crlf, cr, "\xef\xbb\xbf" + crlf, "\xff\xfe" + utf16(crlf, false),
          "\xfe\xff" + utf16(file, true)}) {
      CHECK(read_all(saved, options) == found);
      const ByteStream whole = stream_of(saved);
      CHECK(read_all(ByteStream{[&](char* buffer, std::size_t) { return whole.read(buffer, 1); }},
                     options) == found);
    }
  }
}

TEST_CASE("clashes settle themselves where only one reading is a board", "[text]") {
  CHECK(records_in(read_all("1 2 3 0\n3 1 0 2\n")) == "12/30 31/02");
  CHECK(read_all("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n") ==
        "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12");
  CHECK(read_all("2\n2 3\n1 0\n") == "23/10");
  CHECK(read_all("3 2\n1 0\n") == "32/10");
  CHECK(read_all("3 2\n1 2\n3 4\n5 0\n") == "12/34/50");
  CHECK(read_all("1 2 3\n4 5 0\n7 8 6\n") == "123450786");
  CHECK(read_all("1 2 3\n4 5 0\n\n0 1 2\n3 4 5\n", {.goal_is_given = true}) == "123/450 012/345");
  CHECK(read_all("1 2 3\n4 5 0\n0 1 2\n3 4 5\n", {.goal_is_given = true}) == "123/450 012/345");
  CHECK(read_all("3\n283104765\n283104765\n012345678\n") == "283104765 283104765 012345678");
  CHECK(read_all("3\n123/450\n123/450\n012/345\n") == "123/450 123/450 012/345");
  CHECK(read_all("4\n1230\n1230\n283104765\n1230\n") == "12/30 12/30 283104765 12/30");
  CHECK(read_all("1 2 3 0\n5 6 7 4\n", {Form::lines}) == "12/30 !2");
}

TEST_CASE("reading goes on past a bad record", "[text]") {
  const auto records = [](const std::string& text) { return records_in(read_all(text)); };
  CHECK(records("oops\n283104765\n28310476\n12\n283104765\n") == "!1 283104765 !3 !4 283104765");
  CHECK(records("2,8,3,1,0,4,7,6,5\noops\n283104765\n") == "283104765 !2 283104765");
  CHECK(records("1 2 3 4\n5 5 7 8\n9 10 11 12\n13 14 15 0\n") == "!1");
  CHECK(records("283104765 123804765\n123456708 123804765\n") == "!1 !2");
  CHECK(records("1 2 3 4 5 6 7 0 8 1\n1 2 3 4 5 0 7 8 6 1\n") == "!1 !2");
  CHECK(records("1234560\n283104765\n") == "!1 283104765");
  CHECK(records("1 2 3 4 5 0\n1 2 3 4 0 5\n") == "!1 !2");
  CHECK(records("1 2 3\n4 5 0\n7 8 5\n\n2 8 3\n1 0 4\n7 6 5\n") == "!1 283104765");
  CHECK(records("2 8 3\n1 0 4\n7 6 5\n1 1 1\n1 0 4\n7 6 5\n2 8 3\n1 0 4\n7 6 5\n") ==
        "283104765 !4 283104765");
  CHECK(records("3\n1 2 3\n4 5 0\n").starts_with(" refused: line 1: 3 is neither"));
  CHECK(records("5\n283104765\n123456708\n") == "283104765 123456708 !1");
  CHECK(records("{\"start\":[1,2\n{\"start\":\"a1\"}\nnonsense\n{\"x\":1}\n") ==
        "!1 283104765 !3 !4");
  CHECK(records("id,board\n1,\"283104765\n2,283104765\n3,2,8,3\n") == "!2 283104765 !4");
  CHECK(records(std::string(3 * max_board_bytes, '7') + "\n283104765\n") == "!1 283104765");
  CHECK(records("{\"start\":" + std::string(100'000, '[') + "\n{\"start\":\"a1\"}") ==
        "!1 283104765");
  CHECK(has(records(std::string("PK\3\4\0\0", 6)), "refused: the input is not UTF-8 text"));
}

TEST_CASE("a record may bring its own goal", "[text]") {
  CHECK(read_all("1\n2831X4765\n1238X4765\n", {.pairs = true}) == "283104765>123804765");
  for (const char* labelled :
       {"Start:\n2 8 3\n1 0 4\n7 6 5\nGoal:\n1 2 3\n8 0 4\n7 6 5\n",
        "start = 283104765\ngoal_state = 123804765\n", "start,end\n283104765,123804765\n",
        R"({"initial":"283104765","Target":"123804765"})"}) {
    CHECK(read_all(labelled) == "283104765>123804765");
  }
  CHECK(read_all("283104765 -> 123804765\n", {.pairs = true}) == "283104765>123804765");
  CHECK(read_all("283104765\nbad\n283104765\n", {.pairs = true}) == "!2 !3");
  CHECK(read_all("board,goal\n283104765,spiral\n283104765,\n") == "283104765>123804765 !3");
  CHECK(read_all(R"({"shape":[2,3],"start":[1,2,3,4,0,5],"goal":[1,2,3,4,5,0]})") ==
        "123/405>123/450");
}

TEST_CASE("cells that a spreadsheet would run stay text", "[text]") {
  std::string out;
  append_csv_row({"=1+1", "@a", " +b", "-c", "-1", "＝2", "say \"hi\", ok", "a;=b"}, ',', out);
  CHECK(out == "'=1+1,'@a,' +b,'-c,-1,'＝2,\"say \"\"hi\"\", ok\",\"a;=b\"\n");
}

}  // namespace tilebase::test
