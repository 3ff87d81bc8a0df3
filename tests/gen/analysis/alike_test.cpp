// The analyses of goals that are sets of boards, against the plain search.
#include <map>
#include <set>

#include "gen/analysis/hardest.hpp"
#include "gen/analysis/sample.hpp"
#include "gen/export/export.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tilebase/gen/audit.hpp"

namespace tilebase::test {
namespace {

// As the plain search writes it.
std::string plain_text(const Board& board, const std::string& goal) {
  std::string text;
  for (const Tile tile : board.tiles()) {
    const char digit = static_cast<char>('0' + tile);
    text += tile == wall_tile                                                    ? '='
            : tile == blank_tile || (tile != any_tile && has(goal, {&digit, 1})) ? digit
                                                                                 : '?';
  }
  return text;
}

// Between them: a free blank, one ? left beside it, several classes, no named tile, the ring of
// 2x2, more multi-tile moves than a byte has bits, and walls.
template <class Check>
void for_alike_goals(const Check& check) {
  const std::vector<std::pair<Shape, std::string>> goals{
      {{2, 2}, "1???"},      {{2, 2}, "1120"},
      {{2, 2}, "12??"},      {{2, 3}, "??????"},
      {{2, 3}, "123???"},    {{3, 2}, "12?34?"},
      {{2, 3}, "112203"},    {{3, 2}, "?1?01?"},
      {{2, 4}, "11?22?3?"},  {{2, 10}, "1??????????????????2"},
      {{3, 3}, "1234=5670"}, {{3, 4}, "1=23==456=70"},
      {{3, 3}, "1=2??3?=?"}};
  Job job({2});
  for (const auto& [shape, goal] : goals) {
    for (const Rules rules : all_rules) {
      CAPTURE(goal, name_of(rules));
      check(goal, Census(alike_board(goal, shape), rules, shipped(), job),
            searched_plainly(goal, shape, rules), job);
    }
  }
}

}  // namespace

TEST_CASE("a census of a set of boards has each state once, with its moves", "[analysis]") {
  for_alike_goals([](const std::string& goal, const Census& census, const plain::GoalSearch& plain,
                     Job& job) {
    const Numbering& numbering = census.numbering();
    const QuestionColumns question(numbering.goal(), numbering.rules());
    std::string expected = "board,distance,optimal_moves" + question.names + "\n";
    std::vector<Distribution> by_blank(goal.size());
    std::set<std::string> seen;
    for (Rank rank = 0; rank < numbering.states(); ++rank) {
      const Board board = numbering.board(rank);
      const int distance = plain.distance(plain_text(board, goal));
      if (distance < 0 || numbering.rank(board) != rank) FAIL(to_string(board));
      std::string moves;
      for (const Move move : legal_moves(board, board.blank(), numbering.rules())) {
        if (plain.distance(plain_text(board.after(move), goal)) >= distance) continue;
        moves += (moves.empty() ? "" : " ") + name_of(move);
      }
      expected += to_csv_cell(board) + "," + std::to_string(distance) + "," + moves +
                  question.values + "\n";
      seen.insert(plain_text(board, goal));
      std::vector<std::uint64_t>& counts = by_blank[board.blank()].counts;
      counts.resize(std::max<std::size_t>(counts.size(), distance + 1));
      ++counts[distance];
    }
    std::string csv;
    export_csv(
        census, [&](std::string_view text) { csv += text; }, job);
    CHECK((csv == expected));
    CHECK(seen.size() == plain.distances.size());
    CHECK(count_states(numbering.goal(), numbering.rules()) == static_cast<double>(seen.size()));
    CHECK(census.distribution().counts == plain.counts);
    CHECK(distribution_of(numbering.goal(), numbering.rules(), shipped()).counts == plain.counts);
    CHECK(std::ranges::equal(split_by_blank(census, job), by_blank, {}, &Distribution::counts,
                             &Distribution::counts));
    CHECK(find_hardest(census, job).boards.size() == plain.counts.back());
    const Audit exact = audit(
        census, [&](const Board& board) { return plain.distance(plain_text(board, goal)); }, job);
    CHECK((exact.overall.exact == seen.size() && exact.consistent()));
    const Audit manhattan = audit(census, Heuristic::manhattan, job);
    CHECK((manhattan.admissible() && manhattan.consistent()));
  });
}

TEST_CASE("a parent set has room for the 32 multi-tile moves of 2x32", "[analysis]") {
  const std::string goal = "1" + std::string(62, '?') + "0";
  const plain::GoalSearch plain = searched_plainly(goal, {2, 32}, Rules::multi);
  Job job({1});
  const Census census(alike_board(goal, {2, 32}), Rules::multi, shipped(), job);
  const std::vector<Move> moves = all_moves({2, 32}, Rules::multi);
  const auto bits = census.numbering().parent_bits();
  std::uint64_t wrong = 0;
  std::uint64_t all_parents = 0;
  census.scan("test", Census::Fields::with_parents, job, [&](const Run& run) {
    for (std::size_t at = 0; at < run.size; ++at) {
      const Board board = census.numbering().board(run.first + at);
      for (std::size_t move = 0; move < moves.size(); ++move) {
        const bool is_nearer =
            board.allows(moves[move], Rules::multi) &&
            plain.distance(plain_text(board.after(moves[move]), goal)) < run.distances[at];
        wrong += is_nearer != ((run.parents[at] & bits[board.blank()][move]) != 0) ? 1 : 0;
      }
      all_parents |= run.parents[at];
    }
  });
  CHECK(wrong == 0);
  CHECK(all_parents >> 31 == 1);
}

TEST_CASE("a goal that is deeper than a byte has its counts, and otherwise the limit",
          "[analysis]") {
  const Board goal = alike_board("12" + std::string(61, '?') + "0", {2, 32});
  Job job({1});
  const Distribution depths = distribution_of(goal, Rules::single, shipped());
  CHECK((depths.states() == 64 * 63 * 62 && depths.max_depth() > 255));
  CHECK(has(error_of<InputError>([&] { Census(goal, Rules::single, shipped(), job); }),
            "the limit is 255 moves"));
}

TEST_CASE("more optimal paths than can be counted leave the hardest boards", "[analysis]") {
  Job job({1});
  const Board goal = alike_board("1" + std::string(62, '?') + "0", {2, 32});
  const Hardest hardest = find_hardest(Census(goal, Rules::diagonal, shipped(), job), job);
  CHECK((!hardest.boards.empty() && !hardest.paths && has(hardest.why_no_paths, "2^64")));
}

TEST_CASE("both ways to sample a set of boards find every state at a depth", "[analysis]") {
  const Tablebase tablebase({.folder = ""});
  for_alike_goals([&](const std::string& goal, const Census& census, const plain::GoalSearch& plain,
                      Job& job) {
    const int most = std::min(4, census.distribution().max_depth());
    const std::function<int(const std::string&)> paths = [&](const std::string& board) {
      int sum = plain.distance(board) == 0 ? 1 : 0;
      for (const std::string& next : plain.neighbours(board))
        sum += plain.distance(next) < plain.distance(board) ? paths(next) : 0;
      return sum;
    };
    for (const bool one_path : {false, true}) {
      std::map<std::string, int> expected;
      for (const auto& [board, distance] : plain.distances) {
        if (distance <= most && (!one_path || paths(board) == 1)) expected[board] = distance;
      }
      const SampleOptions all{.max_depth = most, .count = expected.size(), .one_path = one_path};
      const Numbering& of = census.numbering();
      for (const auto& boards : {sample(census, all, job),
                                 sample_by_drawing(of.goal(), of.rules(), tablebase, all, job)}) {
        std::map<std::string, int> found;
        for (const RatedBoard& rated : boards)
          found[plain_text(rated.board, goal)] = rated.distance;
        CHECK(found == expected);
      }
    }
  });
}

TEST_CASE("a filled sample is the same states, as boards that can be solved", "[analysis]") {
  Job job({1});
  const Board goal = goal_board(NamedGoal::row, {3, 3});
  const Census census(goal, Rules::single, shipped(), job);
  const std::vector<RatedBoard> bare = sample(census, {.count = 50}, job);
  const std::vector<RatedBoard> filled = sample(census, {.count = 50, .fill = true}, job);
  for (std::size_t at = 0; at < 50; ++at) {
    CHECK((as_seen_by(goal, filled.at(at).board) == bare.at(at).board));
    CHECK(can_reach(filled[at].board, goal_board(NamedGoal::standard, {3, 3}), Rules::single));
  }
}

}  // namespace tilebase::test
