// The files that earlier releases wrote, which tests/formats/README.md describes.
#include <fstream>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"

namespace tilebase::test {

TEST_CASE("every stored table opens, is right, and has its fingerprint", "[generate]") {
  const fs::path formats = source_path("tests/formats");
  std::map<std::string, std::string> expected;
  std::ifstream list(formats / "fingerprints.txt");
  for (std::string name; list >> name;) list >> expected[name];
  REQUIRE(expected.size() >= 21);
  std::map<std::string, std::string> found;
  Job job;
  for (const auto& entry : fs::recursive_directory_iterator(formats)) {
    if (entry.path().extension() != ".tlb") continue;
    const std::string name = entry.path().lexically_relative(formats);
    const Table table{TableFile(entry.path())};
    CHECK(verify(table, {}, job) == Rigour::proof);
    CHECK(name.starts_with("v" + std::to_string(table.header().version()) + "/"));
    found[name] = to_string(table.header().fingerprint);
  }
  CHECK(found == expected);
}

TEST_CASE("every stored checkpoint is taken up at its depth, and gives its result", "[generate]") {
  const Scratch folder;
  for (const std::string version : {"v1", "v2", "v3"}) {
    fs::copy(source_path("tests/formats/" + version + "/checkpoints"), folder.path());
  }
  const auto resumed = [&](int depth, const Board& goal, GenerateOptions options) {
    CAPTURE(to_string(goal));
    std::optional<int> first_depth;
    std::vector<Header> made;
    const Scratch tables;
    options.folder = tables.path();
    options.job.checkpoints.folder = folder.path();
    options.job.on_progress = [&](const Progress& progress) {
      if (!first_depth) first_depth = progress.depth;
    };
    options.on_done = [&](const Generated& table) { made.push_back(table.header); };
    generate(goal, options);
    CHECK(first_depth == depth + 1);
    return made.at(0);
  };
  const auto fingerprint = [&](int depth, const Board& goal, const GenerateOptions& options) {
    return to_string(resumed(depth, goal, options).fingerprint);
  };
  const auto standard = [](Shape shape) { return goal_board(NamedGoal::standard, shape); };
  const GenerateOptions compact{.layout = Encoding::compact};
  const GenerateOptions multi{Rules::multi, Encoding::compact};
  const GenerateOptions diagonal_counts{.rules = Rules::diagonal, .kind = TableKind::counts};

  CHECK(fingerprint(18, standard({2, 4}), {}) == "cd0e1bf00f130bcda34a140a759425c0");
  CHECK(fingerprint(15, standard({3, 3}), compact) == "40be3d04e244be2f78914f689b0659ac");
  CHECK(fingerprint(12, standard({2, 4}), multi) == "c5a6a4a3f495b512bba73535ee2c9dea");
  CHECK(fingerprint(4, standard({2, 5}), {.patterns = "3-3-3"}) ==
        "42304b450ad25e01d0c2770167914d98");
  CHECK(resumed(12, standard({2, 5}), {.kind = TableKind::counts}).counts ==
        published_counts("2x5-single-corner"));
  CHECK(resumed(8, standard({2, 4}), diagonal_counts).counts ==
        searched_plainly("12345670", {2, 4}, Rules::diagonal).counts);

  CHECK(resumed(6, standard({3, 4}), {.kind = TableKind::counts}).counts ==
        published_counts("3x4-single-corner"));

  CHECK(fingerprint(9, alike_board("123???", {2, 3}), {}) == "e5e2482ffc3ebe09f017a92942f2308e");
  CHECK(fingerprint(14, alike_board("11223340", {2, 4}), compact) ==
        "cd413d114f9f537645412d6920225ae3");
  CHECK(fingerprint(8, alike_board("123??????", {3, 3}), multi) ==
        "ca937b7d0e3e29b5a65ec8d1f5fd5427");
  CHECK(resumed(6, alike_board("12???0", {2, 3}), diagonal_counts).counts ==
        searched_plainly("12???0", {2, 3}, Rules::diagonal).counts);
  CHECK(resumed(10, alike_board("=12345670", {3, 3}), {.kind = TableKind::counts}).counts ==
        searched_plainly("=12345670", {3, 3}, Rules::single).counts);
  CHECK(folder.names().empty());
}

}  // namespace tilebase::test
