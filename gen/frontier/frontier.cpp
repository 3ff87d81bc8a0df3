#include "tilebase/gen/frontier.hpp"

#include <set>
#include <vector>

namespace tilebase {

Distribution count_to_depth(const Board& goal, Rules rules, const FrontierOptions& options) {
  if (options.max_depth < 0) throw InputError("the depth must be 0 or more");
  const Job job(options.job);
  std::set<std::vector<Tile>> seen;
  std::vector<Board> frontier;
  const auto visit = [&](const Board& board) {
    if (seen.emplace(board.tiles().begin(), board.tiles().end()).second) frontier.push_back(board);
  };
  for (const Board& board : solved_boards(goal)) visit(board);
  Distribution depths;
  while (!frontier.empty() && depths.max_depth() < options.max_depth) {
    depths.counts.push_back(frontier.size());
    for (const Board& board : std::exchange(frontier, {})) {
      job.poll();
      for (const Move move : legal_moves(goal.shape(), board.blank(), rules))
        visit(board.after(move));
    }
  }
  depths.is_cut = !frontier.empty();
  return depths;
}

}  // namespace tilebase
