#include "lookup/puzzle/class_rank.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <string>
#include <utility>

namespace tilebase {
namespace {

constexpr double most_ranks = 1e15;  // a double counts them exactly, and their bits fit in a Rank

constexpr std::uint64_t cell_bit(int cell) { return std::uint64_t{1} << cell; }

struct Lehmer {
  Rank index = 0;  // in the plane
  bool odd = false;
};

Lehmer lehmer_of(std::uint64_t order, int tiles) {
  Lehmer code;
  std::uint64_t smaller = 0xfedcba9876543210;  // in nibble t, the tiles below t that are to come
  for (int after = tiles - 1; after > 0; --after, order >>= 4) {
    const std::uint64_t digit = smaller >> 4 * (order & 15) & 15;
    smaller -= 0x1111111111111110U << 4 * (order & 15);
    code = {code.index + digit * digit_worth[after], code.odd != (digit % 2 == 1)};
  }
  return code;
}

}  // namespace

Extent::Extent(const Puzzle& puzzle) : cells(puzzle.shape.cells()), ordered(cells - 1) {
  const Board goal = puzzle.goal();
  const std::optional<MainRoom> main =
      goal.has_walls() ? std::optional(MainRoom(puzzle)) : std::nullopt;
  if (main) ordered = static_cast<int>(main->tiles.size());
  std::map<Tile, int> sizes;
  int largest_size = 1;
  for (const Tile tile : main ? std::span(main->tiles) : goal.tiles()) ++sizes[tile];
  for (const auto& [tile, size] : sizes) {
    if (size < largest_size + (tile == any_tile && size > 1 ? 0 : 1)) continue;
    largest_class = tile;
    largest_size = size;
  }
  if (largest_class != blank_tile) ordered -= largest_size;
  for (const auto& [tile, size] : sizes) {
    for (int factor = 2; factor <= size && tile != largest_class; ++factor) copies *= factor;
  }
  if (main) {
    parities = largest_class == blank_tile || ordered < 2 ? 1 : 2;
    states = static_cast<double>(std::min<long double>(main->states, HUGE_VAL));
    layouts = entries = states * copies;
    for (int factor = 3; factor <= ordered; ++factor) layouts /= factor;
    frames = layouts / parities;
    for (int tile = 0; tile < ordered; ++tile)
      frames = frames * (tile + 1) / (static_cast<double>(main->tiles.size()) - tile);
    return;
  }
  bool is_halved = !goal.has_alike_tiles() && puzzle.rules != Rules::diagonal;
  if (is_halved) {  // there are one or two solved boards, and two may be of either parity
    const std::vector<Board> solved = solved_boards(goal);
    is_halved = can_reach(solved.front(), solved.back(), puzzle.rules);
  }
  parities = is_halved || ordered < 2 ? 1 : 2;
  for (int tile = 0; tile <= ordered; ++tile) entries *= cells - tile;
  layouts = parities * cells;
  for (int tile = 1; tile < cells - ordered; ++tile) layouts = layouts * (cells - tile) / tile;
  if (is_halved) entries /= 2;
  states = std::isinf(entries) ? entries : entries / copies;
}

bool Extent::is_ranked() const {
  return cells <= max_class_cells && ordered <= max_ordered_tiles && entries <= most_ranks &&
         frames <= max_frames;
}

ClassRanking::ClassRanking(const Puzzle& puzzle)
    : puzzle_(puzzle), extent_(puzzle), open_(extent_.cells - extent_.ordered) {
  if (!extent_.is_ranked()) {
    throw InputError(
        {"this goal on " + to_string(puzzle.shape.wide()) +
             " is too large to number: the limits are " + std::to_string(max_class_cells) +
             " cells, and 10^15 states" +
             (extent_.frames > max_frames ? ", with a million outside the largest room" : ""),
         "choose a smaller board, or name fewer tiles",
         {},
         Code::past_limit});
  }
  plane_ = plane_size(tiles());
  choose_.assign(extent_.cells + 1, {1});
  for (int cells = 1; cells <= extent_.cells; ++cells) {
    for (int some = 1; some <= cells; ++some) {
      choose_[cells][some] = choose_[cells - 1][some - 1] + choose_[cells - 1][some];
    }
  }
  const Board goal = puzzle.goal();
  std::uint64_t room = ~cell_bit(goal.blank());
  if (goal.has_walls()) {
    frames_ = std::make_shared<const Frames>(puzzle, MainRoom(puzzle));
    room = frames_->room_of(frames_->frame_of(solved_with_blank_in(goal, goal.blank())));
  }
  for (int cell = 0; cell < extent_.cells; ++cell) {
    goal_.push_back(goal.written(cell));
    if ((room >> cell & 1) != 0 && goal[cell] != extent_.largest_class)
      class_of_.push_back(goal[cell]);
  }
  const std::vector<Tile> listed = class_of_;
  std::ranges::sort(class_of_);
  std::uint64_t order = 0;
  for (int place = 0; place < tiles(); ++place) {
    const auto tile = std::ranges::find(class_of_, listed[place]) - class_of_.begin();
    order |= static_cast<std::uint64_t>(tile) << 4 * place;
  }
  goal_parity_ = lehmer_of(order, tiles()).odd ? 1 : 0;
}

ClassState ClassRanking::state_of(const Board& board, const Reduction& reduction) const {
  std::array<Tile, max_class_cells> stored{};
  for (int cell = 0; cell < extent_.cells; ++cell) {
    stored[cell] = reduction.stored_tile(board[reduction.own_cell(cell)]);
  }
  State state{0, 0, reduction.stored_cell(board.blank())};
  std::uint64_t room = ~cell_bit(state.blank);
  if (frames_) {
    state.frame = &frames_->frame_of(reduction.to_stored(board));
    room = frames_->room_of(*state.frame);
  }
  unsigned used = 0;
  for (int cell = 0, place = 0; cell < extent_.cells; ++cell) {
    if ((room >> cell & 1) == 0 || stored[cell] == extent_.largest_class) continue;
    std::uint64_t tile = 0;
    while (class_of_.at(tile) != stored[cell] || (used >> tile & 1) != 0) ++tile;
    used |= 1U << tile;
    state.taken |= cell_bit(cell);
    state.order |= tile << 4 * place++;
  }
  return state;
}

Board ClassRanking::board_of(State state) const {
  std::vector<Tile> cells = frames_ ? frames_->tiles_of(*state.frame, extent_.largest_class)
                                    : std::vector<Tile>(extent_.cells, extent_.largest_class);
  cells[state.blank] = blank_tile;
  for (int place = 0; state.taken != 0; state.taken &= state.taken - 1) {
    cells[std::countr_zero(state.taken)] = class_at(state, place++);
  }
  return Board::with_alike(puzzle_.shape, std::move(cells));
}

bool ClassRanking::reaches_goal(State state) const {
  return parities() == 2 || lehmer_of(state.order, tiles()).odd == is_odd_placement(state);
}

bool ClassRanking::is_goal(State state) const {
  for (int place = 0; state.taken != 0; state.taken &= state.taken - 1) {
    if (goal_[std::countr_zero(state.taken)] != class_at(state, place++)) return false;
  }
  return frames_ ? state.frame->is_solved : goal_[state.blank] == goal_[puzzle_.goal_blank];
}

std::vector<ClassState> ClassRanking::goal_states() const {
  const Reduction same(puzzle_.goal(), puzzle_.rules);
  std::vector<State> states;
  for (const Board& solved : solved_boards(puzzle_.goal()))
    states.push_back(state_of(solved, same));
  // Each tile in turn changes places with each earlier one of its class, or with none.
  for (std::uint64_t tile = 1; tile < class_of_.size(); ++tile) {
    const std::size_t before = states.size();
    for (std::uint64_t other = tile; other-- > 0 && class_of_[other] == class_of_[tile];) {
      for (std::size_t at = 0; at < before; ++at) {
        State state = states[at];
        for (int shift = 0; shift < 4 * tiles(); shift += 4) {
          const std::uint64_t found = state.order >> shift & 15;
          if (found == tile || found == other) state.order ^= (tile ^ other) << shift;
        }
        states.push_back(state);
      }
    }
  }
  return states;
}

bool ClassRanking::has_odd_distance(State state) const {
  const Shape shape = puzzle_.shape;
  return (shape.row_of(state.blank) + shape.col_of(state.blank) + shape.row_of(puzzle_.goal_blank) +
          shape.col_of(puzzle_.goal_blank)) %
             2 ==
         1;
}

// Sets are numbered as they are ordered as binary numbers, so those of the open cells count down as
// those of the taken ones count up.
std::uint64_t ClassRanking::placement_of(State state) const {
  if (frames_) {
    const std::uint64_t room = frames_->room_of(*state.frame);
    std::uint64_t set = 0;
    for (int tile = 1; state.taken != 0; state.taken &= state.taken - 1)
      set += choose_[count_bits(room & (cell_bit(std::countr_zero(state.taken)) - 1))][tile++];
    return set * frames_->size() + frames_->index_of(*state.frame);
  }
  const int place = state.open_place();
  std::uint64_t set = choose_[extent_.cells][open_] - 1;
  for (int tile = 1; state.taken != 0; state.taken &= state.taken - 1) {
    set -= choose_[std::countr_zero(state.taken)][tile++];
  }
  return set * open_ + place;
}

bool ClassRanking::is_odd_placement(State state) const {
  if (frames_) return state.frame->is_odd;
  const Shape shape = puzzle_.shape;
  const int rows = shape.row_of(state.blank) + shape.row_of(puzzle_.goal_blank);
  return tiles() >= 2 && (goal_parity_ + rows * (shape.cols - 1)) % 2 == 1;
}

std::uint64_t ClassRanking::numbered_set(std::uint64_t number, int cells) const {
  std::uint64_t set = 0;
  for (int cell = cells - 1, tile = tiles(); tile > 0; --cell) {
    if (choose_[cell][tile] > number) continue;
    number -= choose_[cell][tile--];
    set |= cell_bit(cell);
  }
  return set;
}

ClassState ClassRanking::placed(std::uint64_t placement) const {
  State state;
  if (frames_) {
    state.frame = &(*frames_)[placement % frames_->size()];
    state.blank = state.frame->blank;
    std::uint64_t room = frames_->room_of(*state.frame);
    for (std::uint64_t set = numbered_set(placement / frames_->size(), count_bits(room)); set != 0;
         set >>= 1, room &= room - 1) {
      if (set % 2 == 1) state.taken |= cell_bit(std::countr_zero(room));
    }
    return state;
  }
  state.taken = numbered_set(choose_[extent_.cells][open_] - 1 - placement / open_, extent_.cells);
  std::uint64_t open = ~state.taken;
  for (std::uint64_t place = placement % open_; place > 0; --place) open &= open - 1;
  state.blank = std::countr_zero(open);
  return state;
}

Rank ClassRanking::rank(State state) const {
  const Lehmer code = lehmer_of(state.order, tiles());
  return (placement_of(state) * parities() + (parities() == 2 && code.odd ? 1 : 0)) * plane_ +
         code.index;
}

ClassState ClassRanking::unrank(Rank rank) const {
  assert(rank < entries());
  const std::uint64_t layout = rank / plane_;
  State state = placed(layout >> (parities() - 1));
  const bool odd = parities() == 2 ? layout % 2 == 1 : is_odd_placement(state);
  state.order = unrank_order(rank % plane_, odd, tiles());
  return state;
}

// A placement's states go in the dictionary order of their classes. Of the sequences that are left,
// the share that starts with a class is that class's share of the tiles that are left.
Rank ClassRanking::number(State state) const {
  if (copies() == 1) return rank(state);
  Rank sequences = factorial(tiles()) / copies();
  Rank number = placement_of(state) * sequences;
  for (int place = 0; place < tiles(); ++place) {
    Rank smaller = 0;
    Rank alike = 0;
    for (int later = place; later < tiles(); ++later) {
      smaller += class_at(state, later) < class_at(state, place) ? 1 : 0;
      alike += class_at(state, later) == class_at(state, place) ? 1 : 0;
    }
    number += sequences * smaller / (tiles() - place);
    sequences = sequences * alike / (tiles() - place);
  }
  return number;
}

ClassState ClassRanking::numbered(Rank number) const {
  if (copies() == 1) return unrank(number);
  Rank sequences = factorial(tiles()) / copies();
  State state = placed(number / sequences);
  number %= sequences;
  std::vector<Tile> left = class_of_;
  for (int place = 0; place < tiles(); ++place) {
    const Tile chosen = left[number * left.size() / sequences];
    const auto [first, end] = std::equal_range(left.begin(), left.end(), chosen);
    const auto tile =
        std::ranges::upper_bound(class_of_, chosen) - class_of_.begin() - (end - first);
    state.order |= static_cast<std::uint64_t>(tile) << 4 * place;
    number -= sequences * (first - left.begin()) / left.size();
    sequences = sequences * (end - first) / left.size();
    left.erase(first);
  }
  return state;
}

}  // namespace tilebase
