// Sheets and JSON objects: which line is the header, and what each field is for.
#include "lookup/text/characters.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/records.hpp"

namespace tilebase::test {
namespace {

const std::string sixteen = "5 1 2 3 0 6 7 4 9 10 11 8 13 14 15 12";

std::string answers_in(const std::string& text, std::vector<FieldChoice> fields = {}) {
  return read_all(text, {.fields = std::move(fields), .wanted = Role::answer});
}

bool refuses(const std::string& reading, std::string_view part) {
  return reading.starts_with(" refused:") && has(reading, part);
}

}  // namespace

TEST_CASE("what stands above a header is accounted for", "[text]") {
  const std::string sheet = "\nname,board\nAnn,134802765\n";
  for (const char* title :
       {"Homework 3, 2024-01-05", "CS 188 Fall 2023 Section 2 1", "2024", "Puzzles",
        "Exported: 2024-01-05 10:30", "Boards (week 3)", "Spring 2013", "Details,,,Values", "x,y",
        "Week,,,,,,,,,3", "Puzzle, week 3", "Course: AI 101\nDate: 3 May 2024",
        "\"Week 3\nresults\",,"}) {
    CAPTURE(title);
    CHECK(read_all(title + sheet) == "134802765");
  }
  for (const char* near : {"12345x78x", "1 2 3 4 5 6 7 8 8", "Bob,123456788"}) {
    CAPTURE(near);
    CHECK(read_all(near + sheet) == "!1 134802765");
  }
  for (const char* goal : {"Goal: 123804765", "Goal,spiral", "Goal:\n1 2 3\n8 0 4\n7 6 5"}) {
    CAPTURE(goal);
    CHECK(read_all(goal + sheet) == "134802765>123804765");
  }
  for (const char* line : {"Go to 123804765", "Goal: the blank in the middle",
                           "Rules: see the handout", "Spiral puzzles", "Metric: MTM", "Fixed: 3"}) {
    CAPTURE(line);
    CHECK(refuses(read_all(line + sheet), "line "));
  }
  CHECK(read_all("123456788\nboard,goal,n\n134802765,spiral,1\n") == "!1 134802765>123804765");
  CHECK(read_all("12345x78x\n1234y6708\nboard\n123456708\n") == "!1 !2 123456708");
}

TEST_CASE("sheets with other delimiters", "[text]") {
  for (const char* text :
       {"sep=;\nName, first, last;start;goal\nA, B, C;134802765;123804765\n",
        "| start | goal |\n|---|---|\n| 134802765 | 123804765 |\n",
        "start  goal\n134802765  123804765\n", "board,goal (spiral)\n134802765,123804765\n",
        "board,Goal (0 = blank)\n134802765,123804765\n",
        "\"Start\nstate\",goal\n134802765,123804765\n"}) {
    CAPTURE(text);
    CHECK(read_all(text) == "134802765>123804765");
  }
}

TEST_CASE("titles that count up are a header if more follow", "[text]") {
  CHECK(read_all("0,1,2,3,4,5,6,7,8,cost\n4,1,3,7,2,6,0,5,8,6\n") == "413726058");
  CHECK(read_all("name;0;1;2;3;4;5;6;7;8;y\nAnn;4;1;3;7;2;6;0;5;8;6\n") == "413726058");
  CHECK(read_all(",0,1,2,3,4,5,6,7,8\n0,4,1,3,3,7,2,6,0,5,8\n") == "!2");
  for (const char* text :
       {"0,1,2,3,4,5,6,7,8\n4,1,3,7,2,6,0,5,8\n", "0;1;2;3;4;5;6;7;8\n4;1;3;7;2;6;0;5;8\n"}) {
    CHECK(read_all(text) == "!1 413726058");
    CHECK(records_in(read_all(text, {Form::lines})) == "012345678 413726058");
    CHECK(read_all(text, {Form::csv}) == "413726058");
  }
  CHECK(read_all("0,1,2,3,4,5,6,7,8\n") == "012345678");
  CHECK(records_in(read_all("0 1 2 3 4 5 6 7 8\n4 1 3 7 2 6 0 5 8\n")) == "012345678 413726058");
}

TEST_CASE("titles may number rows and columns", "[text]") {
  CHECK(read_all("r1c1,r2c1,r3c1,r1c2,r2c2,r3c2\n1,3,5,2,4,0\n") == "12/34/50");
  CHECK(read_all("id,c0,c1,c2,c3\n").empty());
  CHECK(read_all("id,c0,c1,c2,c3\n1,#REF!,2,3,0\n2,1,2,3,0\n") == "!2 12/30");
  CHECK(read_all("x0y0,x1y0,x0y1,x1y1\n1,2,3,0\n") == "12/30");
  CHECK(read_all("c0,c1,c2,c3,c4,c5,c6,c7,c8\n1,2,3,4,5,6,7,8\n") == "!2");
}

TEST_CASE("a field that changes the question is used", "[text]") {
  for (const std::string& text :
       {"board,shape\n" + sixteen + ",2x8\n", "n_rows,n_cols,board\n2,8," + sixteen,
        "width,height,board\n8,2," + sixteen, R"({"rows":2,"cols":8,"board":")" + sixteen + "\"}",
        R"({"size":{"rows":2,"cols":8},"tiles":")" + sixteen + "\"}"}) {
    CAPTURE(text);
    CHECK(read_all(text) == "5 1 2 3 0 6 7 4/9 10 11 8 13 14 15 12");
  }
  CHECK(refuses(read_all("kind,board\n2x8," + sixteen), "field shape=kind"));
  CHECK(read_all("board,rules\n134802765,multi\n134802765,fast\n") == "134802765@multi !3");
  CHECK(read_all(R"({"board":"134802765","meta":{"goal":"spiral","rules":"diagonal"}})") ==
        "134802765>123804765@diagonal");
  CHECK(read_all(R"({"goal":"spiral","boards":["134802765","123084765"]})") ==
        "134802765>123804765 123084765>123804765");
}

TEST_CASE("a field of unknown name that holds boards", "[text]") {
  const std::string same = "start,destination\n134802765,123804765\n123084765,123804765\n";
  CHECK(refuses(read_all(same), "field goal=destination"));
  CHECK(read_all(same, {.goal_is_given = true}) == "134802765 123084765");
  CHECK(read_all(same, {.fields = {{Role::goal, "destination"}}}) ==
        "134802765>123804765 123084765>123804765");
  CHECK(read_all(same, {.fields = {{Role::ignore, "2"}}}) == "134802765 123084765");
  CHECK(refuses(read_all("board\n134802765\n", {.fields = {{Role::goal, "dest"}}}),
                "no field 'dest'"));
  CHECK(refuses(read_all("start,next\n134802765,130842765\n123084765,123804765\n"), "ignore=next"));
  CHECK(read_all("start,next\n134802765,\n123084765,123804765\n134802765,\n") ==
        "134802765 !3 134802765");
  CHECK(refuses(read_all("start,state\n134802765,123804765\n"), "could each be the board"));
  CHECK(refuses(read_all("start,destination\n125340678,12345678\n"), "goal=destination"));
  CHECK(read_all("Student ID,board\n12345678,125340678\n") == "125340678");
  CHECK(refuses(read_all(R"({"board":"123406785","diagonal":true})"), "rules"));
  CHECK(read_all("position,scramble\n1,134802765\n") == "134802765");
  CHECK(refuses(read_all("1,134802765,123804765\n2,123084765,123804765\n"), "field goal=3"));
  std::string indented = "[" + sixteen + "]";
  replace_all(indented, " ", ",\n  ");
  CHECK(refuses(read_all("{\"a\":" + indented + ",\"to\":" + indented + ",\"b\":" + indented +
                         ",\"start\":\"123456789abcdef0\"}"),
                "field goal=a"));
  CHECK(refuses(read_all(R"({"board":"134802765","variant":"snail"})"), "field goal=variant"));
  CHECK(read_all(R"({"configuration":"413726058"})",
                 {.fields = {{Role::board, "configuration"}}}) == "413726058");
  CHECK(read_all("name,year,board,score\nAnn,2013,134802765,12345\n") == "134802765");
}

TEST_CASE("a field of unknown name that holds rules", "[text]") {
  const std::string sheet = "board,metric\n134802765,single\n123084765,Multi\n";
  CHECK(read_all(sheet) == "134802765 !3");
  CHECK(read_all(sheet, {.rules_are_given = true}) == "134802765 123084765");
  CHECK(refuses(read_all(R"({"board":"134802765","mode":"diagonal"})"), "field rules=mode"));
  CHECK(refuses(read_all("board,metric\n134802765,MTM\n"), "field rules=metric"));
  CHECK(read_all("board,rules\n134802765,STM\n134802765,multi-tile\n") ==
        "134802765@single 134802765@multi");
  CHECK(read_all(sheet, {.fields = {{Role::rules, "metric"}}}) ==
        "134802765@single 123084765@multi");
  CHECK(read_all(sheet, {.fields = {{Role::ignore, "metric"}}}) == "134802765 123084765");
  CHECK(read_all("board,rules,tag\n134802765,multi,diagonal\n") == "134802765@multi");
}

TEST_CASE("a JSON key that is read may not repeat", "[text]") {
  for (const char* more :
       {R"("board":"123456708")", R"("Board":"123456708")", R"("goal":"spiral","goal":null)",
        R"("meta":{"goal":"spiral"},"meta":{"goal":"row"})",
        R"("rules":"multi","rules":"multi")"}) {
    CAPTURE(more);
    CHECK(read_all(R"({"board":"134802765",)" + std::string(more) + "}") == "!1");
  }
  CHECK(read_all(R"({"boards":["134802765"],"boards":["123456708"]})") == "!1");
  CHECK(answers_in(R"({"board":"123456708","answer":"R","answer":"L"})") == "!1");
  CHECK(read_all(R"({"board":"134802765","note":1,"note":2})") == "134802765");
}

TEST_CASE("the answer's field is never a guess", "[text]") {
  for (const char* header :
       {"board,correct answer,student answer", "board,solution,pupil", "board,answer 1,answer 2",
        "board,expected_moves,model_output", "board,answer,response", "board,answer,second try"}) {
    CAPTURE(header);
    const std::string text = header + std::string("\n123456708,R,L\n");
    CHECK(refuses(answers_in(text), "field answer=NAME"));
    CHECK(answers_in(text, {{Role::answer, "3"}}) == "123456708=L");
  }
  for (const char* first : {"", "no solution", "1 R", "idk"}) {
    CHECK(refuses(
        answers_in("board,moves,Q1\n123456708,R," + std::string(first) + "\n123456708,R,L\n"),
        "'Q1' could each"));
  }
  CHECK(refuses(answers_in("board,solution,student\n413726058,UURDDR,UURD\n"), "could each"));
  CHECK(answers_in("board,correct answer\n123456708,R\n") == "123456708=R");
  CHECK(answers_in("who,board,answer,grade\nLulu,123456708,R,D\n") == "123456708=R");
  CHECK(answers_in("board,moves,path\n123456708,1,R\n") == "123456708=R");
  CHECK(answers_in(R"({"board":"123456078","answer":["R","L"]})") == R"(123456078=["R","L"])");
  CHECK(refuses(answers_in("\xc6\xe5\xc5\xcc,\xb4\xf0\xb0\xb8\n123456708,R\n"), "UTF-8"));
}

TEST_CASE("an empty goal is an error, unless a goal is given", "[text]") {
  for (const char* file : {"board,goal\n123456708,\n",
                           "\n"
                           R"({"board":"123456708","goal":null})",
                           "\n"
                           R"({"board":"123456708","goal":""})"}) {
    CHECK(read_all(file) == "!2");
    CHECK(read_all(file, {.goal_is_given = true}) == "123456708");
  }
}

TEST_CASE("JSON as Python writes it", "[text]") {
  for (const char* more : {R"("a":NaN,"b":[Infinity,-Infinity],"c":1e-300)",
                           R"("a":"\ud83d","b":"\udc00 \ud83d\ude00")",
                           R"json('a':"it's (None)",'b':('x\'"',True,nan,-inf))json"}) {
    CAPTURE(more);
    CHECK(answers_in(R"({"board":"123456708","answer":"R",)" + std::string(more) + "}") ==
          "123456708=R");
  }
  CHECK(answers_in(R"({"board":"213456780","answer":null})") == "213456780=null");
}

TEST_CASE("a record past a limit costs only itself", "[text]") {
  const auto keys = [](int count) {
    std::string object = R"({"board":"123456708")";
    for (int key = 1; key < count; ++key) object += ",\"k" + std::to_string(key) + "\":1";
    return object + "}\n";
  };
  CHECK(read_all(keys(10'000) + keys(10'001) + keys(1)) == "123456708 !2 123456708");
  CHECK(answers_in("board,answer\n123456708,R" + std::string(900'000, ',') + "\n123456708,L\n") ==
        "!2 123456708=L");
  for (const std::string unit : {"a:", "1 ", "[", "1/"}) {
    std::string line;
    while (line.size() < 200'000) line += unit;
    CHECK(read_all(line + "\n123456708\n").ends_with("123456708"));
  }
}

TEST_CASE("a stray quote never swallows rows", "[text]") {
  const std::string header = "name,board,answer\n";
  CHECK(answers_in(header + "\"Al,123456708,L\nBo,123456708,R\n\"Di\",123456078,RR\n") ==
        "!2 123456708=R 123456078=RR");
  CHECK(answers_in(header + "\"Al,123456708,L\nBo\",123456708,R\n") == "!2 123456708=R");
  CHECK(answers_in(header + "\"Al,none,L\n\"Di\",123456708,R\n") == "!2 123456708=R");
  CHECK(answers_in("name,c0,c1,c2,c3,answer\n\"Al,1,2,0,3,L\nBo\",1,2,0,3,R\n") == "!2 12/03=R");
  CHECK(answers_in(header + "\"Al\nSmith\",123456078,\"R,\nR\"\n") == "123456078=R,\nR");
}

TEST_CASE("values are keyed by board, with a header or without", "[text]") {
  for (const char* text :
       {"board,value\n123456708,1.5", "id,board,manhattan\n7,123456708,1.5", "123456708,1.5",
        "123456708 1.5", "7,123456708,1.5", "1 2 3 4 5 6 7 0 8\t1.5", "1,2,3,4,5,6,7,0,8,1.5",
        "board,distance,h\n123456708,1,1.5", R"({"board":"123456708","estimate":1.5})"}) {
    CAPTURE(text);
    CHECK(read_all(text, {.wanted = Role::value}) == "123456708=1.5");
  }
  CHECK(refuses(read_all("board,a,b\n123456708,1,2\n", {.wanted = Role::value}), "value=NAME"));
}

TEST_CASE("another number never stands in for a value that is missing", "[text]") {
  const ReadOptions options{.wanted = Role::value};
  CHECK(refuses(read_all("board,a,b\n123456708,1,2\n123456780,0,?\n", options), "value=NAME"));
  CHECK(read_all(R"({"board":"123456708","distance":1,"h":1})"
                 R"({"board":"123456780","distance":0,"h":null})",
                 options) == "123456708=1 !1");
}

}  // namespace tilebase::test
