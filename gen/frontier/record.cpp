#include "gen/frontier/record.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "gen/analysis/random.hpp"
#include "lookup/puzzle/symmetry.hpp"

namespace tilebase::frontier {
namespace {

std::vector<Tile> renumbered(const Board& goal) {
  std::map<Tile, Tile> numbers{{blank_tile, blank_tile}};
  std::vector<Tile> tiles(goal.shape().cells());
  for (int cell = 0; cell < goal.shape().cells(); ++cell)
    tiles[cell] = numbers.emplace(goal.written(cell), numbers.size()).first->second;
  return tiles;
}

// The blank must keep its name, or if it is free, the tiles whose places it may take.
std::optional<Mirror> mirror_of(Symmetry symmetry, const Scheme& scheme, const Board& goal) {
  const Shape shape = scheme.shape;
  if (symmetry(shape) != shape) return std::nullopt;
  const std::vector<Tile>& solved = scheme.solved;
  const std::size_t cells = solved.size();
  Mirror mirror{{}, std::vector<int>(cells), std::vector<Tile>(cells + 1), {}, {}};
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int image = mirror.cell.emplace_back(symmetry(shape, cell));
    if (is_wall(goal[cell]) != is_wall(goal[image])) return std::nullopt;
    mirror.source[image] = cell;
    mirror.tile[solved[cell]] = solved[image];
    mirror.cell_key.push_back(Random(1)[image]);
  }
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (mirror.tile[solved[cell]] != solved[mirror.cell[cell]]) return std::nullopt;
  }
  const Tile vacated = solved[scheme.starts.front()];
  if (mirror.tile[vacated] != vacated) return std::nullopt;
  for (const Tile tile : mirror.tile) mirror.tile_key.push_back(Random(2)[tile]);
  mirror.tile_key[blank_tile] = 0;
  return mirror;
}

constexpr unsigned bit_of(Direction direction) { return 1U << static_cast<int>(direction); }

int step_of(std::uint64_t steps, std::size_t way) {
  return static_cast<std::int8_t>(steps >> 8 * way);
}

// What it adds to an image's hash that the tile slides.
std::uint64_t change(const Mirror& mirror, Tile tile, int from, int to) {
  return mirror.tile_key[tile] * (mirror.cell_key[to] - mirror.cell_key[from]);
}

// Makes one hash of those of a board's images, in whatever order they come.
class LeastHash {
 public:
  void add(std::uint64_t hash) {
    second_ = std::min(second_, std::max(least_, hash));
    least_ = std::min(least_, hash);
  }

  std::uint64_t mixed() const { return Random(least_)[0] << 1 | (second_ == least_ ? 1 : 0); }

 private:
  std::uint64_t least_ = UINT64_MAX;
  std::uint64_t second_ = UINT64_MAX;
};

// The next 56 or more.
std::uint64_t bits_from(Record record, std::size_t bit) {
  return load_little<std::uint64_t>(record + bit / 8) >> bit % 8;
}

constexpr std::size_t low_bits(std::uint64_t word, std::size_t count) {
  return word & ((1U << count) - 1);
}

}  // namespace

Scheme::Scheme(const Board& goal, Rules goal_rules, bool uses_symmetry)
    : shape(goal.shape()),
      rules(goal_rules),
      solved(renumbered(goal)),
      reach(solved.size()),
      ways(solved.size()) {
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (solved[cell] == solved[goal.blank()]) starts.push_back(cell);
    for (const Move move : legal_moves(goal, cell, rules)) {
      reach[cell][static_cast<int>(move.direction)] = move.length;
      ways[cell] |= bit_of(move.direction);
    }
  }
  for (const Direction direction : default_order) {
    const auto step = static_cast<std::uint8_t>(cell_step(shape, direction));
    steps |= std::uint64_t{step} << 8 * static_cast<int>(direction);
    for (const Direction next : default_order) {
      if (is_wasted({direction}, {next}, rules))
        wasted[static_cast<int>(direction)] |= bit_of(next);
    }
  }
  for (int bits = 0; bits < (uses_symmetry ? 8 : 1); ++bits) {
    const Symmetry symmetry{(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
    if (auto mirror = mirror_of(symmetry, *this, goal)) mirrors.push_back(std::move(*mirror));
  }
  start_bits = std::bit_width(starts.size() - 1);
  direction_bits = rules == Rules::diagonal ? 3 : 2;
  const unsigned longest = rules == Rules::multi ? shape.tall().rows - 1 : 1;
  move_bits = direction_bits + std::bit_width(longest - 1);
}

// Most of a search's time is spent here. The loop loads nothing but the tiles, since a processor
// may hold each load back until it knows where the stores before it go.
template <bool IsUsual>
void Replay::play_by(Record record, int depth) {
  Tile* const board = board_.data();
  std::copy(&scheme_.solved[first_cell_], &scheme_.solved[last_cell_] + 1, board + first_cell_);
  const auto longest = static_cast<std::size_t>(depth)
                       << (scheme_.move_bits - scheme_.direction_bits);
  if (trail_.size() <= longest) trail_.resize(longest + 1);

  const std::uint64_t steps = scheme_.steps;
  const std::size_t direction_bits = IsUsual ? 2 : scheme_.direction_bits;
  const std::size_t move_bits = IsUsual ? 2 : scheme_.move_bits;
  const std::size_t end = scheme_.bit_after(depth);
  Visited* visited = trail_.data();
  int blank = scheme_.starts[low_bits(bits_from(record, 32), scheme_.start_bits)];
  int first = blank;
  int last = blank;
  std::size_t move = 0;
  for (std::size_t bit = scheme_.bit_after(0); bit < end;) {
    std::uint64_t word = bits_from(record, bit);
    for (const std::size_t stop = std::min(end, bit + 57 - move_bits); bit < stop;
         bit += move_bits) {
      move = low_bits(word, move_bits);
      word >>= move_bits;
      const int step = step_of(steps, low_bits(move, direction_bits));
      std::size_t more = move >> direction_bits;
      do {
        const Tile tile = board[blank + step];
        board[blank] = tile;
        *visited++ = {blank, tile};
        blank += step;
      } while (more-- > 0);
      first = std::min(first, blank);
      last = std::max(last, blank);
    }
  }
  board[blank] = blank_tile;
  visited->cell = blank;
  slid_ = visited - trail_.data();
  wasted_ = depth == 0 ? 0 : scheme_.wasted[low_bits(move, direction_bits)];
  first_cell_ = first;
  last_cell_ = last;
}

void Replay::play(Record record, int depth) {
  // With its widths known, the loop for the usual rules is half as long.
  scheme_.move_bits == 2 ? play_by<true>(record, depth) : play_by<false>(record, depth);
}

// Each is counted from the hash of the goal as it is written, which all the mirrors share.
inline Replay::Hashes Replay::image_hashes() const {
  Hashes hashes{};
  const int start = trail_.front().cell;
  for (std::size_t at = 0; at < scheme_.mirrors.size(); ++at) {
    const Mirror& mirror = scheme_.mirrors[at];
    std::uint64_t sum = 0 - mirror.tile_key[scheme_.solved[start]] * mirror.cell_key[start];
    std::uint64_t to = mirror.cell_key[start];
    for (std::size_t slid = 0; slid < slid_; ++slid) {
      const std::uint64_t from = mirror.cell_key[trail_[slid + 1].cell];
      sum += mirror.tile_key[trail_[slid].tile] * (to - from);
      to = from;
    }
    hashes[at] = sum;
  }
  return hashes;
}

std::uint64_t Replay::hash() const {
  LeastHash least;
  const Hashes hashes = image_hashes();
  for (std::size_t at = 0; at < scheme_.mirrors.size(); ++at) least.add(hashes[at]);
  return least.mixed();
}

void Replay::add_children(Record record, std::vector<Child>& children) const {
  const std::span<const Mirror> mirrors = scheme_.mirrors;
  const Hashes own = image_hashes();
  Hashes hashes{};
  const int blank = trail_[slid_].cell;
  for (unsigned ways = scheme_.ways[blank] & ~wasted_; ways != 0; ways &= ways - 1) {
    const std::size_t way = std::countr_zero(ways);
    const int step = step_of(scheme_.steps, way);
    const Hashes* before = &own;
    for (int slid = 0, to = blank; slid < scheme_.reach[blank][way]; ++slid, to += step) {
      const Tile tile = board_[to + step];
      LeastHash least;
      for (std::size_t at = 0; at < mirrors.size(); ++at)
        least.add(hashes[at] = (*before)[at] + change(mirrors[at], tile, to + step, to));
      before = &hashes;
      children.push_back({record, least.mixed(), way | slid << scheme_.direction_bits});
    }
  }
}

bool Replay::has_image(const Mirror& mirror, const Replay& other) const {
  const auto agrees = [&](int cell) {
    return mirror.tile[board_[cell]] == other.board_[mirror.cell[cell]];
  };
  for (std::size_t at = slid_ + 1; at-- > 0;) {
    if (!agrees(trail_[at].cell)) return false;
  }
  for (std::size_t at = 0; at <= other.slid_; ++at) {
    if (!agrees(mirror.source[other.trail_[at].cell])) return false;
  }
  return true;
}

bool Replay::is_like(const Replay& other) const {
  return std::ranges::any_of(scheme_.mirrors,
                             [&](const Mirror& mirror) { return has_image(mirror, other); });
}

std::size_t Replay::images() const {
  const std::vector<Mirror>& mirrors = scheme_.mirrors;
  const auto keeps = [&](const Mirror& mirror) { return has_image(mirror, *this); };
  return mirrors.size() / (1 + std::count_if(mirrors.begin() + 1, mirrors.end(), keeps));
}

}  // namespace tilebase::frontier
