#include "gen/verify/graph.hpp"

#include "lookup/notation/board_writer.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/table/pattern_table.hpp"

namespace tilebase {
namespace {

std::uint64_t order_in(ClassState state) { return state.order; }
std::uint64_t order_in(PatternState state) { return state.tiles.order(); }
std::uint64_t order_in(PackedBoard board) {
  const std::uint64_t before_blank = (std::uint64_t{1} << 4 * board.blank) - 1;
  return (board.cells & before_blank) | (board.cells >> 4 & ~before_blank);
}

// What follows from a ranking, and from the way that `Derived` lists a state's neighbours.
template <class Derived, class Ranks>
class RankedGraph : public StateGraph {
 public:
  explicit RankedGraph(Ranks ranking) : ranking_(std::move(ranking)) {}

  int tiles() const override { return ranking_.tiles(); }

  std::uint64_t expand(Rank rank, std::vector<Node>& neighbours) const override {
    const auto state = ranking_.unrank(rank);
    neighbours.clear();
    derived().for_neighbours(state, [&](auto next) {
      neighbours.push_back({ranking_.rank(next), order_in(next)});
    });
    return order_in(state);
  }

  Rank neighbour(Rank rank, int move) const override {
    derived().for_neighbours(ranking_.unrank(rank), [&](auto next) {
      if (move-- == 0) rank = ranking_.rank(next);
    });
    return rank;
  }

 protected:
  Ranks ranking_;

 private:
  const Derived& derived() const { return static_cast<const Derived&>(*this); }
};

template <class Ranks>
class WholeGraph final : public RankedGraph<WholeGraph<Ranks>, Ranks> {
 public:
  WholeGraph(const Table& table, const Ranks& ranking)
      : WholeGraph::RankedGraph(ranking),
        header_(table.header()),
        descent_({std::shared_ptr<void>(), &table}, header_.puzzle.goal()) {
    for (int cell = 0; cell < header_.puzzle.shape.cells(); ++cell) {
      moves_.push_back(legal_moves(header_.puzzle.goal(), cell, header_.puzzle.rules));
    }
  }

  void for_neighbours(typename Ranks::State state, const auto& visit) const {
    for (const Move move : moves_[state.blank]) {
      visit(state.slid(cell_step(header_.puzzle.shape, move.direction), move.length));
    }
  }

  std::vector<Rank> goals() const override {
    std::vector<Rank> ranks;
    for (const auto state : ranking_.goal_states()) ranks.push_back(ranking_.rank(state));
    return ranks;
  }
  std::uint64_t goal_count() const override {
    return solved_boards(header_.puzzle.goal()).size() * header_.copies;
  }
  bool is_goal(Rank rank) const override { return ranking_.is_goal(ranking_.unrank(rank)); }
  int claimed_distance(Rank rank) const override { return descent_.distance(board(rank)).value(); }
  std::string name(Rank rank) const override { return to_string(board(rank)); }

 private:
  using WholeGraph::RankedGraph::ranking_;

  Board board(Rank rank) const { return ranking_.board_of(ranking_.unrank(rank)); }

  const Header& header_;
  Descent descent_;
  std::vector<std::vector<Move>> moves_;
};

class PatternGraph final : public RankedGraph<PatternGraph, PatternRanking> {
 public:
  explicit PatternGraph(const Table& table)
      : RankedGraph({table.header().puzzle.shape, count_of(table.header().pattern)}),
        table_(table),
        goal_(ranking_.rank(pattern_goal(table.header().puzzle, table.header().pattern))) {
    require_ranked_by(table.file(), ranking_);
  }

  void for_neighbours(PatternState state, const auto& visit) const {
    ranking_.for_neighbours(state, visit);
  }

  std::vector<Rank> goals() const override { return {goal_}; }
  std::uint64_t goal_count() const override { return 1; }
  bool is_goal(Rank rank) const override { return rank == goal_; }
  int claimed_distance(Rank rank) const override {
    return pattern_distance(table_.file(), ranking_, ranking_.unrank(rank),
                            [&](Rank at) { return table_.code(at); });
  }
  std::string name(Rank /*rank*/) const override { return "a state"; }

 private:
  const Table& table_;
  Rank goal_;
};

}  // namespace

std::unique_ptr<const StateGraph> graph_of(const Table& table) {
  if (table.header().pattern != 0) return std::make_unique<PatternGraph>(table);
  return with_ranking(table.header().puzzle, [&]<class Ranks>(const Ranks& ranking) {
    return std::unique_ptr<const StateGraph>(std::make_unique<WholeGraph<Ranks>>(table, ranking));
  });
}

}  // namespace tilebase
