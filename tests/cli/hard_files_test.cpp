// Files in forms that are easy to misread. hard/cases.tsv says what must become of each.
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "lookup/text/characters.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

TEST_CASE("a hard file is read rightly, or refused with its cause", "[cli]") {
  const fs::path folder = source_path("tests/cli/hard");
  std::istringstream cases(read_file(folder / "cases.tsv"));
  std::string line;
  std::getline(cases, line);
  int count = 0;
  for (; std::getline(cases, line); ++count) {
    std::istringstream cells(line);
    std::string file, arguments, right, must_be, says;
    for (std::string* cell : {&file, &arguments, &right, &must_be, &says})
      std::getline(cells, *cell, '\t');
    const bool checks = arguments.starts_with("check");
    const Outcome outcome = run("tilebase-lookup " + arguments + " --file '" +
                                (folder / file).string() + (checks ? "' --json" : "' --distance"));
    CAPTURE(line, outcome.out, outcome.err);
    std::vector<std::string> got;
    for (const std::string_view answer : split(outcome.out, "\n")) {
      got.push_back(checks ? nlohmann::json::parse(answer).at("verdict").get<std::string>()
                           : std::string(answer));
    }
    const std::vector<std::string_view> wanted = split(right, " ");
    const bool is_read = std::ranges::equal(got, wanted);
    const bool is_said =
        std::regex_search(outcome.out + outcome.err, std::regex(says, std::regex::icase));
    bool is_refused = outcome.code == 2 && is_said;
    for (std::size_t at = 0; at < got.size(); ++at) {
      is_refused &= got[at] == "error" || (at < wanted.size() && got[at] == wanted[at]);
    }
    const std::map<std::string, bool> holds{{"read", is_read},
                                            {"refused", is_refused},
                                            {"either", is_read || is_refused},
                                            {"noted", is_read && is_said},
                                            {"mentioned", is_said}};
    CHECK(holds.at(must_be));
  }
  CHECK(count > 60);
}

}  // namespace tilebase::test
