// Runs the commands in cases/, which hold what the manual promises to scripts.
//
// A case is a Bash command after a prompt, then its standard output, then "[exit N]" unless that is
// 0. A file's cases run in order in one new folder, under pipefail, and may call functions.sh.
// After the prompt "$" each line is the same; after "csv$" it starts with these columns; after
// "json$" it has these keys with these values, at any depth, and "..." is any value but null.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

using nlohmann::json;
using Comparison = bool (*)(const std::string& expected, const std::string& printed);

bool same_text(const std::string& expected, const std::string& printed) {
  return expected == printed;
}

bool starts_with_columns(const std::string& expected, const std::string& printed) {
  return printed == expected || printed.starts_with(expected + ',') ||
         printed.starts_with(expected + ';');
}

bool has_values(const json& expected, const json& printed) {
  if (expected == "...") return !printed.is_null();
  if (expected.is_number_float() && printed.is_number()) {
    return std::abs(expected.get<double>() - printed.get<double>()) < 1e-9;
  }
  if (expected.is_array() && printed.is_array()) {
    return std::equal(expected.begin(), expected.end(), printed.begin(), printed.end(), has_values);
  }
  if (!expected.is_object() || !printed.is_object()) return expected == printed;
  for (const auto& [key, value] : expected.items()) {
    if (!printed.contains(key) || !has_values(value, printed[key])) return false;
  }
  return true;
}

bool has_keys(const std::string& expected, const std::string& printed) {
  return json::accept(printed) && has_values(json::parse(expected), json::parse(printed));
}

struct Prompt {
  std::string_view text;
  Comparison comparison;
};

constexpr std::array<Prompt, 3> prompts{
    {{"$ ", same_text}, {"csv$ ", starts_with_columns}, {"json$ ", has_keys}}};

struct Case {
  std::string command;
  Comparison comparison;
  std::vector<std::string> output{};
  int code = 0;
};

std::vector<std::string> each_line_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<Case> cases_in(const fs::path& path) {
  constexpr std::string_view exit_mark = "[exit ";
  std::vector<Case> cases;
  for (const std::string& line : each_line_of(read_file(path))) {
    if (line.empty() || line.starts_with('#')) continue;
    const auto prompt = std::find_if(prompts.begin(), prompts.end(),
                                     [&](const Prompt& one) { return line.starts_with(one.text); });
    if (prompt != prompts.end()) {
      cases.push_back({line.substr(prompt->text.size()), prompt->comparison});
    } else if (line.starts_with(exit_mark)) {
      cases.at(cases.size() - 1).code = std::stoi(line.substr(exit_mark.size()));
    } else {
      cases.at(cases.size() - 1).output.push_back(line);
    }
  }
  return cases;
}

}  // namespace

TEST_CASE("commands print what scripts rely on", "[cases]") {
  const std::string name =
      GENERATE("lookup", "boards", "check", "class", "searches", "walls", "gen", "stats");
  const std::string setting = "set -o pipefail; export LC_ALL=C TILEBASE_GENERATE=0; . '" +
                              source_path("tests/cli/cases/functions.sh").string() +
                              "'; exec </dev/null; ";
  const std::vector<Case> cases = cases_in(source_path("tests/cli/cases/" + name + ".txt"));
  REQUIRE(!cases.empty());
  const Scratch folder;
  fs::create_directory(folder / "tables");
  for (const Case& one : cases) {
    const Outcome outcome = run(setting + one.command, folder);
    const std::vector<std::string> output = each_line_of(outcome.out);
    CAPTURE(name, one.command, one.output, output, outcome.err);
    CHECK(outcome.code == one.code);
    CHECK(std::equal(one.output.begin(), one.output.end(), output.begin(), output.end(),
                     one.comparison));
  }
}

}  // namespace tilebase::test
