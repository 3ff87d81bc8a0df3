// release-commands PROGRAMS CASES: runs a file of cases with the programs in that folder.
// README.md gives the form of a case.
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox.hpp"

namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Comparison = bool (*)(const std::string& released, const std::string& printed);

bool same_text(const std::string& released, const std::string& printed) {
  return released == printed;
}

bool starts_with_columns(const std::string& released, const std::string& printed) {
  return printed == released || printed.starts_with(released + ',') ||
         printed.starts_with(released + ';');
}

bool has_values(const json& released, const json& printed) {
  if (released == "...") return !printed.is_null();
  if (released.is_number_float() && printed.is_number()) {
    return std::abs(released.get<double>() - printed.get<double>()) < 1e-9;
  }
  if (released.is_array() && printed.is_array()) {
    return std::equal(released.begin(), released.end(), printed.begin(), printed.end(), has_values);
  }
  if (!released.is_object() || !printed.is_object()) return released == printed;
  for (const auto& [key, value] : released.items()) {
    if (!printed.contains(key) || !has_values(value, printed[key])) return false;
  }
  return true;
}

bool has_keys(const std::string& released, const std::string& printed) {
  return json::accept(printed) && has_values(json::parse(released), json::parse(printed));
}

struct Prompt {
  std::string_view text;
  Comparison comparison;
};

constexpr std::array<Prompt, 3> prompts{
    {{"$ ", same_text}, {"csv$ ", starts_with_columns}, {"json$ ", has_keys}}};

struct Outcome {
  std::vector<std::string> lines{};
  int code = 0;
};

struct Case {
  int line = 0;
  std::string command;
  Comparison comparison = nullptr;
  Outcome released{};
};

std::vector<Case> cases_in(const fs::path& path) {
  constexpr std::string_view exit_mark = "[exit ";
  std::vector<Case> cases;
  std::ifstream file(path);
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    if (line.empty() || line.starts_with('#')) continue;
    const auto prompt = std::find_if(prompts.begin(), prompts.end(),
                                     [&](const Prompt& one) { return line.starts_with(one.text); });
    if (prompt != prompts.end()) {
      cases.push_back({number, line.substr(prompt->text.size()), prompt->comparison});
    } else if (cases.empty()) {
      throw std::runtime_error(path.string() + " has output before its first command");
    } else if (line.starts_with(exit_mark)) {
      cases.back().released.code = std::stoi(line.substr(exit_mark.size()));
    } else {
      cases.back().released.lines.push_back(line);
    }
  }
  if (cases.empty()) throw std::runtime_error(path.string() + " has no cases");
  return cases;
}

std::string text_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Outcome run(const std::string& command) {
  setenv("COMMAND", command.c_str(), 1);  // spares quoting it
  const int status = std::system(R"(bash -o pipefail -c "$COMMAND" </dev/null >.out 2>.err)");
  Outcome outcome{.code = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
  std::ifstream output(".out");
  for (std::string line; std::getline(output, line);) outcome.lines.push_back(line);
  return outcome;
}

bool holds(const Case& one, const Outcome& now) {
  return now.code == one.released.code &&
         std::equal(one.released.lines.begin(), one.released.lines.end(), now.lines.begin(),
                    now.lines.end(), one.comparison);
}

void show(std::string_view heading, const Outcome& outcome) {
  std::cout << heading << ", exit " << outcome.code << ":\n";
  for (const std::string& line : outcome.lines) std::cout << "  " << line << '\n';
}

bool all_hold(const fs::path& programs, const fs::path& file) {
  const char* const path = std::getenv("PATH");
  setenv("PATH", (programs.string() + ':' + (path != nullptr ? path : "")).c_str(), 1);
  setenv("RELEASE", file.parent_path().parent_path().c_str(), 1);
  setenv("BASH_ENV", (file.parent_path() / "functions.sh").c_str(), 1);
  setenv("LC_ALL", "C", 1);
  const Sandbox sandbox;
  const std::vector<Case> cases = cases_in(file);
  int broken = 0;
  for (const Case& one : cases) {
    const Outcome now = run(one.command);
    if (holds(one, now)) continue;
    ++broken;
    std::cout << file.string() << ':' << one.line << ": " << one.command << '\n';
    show("released", one.released);
    show("now", now);
    std::cout << text_of(".err") << '\n';
  }
  std::cout << broken << " of " << cases.size() << " cases differ from the release\n";
  return broken == 0;
}

}  // namespace

int main(int count, char** values) try {
  if (count != 3) throw std::runtime_error("usage: release-commands PROGRAMS CASES");
  return all_hold(fs::canonical(values[1]), fs::canonical(values[2])) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
