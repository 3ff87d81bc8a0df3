#include "gen/analysis/values_reader.hpp"

#include "tests/gen/analysis/cases.hpp"

namespace tilebase::test {
namespace {

const std::vector<double> twelve{1, 2.5, -3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

// For the 12 states of 2x2.
std::vector<double> read(std::string_view text, const ReadOptions& options = {},
                         std::string* notes = nullptr) {
  LineReader lines(stream_of(text));
  return read_values(lines, {standard_goal({2, 2}), Rules::single}, options,
                     [&](const Message& note) {
                       REQUIRE(notes != nullptr);
                       *notes += note.cause;
                     });
}

std::string fault(const std::string& text) {
  return error_of<InputError>([&] { read(text, {.goal_is_given = true}); });
}

// The first states, last first, with each board in place of @ and its value in place of $.
std::string keyed(const std::string& form, Rank states = 12) {
  const Numbering numbering(standard_goal({2, 2}), Rules::single);
  std::string text;
  for (Rank rank = states; rank-- > 0;) {
    std::string line = form + "\n";
    line.replace(line.find('@'), 1, to_string(numbering.board(rank)));
    text += line.replace(line.find('$'), 1, std::to_string(twelve[rank]));
  }
  return text;
}

const std::string last_nine = "4\n5\n6\n7\n8\n9\n10\n11\n12\n";

}  // namespace

TEST_CASE("a column of values reads the same however it was saved", "[analysis]") {
  using namespace std::string_literals;
  std::string wide = "\xff\xfe";
  for (const char c : "1\n2.5\n-3\n" + last_nine) wide += {c, '\0'};
  CHECK(read(wide) == twelve);
  CHECK(read("```\n1\n# next\n2.5\n-3\n" + last_nine + "```\n\n\n") == twelve);
  for (const std::string& start :
       {"1\n2.5\n-3\n"s, "1\r\n2.5\r\n-3\r\n"s, "\xef\xbb\xbf 1 \n+2.50\n-3e0\n"s,
        "My values\n\nh\n1\n\n2.5\n-3\n"s, "\"h\",\n\"1\",\n\"2.5\",\n\"-3\",\n,\n"s,
        "１\n２．５\n－３\n"s, "tiles\n1\n2.5\n-3\n"s}) {
    CAPTURE(start);
    CHECK(read(start + last_nine.substr(0, last_nine.size() - 1)) == twelve);
  }
}

TEST_CASE("a value may be as small as a double can be", "[analysis]") {
  CHECK(read("5e-324\n2.5\n-3\n" + last_nine).front() == std::numeric_limits<double>::denorm_min());
}

TEST_CASE("a missing or non-numeric value in a column is an error that names its line",
          "[analysis]") {
  for (const auto& [start, expected] : std::vector<std::pair<std::string, std::string>>{
           {"1\nabc\n3\n", "line 2: 'abc' is not a number"},
           {"1\n2\ninf\n", "line 3: 'inf'"},
           {"1\n1e999\n3\n", "line 2: '1e999'"},
           {"nan\n2\n3\n", "line 1: 'nan'"},
           {"h\nNaN\n2\n3\n", "line 2: 'NaN'"},
           {"h\n1\n#DIV/0!\n3\n", "line 3: '#DIV/0!'"},
           {"h\n1\n\n3\n", "line 3: there is no value"},
           {"1\n2,5\n3\n", "line 2: '2,5' is not a number; write decimals with a point"},
           {"1\n2\n", "line 12: the file ends too soon (11 values for 12 states)"},
           {"h\n1\n", "line 12: the file ends too soon (10 values for 12 states)"},
           {"1\n2\n3\n4\n", "line 13: this is one value more"}}) {
    const std::string error = fault(start + last_nine);
    CHECK(error.substr(0, expected.size()) == expected);
  }
  CHECK(fault("h\nNaN\n2\n3\n" + last_nine + "\n").starts_with("line 2: 'NaN'"));
  CHECK(fault("").starts_with("line 1: the file ends too soon"));
  CHECK(fault("h\n").starts_with("line 2: the file ends too soon"));
}

TEST_CASE("values keyed by board read in any order and form", "[analysis]") {
  CHECK(read("board,value\n" + keyed("@,$")) == twelve);
  CHECK(read(keyed("@,$")) == twelve);
  CHECK(read("h;state;goal;rules\n" + keyed("$;@;standard;single")) == twelve);
  CHECK(read(keyed(R"({"start":"@","goal":[1,2,3,0],"h":$})")) == twelve);
  CHECK(read("board,value\n" + keyed("@,$") + "12/30,10\n") == twelve);
  const std::string two = "board,old,new\n" + keyed("@,0,$");
  CHECK(has(fault(two), "'old' and 'new' could each be the value"));
  CHECK(read(two, {.fields = {{Role::value, "new"}}}) == twelve);

  std::string notes;
  CHECK(read("board,value\n21/30,inf\n" + keyed("@,$"), {}, &notes) == twelve);
  CHECK(notes == "passed over 1 board that cannot reach the goal, such as 21/30 on line 2");
}

TEST_CASE("every keyed value is accounted for", "[analysis]") {
  const auto with = [](const std::string& row) {
    return fault("board,value,goal,rules\n" + keyed("@,$,,") + row + "\n");
  };
  CHECK(with("12/30,0,,") == "line 14: 12/30 came before, with another value; give each board one");
  CHECK(with("12/30,x,,") == "line 14: 'x' is not a number; give every board a number");
  CHECK(with("12/30,,,").starts_with("line 14: there is no value"));
  CHECK(with("12/33,1,,").starts_with("line 14: "));
  CHECK(with("123/450,0,,") == "line 14: this is for the shape 2x3, and the audit is for 2x2");
  CHECK(with("12/30,10,blank-first,").starts_with("line 14: this is for the goal 01/23, and"));
  CHECK(with("12/30,10,,multi").starts_with("line 14: this is for the rules multi, and"));
  CHECK(fault("board,value\n" + keyed("@,$", 10) + "21/30,1\n") ==
        "line 12: the file ends with no value for 2 boards, such as 23/10, and has 1 board that "
        "cannot reach the goal, such as 21/30 on line 12; check the goal and the rules");
}

}  // namespace tilebase::test
