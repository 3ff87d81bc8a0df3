// The distribution, the hardest boards, the path counts and the text exports.
#include <cmath>
#include <set>

#include "gen/analysis/hardest.hpp"
#include "gen/export/export.hpp"
#include "gen/plan/plan.hpp"
#include "gen/report/report.hpp"
#include "lookup/text/numbers.hpp"
#include "tests/gen/analysis/cases.hpp"
#include "tilebase/gen/audit.hpp"

namespace tilebase::test {

TEST_CASE("the figures of a distribution", "[analysis]") {
  const Distribution depths{{1, 3, 3, 1}};
  CHECK(depths.mean() == 1.5);
  CHECK(depths.deviation() == std::sqrt(0.75));
  CHECK((depths.median() == 1 && depths.mode() == 1));
  CHECK((depths.share(1) == 0.375 && depths.cumulative_share(2) == 0.875));
  CHECK((!depths.growth(0) && depths.growth(1) == 3.0));
  CHECK((depths.count(-1) == 0 && depths.cumulative_share(-2) == 0));
  CHECK(Distribution{{1, 1, 3}}.median() == 2);
  CHECK((in_percent(0) == "0.00%" && in_percent(1e-9) == "<0.01%"));
  CHECK((in_percent(1) == "100.00%" && in_percent(1 - 1e-9) == ">99.99%"));
}

TEST_CASE("the remedy for a missing table fits the machine", "[analysis]") {
  const auto choices = [](Shape shape, Encoding encoding, Resources available,
                          const char* folder = "") {
    const Message message =
        missing_table("", standard_goal(shape), Rules::single, encoding, folder, available);
    CHECK((message.code == Code::missing_table &&
           message.remedy.action == Remedy::Action::make_table));
    const std::string words = in_plain_words(message.remedy);
    return words.substr(words.find("shape ") + 6);
  };
  CHECK(choices({2, 7}, Encoding::compact, {13e9, 6e9}) == "2x7");
  CHECK(choices({2, 7}, Encoding::compact, {13e9, 6e9}, "d") == "2x7, tables d");
  CHECK(choices({2, 7}, Encoding::compact, {8e9, 6e9}) == "2x7, count_only");
  CHECK(choices({2, 7}, Encoding::full, {8e9, 6e9}) == "2x7, layout full, plan, ranks 16");
  CHECK(choices({4, 4}, Encoding::compact, {64e9, 1e12}) == "4x4, plan, ranks 16");
  CHECK(choices({4, 4}, Encoding::full, {1e14, 1e14}) == "4x4, whole, layout full");
}

TEST_CASE("the text exports list every state once, by rank, as the plain search has it",
          "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle& reference, Job& job) {
    const Numbering& numbering = census.numbering();
    std::string expected_boards;
    const QuestionColumns question(numbering.goal(), numbering.rules());
    std::string expected_csv = "board,distance,optimal_moves" + question.names + "\n";
    std::set<plain::State> seen;
    for (Rank rank = 0; rank < numbering.states(); ++rank) {
      const Board board = numbering.board(rank);
      const plain::State state = plain_state(board);
      std::string moves;
      for (const plain::Step& step : reference.steps(state)) {
        if (reference.distance(step.result) >= reference.distance(state)) continue;
        moves += (moves.empty() ? "" : " ") + step.name;
      }
      seen.insert(state);
      if (numbering.rank(board) != rank) FAIL("the rank of " << to_string(board));
      expected_boards += to_string(board) + "\n";
      expected_csv += to_csv_cell(board) + "," + std::to_string(reference.distance(state)) + "," +
                      moves + question.values + "\n";
    }
    std::string boards;
    std::string csv;
    const TextSink to_boards = [&](std::string_view text) { boards += text; };
    const TextSink to_csv = [&](std::string_view text) { csv += text; };
    export_boards(numbering, to_boards, job);
    export_csv(census, to_csv, job);
    CHECK(seen.size() == census.distribution().states());
    CHECK((boards == expected_boards));
    CHECK((csv == expected_csv));
  });
}

TEST_CASE("the split by blank, the hardest boards and the paths agree with the plain search",
          "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle& reference, Job& job) {
    const Numbering& numbering = census.numbering();
    const PathCounts paths(census, job);
    std::vector<std::vector<std::uint64_t>> by_blank(numbering.shape().cells());
    std::vector<std::pair<int, Rank>> deepest_first;
    for (Rank rank = 0; rank < numbering.states(); ++rank) {
      const Board board = numbering.board(rank);
      const int distance = reference.distance(plain_state(board));
      std::vector<std::uint64_t>& counts = by_blank[board.blank()];
      counts.resize(std::max<std::size_t>(counts.size(), distance + 1));
      ++counts[distance];
      deepest_first.emplace_back(-distance, rank);
      if (rank % (numbering.states() / 100 + 1) != 0) continue;
      REQUIRE(paths.of(board) == plain_path_count(reference, plain_state(board)));
    }
    const std::vector<Distribution> split = split_by_blank(census, job);
    for (std::size_t cell = 0; cell < by_blank.size(); ++cell) {
      CHECK(split[cell].counts == by_blank[cell]);
    }
    std::sort(deepest_first.begin(), deepest_first.end());
    const std::vector<RatedBoard> hardest = find_hardest(census, job, 40).boards;
    REQUIRE(hardest.size() == std::min<Rank>(40, numbering.states()));
    for (std::size_t at = 0; at < hardest.size(); ++at) {
      CHECK(hardest[at].distance == -deepest_first[at].first);
      CHECK((hardest[at].board == numbering.board(deepest_first[at].second)));
    }
  });
}

TEST_CASE("the 8-puzzle has Reinefeld's hardest boards and path counts", "[analysis]") {
  Job job;
  const Census census(standard_goal({3, 3}), Rules::single, shipped(), job);
  const PathCounts paths(census, job);
  std::set<std::string> hardest;
  for (const RatedBoard& rated : find_hardest(census, job).boards) {
    hardest.insert(to_string(rated.board));
    CHECK((rated.distance == 31 && paths.of(rated.board) == 40));
  }
  CHECK(hardest == std::set<std::string>{"647850321", "867254301"});
  CHECK_THROWS_AS(census.numbering().board(181'440), InputError);
  CHECK(paths.overall.total == 500'880);
  CHECK(paths.overall.most == 64);
  CHECK(paths.of(Board({3, 3}, {2, 1, 3, 4, 5, 6, 7, 8, 0})) == 0);
}

TEST_CASE("an analysis past its limit is refused before any work", "[analysis]") {
  const std::atomic<bool> stop = true;
  Job job({.stop = &stop});
  const Board goal = standard_goal({4, 4});
  const Numbering numbering(goal, Rules::single);
  const auto refusal = [](const std::function<void()>& work) { return error_of<InputError>(work); };
  CHECK(
      has(refusal([&] { Census(goal, Rules::single, shipped(), job); }), "the limit is 12 cells"));
  CHECK(has(refusal([&] { export_boards(numbering, {}, job); }), "the limit is 12 cells"));
  CHECK(has(refusal([&] { values_of(numbering, {}, job); }), "the limit is 12 cells"));
  CHECK(has(refusal([&] { audit(goal, Rules::single, shipped(), Heuristic::manhattan, job); }),
            "an audit visits every state"));
  CHECK(has(refusal([&] { js_module(goal, Rules::single, shipped(), job); }),
            "the limit is 9 cells"));
}

TEST_CASE("arrays replace only those of an earlier export", "[analysis]") {
  Job job({1});
  const Scratch folder;
  const Census census(standard_goal({2, 2}), Rules::single, shipped(), job);
  for (const std::string name : {"states.npy", "conventions.json"}) {
    write_file(folder / name, "mine");
    CHECK(has(error_of<InputError>([&] { export_npy(census, folder.path(), job); }), name));
    CHECK((folder.names() == std::vector{name} && read_file(folder / name) == "mine"));
    fs::remove(folder / name);
  }
  const Paths first = export_npy(census, folder.path(), job);
  CHECK(export_npy(census, folder.path(), job) == first);
  CHECK(!has(read_file(folder / "conventions.json"), "--"));
}

}  // namespace tilebase::test
