#include "lookup/puzzle/frames.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace tilebase {
namespace {

// A picture's bytes, beside the tiles' numbers.
constexpr char in_main_room = '\xfd';
constexpr char wall_in_picture = '\xfe';
constexpr char any_in_picture = '\xff';

char byte_in_picture(Tile tile) {
  return tile == wall_tile  ? wall_in_picture
         : tile == any_tile ? any_in_picture
                            : static_cast<char>(tile);
}

template <class Value>
std::vector<Value> ascending(std::vector<Value> values) {
  std::ranges::sort(values);
  return values;
}

// That its tiles can take, with the blank in any one cell.
long double arrangements_of(const Room& room, const Board& solved) {
  const std::vector<Tile> tiles = tiles_in(room, solved);
  if (room.kind <= Room::Kind::ring) {
    std::vector<Tile> turned = tiles;
    std::rotate(turned.begin(), turned.begin() + 1, turned.end());
    return rotation_to(turned, tiles).value() + 1;
  }
  const std::vector<Tile> sorted = ascending(tiles);
  long double count = 1;
  bool has_alike = false;
  for (std::size_t at = 0, alike = 0; at < sorted.size(); ++at) {
    alike = at > 0 && sorted[at] == sorted[at - 1] ? alike + 1 : 1;
    has_alike |= alike > 1;
    count = count * static_cast<long double>(at + 1) / static_cast<long double>(alike);
  }
  return room.kind == Room::Kind::even && !has_alike ? count / 2 : count;
}

}  // namespace

MainRoom::MainRoom(const Puzzle& puzzle) {
  const Board goal = puzzle.goal();
  const Graph graph(goal, puzzle.rules);
  std::vector<Board> counted;
  for (const Board& solved : solved_boards_apart(goal, graph)) {
    const auto is_apart = [&](const Board& other) {
      return obstacle_between(solved, other, graph).has_value();
    };
    if (!std::ranges::all_of(counted, is_apart)) continue;
    long double product = 1;
    int blanks = 1;
    long double most = 0;
    std::pair<std::vector<int>, std::vector<Tile>> main;
    for (const Room& room : rooms_of(graph, solved.blank())) {
      const long double arrangements = arrangements_of(room, solved);
      product *= arrangements;
      blanks += static_cast<int>(room.cells.size()) - 1;
      if (room.kind < Room::Kind::even || arrangements < most ||
          (arrangements == most && ascending(room.cells) > main.first))
        continue;
      most = arrangements;
      main = {ascending(room.cells), ascending(tiles_in(room, solved))};
    }
    states += product * blanks;
    if (!counted.empty() && main != std::pair(cells, tiles)) main = {};
    std::tie(cells, tiles) = std::move(main);
    counted.push_back(solved);
  }
}

Frames::Frames(const Puzzle& puzzle, const MainRoom& main)
    : graph_(puzzle.goal(), puzzle.rules),
      doors_(graph_.cells()),
      has_parity_(std::ranges::adjacent_find(main.tiles) == main.tiles.end()) {
  const Board goal = puzzle.goal();
  for (const int cell : main.cells) room_ |= std::uint64_t{1} << cell;
  for (int cell = 0; cell < graph_.cells() && room_ != 0; ++cell) {
    const std::vector<int> distances = graph_.distances_to(cell);
    doors_[cell] = std::ranges::min(main.cells, {}, [&](int door) { return distances[door]; });
  }
  for (const Board& solved : solved_boards(goal)) pictures_.push_back(picture_of(solved));
  const std::vector<std::string> solved = pictures_;
  std::unordered_set<std::string> seen(solved.begin(), solved.end());
  for (std::size_t at = 0; at < pictures_.size(); ++at) {
    for (const int cell : graph_.neighbours(static_cast<int>(pictures_[at].find('\0')))) {
      if (std::string next = after(pictures_[at], cell); seen.insert(next).second)
        pictures_.push_back(std::move(next));
    }
  }
  std::ranges::sort(pictures_);
  frames_.resize(pictures_.size());
  for (std::size_t at = 0; at < size(); ++at) {
    Frame& frame = frames_[at];
    frame.blank = static_cast<std::uint8_t>(pictures_[at].find('\0'));
    frame.door = static_cast<std::uint8_t>(doors_[frame.blank]);
    frame.is_odd = pictures_[at].back() != 0;
    for (std::size_t way = 0; const int cell : graph_.neighbours(frame.blank)) {
      frame.neighbours[way] = static_cast<std::uint8_t>(cell);
      frame.offsets[way++] = static_cast<std::int32_t>(find(after(pictures_[at], cell)) - at);
    }
  }
  for (const std::string& picture : solved) frames_[find(picture)].is_solved = true;
}

const Frame& Frames::frame_of(const Board& board) const {
  return frames_.at(find(picture_of(board)));
}

std::vector<Tile> Frames::tiles_of(const Frame& frame, Tile in_room) const {
  std::vector<Tile> tiles;
  for (const char byte : pictures_[index_of(frame)].substr(0, graph_.cells())) {
    tiles.push_back(byte == in_main_room      ? in_room
                    : byte == wall_in_picture ? wall_tile
                    : byte == any_in_picture  ? any_tile
                                              : static_cast<Tile>(byte));
  }
  return tiles;
}

std::string Frames::picture_of(const Board& board) const {
  std::string picture;
  std::vector<Tile> order;
  bool is_odd = false;
  for (int cell = 0; cell < graph_.cells(); ++cell) {
    const bool is_in_room = (room_ >> cell & 1) != 0 && cell != doors_[board.blank()];
    picture += is_in_room ? in_main_room : byte_in_picture(board[cell]);
    if (!is_in_room || !has_parity_) continue;
    for (const Tile earlier : order) is_odd ^= earlier > board[cell];
    order.push_back(board[cell]);
  }
  return picture + static_cast<char>(is_odd ? 1 : 0);
}

std::string Frames::after(std::string picture, int cell) const {
  const auto blank = picture.begin() + static_cast<int>(picture.find('\0'));
  const auto tile = picture.begin() + cell;
  const auto passed = std::count(std::min(blank, tile) + 1, std::max(blank, tile), in_main_room);
  if (has_parity_ && *tile == in_main_room && passed % 2 == 1) picture.back() ^= 1;
  std::iter_swap(blank, tile);
  return picture;
}

std::size_t Frames::find(const std::string& picture) const {
  return std::ranges::lower_bound(pictures_, picture) - pictures_.begin();
}

}  // namespace tilebase
