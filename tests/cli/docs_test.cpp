// Runs every `console` block of the README and the docs. A line "..." stands for any lines.
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {
namespace {

struct Example {
  std::string command;
  std::vector<std::string> pieces{""};  // of its output, with anything between them
};

std::vector<Example> examples_in(const fs::path& page) {
  std::vector<Example> examples;
  std::istringstream lines(read_file(page));
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (inside && line == "...") {
      examples.back().pieces.emplace_back();
    } else if (inside) {
      examples.back().pieces.back() += line + "\n";
    }
  }
  return examples;
}

bool matches(std::string_view output, std::span<const std::string> pieces) {
  if (pieces.size() == 1) return output == pieces.front();
  if (!output.starts_with(pieces.front()) || !output.ends_with(pieces.back())) return false;
  for (const std::string& piece : pieces) {
    const std::size_t at = output.find(piece);
    if (at == std::string_view::npos) return false;
    output.remove_prefix(at + piece.size());
  }
  return true;
}

}  // namespace

TEST_CASE("the documented examples print what they show", "[docs]") {
  std::vector<fs::path> pages{source_path("README.md")};
  for (const auto& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  CHECK(!examples_in(pages.front()).empty());
  for (const fs::path& page : pages) {
    const Scratch folder;
    for (const Example& example : examples_in(page)) {
      const std::string output = run("exec 2>&1; " + example.command, folder).out;
      CAPTURE(page, example.command, output);
      CHECK(matches(output, example.pieces));
    }
  }
}

}  // namespace tilebase::test
