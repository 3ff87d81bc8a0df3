// Runs every `console` block of the README and the docs, where a line "..." stands for any lines,
// and follows every link between them.
#include <set>
#include <sstream>

#include "lookup/text/characters.hpp"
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

std::vector<fs::path> pages_in(const fs::path& folder) {
  std::vector<fs::path> pages;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

std::vector<fs::path> manual() {
  std::vector<fs::path> pages = pages_in(source_path("docs"));
  pages.push_back(source_path("README.md"));
  return pages;
}

// The lines outside blocks of code.
std::vector<std::string> prose_of(const fs::path& page) {
  std::vector<std::string> prose;
  std::istringstream lines(read_file(page));
  bool in_code = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) in_code = !in_code;
    if (!in_code) prose.push_back(line);
  }
  return prose;
}

// As GitHub makes them from the headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : prose_of(page)) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const char c : lower_case(line.substr(line.find(' ') + 1))) {
      if (c == ' ' || c == '-') anchor += '-';
      if (is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c)) anchor += c;
    }
    anchors.insert(anchor);
  }
  return anchors;
}

std::vector<std::string> links_in(const fs::path& page) {
  std::vector<std::string> links;
  for (const std::string& line : prose_of(page)) {
    for (std::size_t at = 0; (at = line.find("](", at)) != std::string::npos;) {
      const std::string_view before = std::string_view(line).substr(0, at);
      at += 2;
      const std::string link = line.substr(at, line.find(')', at) - at);
      if (std::ranges::count(before, '`') % 2 == 0 && !has(link, "://")) links.push_back(link);
    }
  }
  return links;
}

}  // namespace

TEST_CASE("the documented examples print what they show", "[docs]") {
  for (const std::string name :
       {"../README", "commands", "solving", "checking", "searches", "tables", "analysis"}) {
    CAPTURE(name);
    CHECK(!examples_in(source_path("docs/" + name + ".md")).empty());
  }
  for (const fs::path& page : manual()) {
    const Scratch folder;
    for (const Example& example : examples_in(page)) {
      const std::string output = run("exec 2>&1; " + example.command, folder).out;
      CAPTURE(page, example.command, output);
      CHECK(matches(output, example.pieces));
    }
  }
}

TEST_CASE("every link leads to a file, and to a heading in it", "[docs]") {
  std::vector<fs::path> pages = manual();
  for (const char* folder : {".", "data"}) {
    for (const fs::path& page : pages_in(source_path(folder))) pages.push_back(page);
  }
  std::set<fs::path> reached{fs::weakly_canonical(source_path("README.md"))};
  for (const fs::path& page : pages) {
    for (const std::string& link : links_in(page)) {
      CAPTURE(page, link);
      const std::size_t mark = link.find('#');
      const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      CHECK(fs::exists(target));
      if (mark != 0) reached.insert(fs::weakly_canonical(target));
      if (mark != std::string::npos && fs::exists(target))
        CHECK(anchors_of(target).contains(link.substr(mark + 1)));
    }
  }
  for (const fs::path& page : manual()) {
    CAPTURE(page);
    CHECK(reached.contains(fs::weakly_canonical(page)));
  }
}

}  // namespace tilebase::test
