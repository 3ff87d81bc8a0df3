// Which children count, and which are in a conflict, cannot be predicted. So each loop here does
// one thing to many of them, and writes what it may not need in place of taking a branch.
#include "lookup/solve/beam/layer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "lookup/solve/board_hash.hpp"

namespace tilebase::beam {
namespace {

constexpr std::uint64_t blank_code = code_of_tile(max_side * max_side);
constexpr std::int64_t ties = 1 << 16;  // keys to a score
constexpr std::int64_t solved_key = -1;
constexpr std::int64_t hopeless_key = std::numeric_limits<std::int64_t>::max();

template <class Item>
void make_room(std::vector<Item>& items, std::size_t size) {
  if (items.size() < size) items.resize(size + size / 8);
}

// Puts the places of the first `count` flags that are 1 at the front, and returns their number.
std::size_t list_flagged(std::vector<std::uint32_t>& flags, std::size_t count) {
  std::size_t listed = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const std::uint32_t flag = flags[at];
    flags[listed] = static_cast<std::uint32_t>(at);
    listed += flag;
  }
  return listed;
}

}  // namespace

Layer::Layer(const Disorder& disorder, const Board& start, SearchStats& counts)
    : disorder_(disorder),
      cells_(disorder.cells()),
      counts_(counts),
      boards_(disorder.kinds_of(start)),
      in_focus_(cells_ + 1),
      codes_(cells_ + 1) {
  Node root{.disorder = disorder.measure(boards_.data()),
            .blank = static_cast<std::uint16_t>(start.blank())};
  first_step_.push_back(0);
  for (int cell = 0; cell < cells_; ++cell) {
    root.steps += disorder.steps(boards_[cell], cell);
    cell_codes_.push_back(code_of_cell(cell));
    for (const Move move : legal_moves(start, cell, disorder.rules())) {
      const int step = cell_step(start.shape(), move.direction);
      int wasted = 0;
      for (const Direction next : {move.direction, opposite(move.direction)})
        wasted |= is_wasted(move, {next}, disorder.rules()) ? 1 << static_cast<int>(next) : 0;
      steps_.push_back({static_cast<std::uint16_t>(cell + step * move.length),
                        static_cast<std::uint16_t>(cell + step * (move.length - 1)), move,
                        col_step(move.direction) != 0, static_cast<std::uint8_t>(wasted)});
    }
    first_step_.push_back(static_cast<std::uint32_t>(steps_.size()));
    most_moves_ = std::max(most_moves_, first_step_[cell + 1] - first_step_[cell]);
  }
  nodes_.push_back(root);
}

void Layer::refocus(bool sees_only_focus) {
  for (int kind = 0; kind < cells_; ++kind)
    codes_[kind] = sees_only_focus && in_focus_[kind] == 0 ? 0 : code_of_tile(kind);
  kept_all_ &= !sees_only_focus;
  if (sees_only_focus) ++salt_;  // so that it may go back over its tracks
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    Node node = nodes_[at];
    const Kind* board = board_of(at);
    node.hash = blank_code * cell_codes_[node.blank] + scrambled(salt_);
    node.focus_steps = 0;
    if (sees_only_focus) node.wasted = 0;
    for (int cell = 0; cell < cells_; ++cell) {
      node.hash += codes_[board[cell]] * cell_codes_[cell];
      node.focus_steps += in_focus_[board[cell]] * disorder_.steps(board[cell], cell);
    }
    nodes_[at] = node;
  }
}

bool Layer::advance(int width, Aim aim, int budget, const Deadline& deadline) {
  constexpr std::size_t batch = 128;  // nodes, whose children stay in the nearest cache
  constexpr std::size_t between_looks = 64 * batch;
  const int longest =
      disorder_.rules() == Rules::multi ? disorder_.goal().shape().tall().rows - 1 : 1;
  const int most_steps = std::min(budget, std::numeric_limits<int>::max() / longest) * longest;
  made_ = 0;
  met_bound_ = false;
  for (std::size_t begin = 0; begin < nodes_.size(); begin += batch) {
    if (begin % between_looks == 0 && deadline.has_passed()) return false;
    expand(begin, std::min(nodes_.size(), begin + batch), aim, most_steps);
  }
  counts_.expanded += nodes_.size();
  counts_.generated += made_;

  constexpr std::size_t remembered_depths = 8;
  const std::size_t slots =
      std::bit_ceil(remembered_depths * std::min<std::size_t>(width, made_) + 4096);
  if (seen_.size() < slots) seen_.assign(slots, 0);
  choose(cutoff(width));
  if (chosen_.empty()) return false;
  make_boards();
  trails_.tidy(nodes_);
  return true;
}

void Layer::expand(std::size_t begin, std::size_t end, Aim aim, int most_steps) {
  make_room(children_, made_ + (end - begin) * most_moves_);
  make_room(keys_, children_.size());
  make_room(flags_, (end - begin) * most_moves_);
  Child* const children = &children_[made_];
  std::size_t count = 0;
  for (std::size_t at = begin; at < end; ++at) {
    const Node& node = nodes_[at];
    for (std::uint32_t step = first_step_[node.blank], last = first_step_[node.blank + 1];
         step < last; ++step) {
      children[count].parent = static_cast<std::uint32_t>(at);
      children[count].step = step;
      count += ~node.wasted >> static_cast<int>(steps_[step].move.direction) & 1;
    }
  }

  for (std::size_t at = 0; at < count; ++at) {
    Child& child = children[at];
    const Step step = steps_[child.step];
    const Kind kind = board_of(child.parent)[step.from];
    const Disorder::Change change = disorder_.change(kind, step.from, step.to);
    child.kind = kind;
    child.disorder = change.disorder;
    child.steps = static_cast<std::int16_t>(change.steps);
    flags_[at] = disorder_.crosses_own_run(kind, step.from, step.to, step.axis) ? 1 : 0;
  }
  const std::size_t crossings = list_flagged(flags_, count);
  for (std::size_t at = 0; at < crossings; ++at) {
    Child& child = children[flags_[at]];
    const Step step = steps_[child.step];
    child.disorder +=
        disorder_.change_of_conflicts(board_of(child.parent), step.from, step.to, step.axis);
  }

  std::int64_t* const keys = &keys_[made_];
  std::int64_t score = 0;
  int steps = 0;
  // In the parent. Neighbours in the layer are relatives, and mostly agree.
  int target_cell = cell_of(aim.target, board_of(begin));
  int target_now = 0;
  bool met_bound = false;
  for (std::size_t at = 0; at < count; ++at) {
    const Child child = children[at];
    const Step step = steps_[child.step];
    const Node& parent = nodes_[child.parent];
    if (step.move.length == 1) {
      const Kind* board = board_of(child.parent);
      if (board[target_cell] != aim.target) target_cell = cell_of(aim.target, board);
      score = parent.disorder + std::int64_t{aim.pressure} * parent.focus_steps;
      steps = parent.steps;
      target_now = target_cell;
    }
    score += child.disorder + aim.pressure * in_focus_[child.kind] * child.steps;
    steps += child.steps;
    target_now = step.from == target_cell ? step.to : target_now;
    // Without a tie-break, the order of the layer would favour close relatives.
    const auto tie = static_cast<std::int64_t>((parent.hash ^ cell_codes_[step.from]) >> 48);
    const std::int64_t key =
        (score + aim.pull * disorder_.apart(target_now, step.from)) * ties + tie;
    const std::int64_t is_hopeless = -static_cast<std::int64_t>(steps > most_steps);
    keys[at] = key | (is_hopeless & hopeless_key);
    met_bound |= steps > most_steps;
    if (is_solved(steps, step.from)) keys[at] = solved_key;
  }
  met_bound_ |= met_bound;
  made_ += count;
}

// Of a tile of that kind, and of one that is astray if it can. For nobody, the blank's home.
int Layer::cell_of(Kind kind, const Kind* board) const {
  int found = disorder_.goal().blank();
  for (int cell = 0; cell < cells_ && kind != disorder_.nobody(); ++cell) {
    if (board[cell] != kind) continue;
    found = cell;
    if (disorder_.steps(kind, cell) > 0) break;
  }
  return found;
}

// The key that about `width` children reach, judged from a sample.
std::int64_t Layer::cutoff(int width) {
  if (made_ <= static_cast<std::size_t>(width)) return hopeless_key - 1;
  const std::size_t every = (width / 128) | 1;
  sample_.clear();
  for (std::size_t at = 0; at < made_; at += every) sample_.push_back(keys_[at]);
  const auto last = sample_.begin() + static_cast<std::ptrdiff_t>((width - 1) / every);
  std::nth_element(sample_.begin(), last, sample_.end());
  kept_all_ &= *last == hopeless_key;
  return std::min(*last, hopeless_key - 1);
}

// Makes the nodes of the children within the limit that have not been seen.
void Layer::choose(std::int64_t limit) {
  make_room(chosen_, made_);
  std::size_t count = 0;
  for (std::size_t at = 0; at < made_; ++at) {
    chosen_[count] = static_cast<std::uint32_t>(at);
    count += keys_[at] <= limit ? 1 : 0;
  }
  const std::size_t mask = seen_.size() - 1;
  next_nodes_.resize(count);
  for (std::size_t at = 0; at < count; ++at) {
    const Child* child = &children_[chosen_[at]];
    const Step last = steps_[child->step];
    Node& node = next_nodes_[at] = nodes_[child->parent];
    node.blank = last.from;
    node.wasted = last.wasted;
    for (int left = last.move.length; left > 0; --left, --child) {
      const Step step = steps_[child->step];
      node.disorder += child->disorder;
      node.steps += child->steps;
      node.focus_steps += in_focus_[child->kind] * child->steps;
      node.hash +=
          (codes_[child->kind] - blank_code) * (cell_codes_[step.to] - cell_codes_[step.from]);
    }
    __builtin_prefetch(&seen_[node.hash >> 20 & mask]);
  }
  make_room(flags_, count);
  for (std::size_t at = 0; at < count; ++at) {
    const std::uint64_t hash = next_nodes_[at].hash;
    const auto mark = static_cast<std::uint32_t>(hash ^ hash >> 32);
    const bool is_new = std::exchange(seen_[hash >> 20 & mask], mark) != mark;
    flags_[at] = is_new || keys_[chosen_[at]] == solved_key ? 1 : 0;
  }
  const std::size_t kept = list_flagged(flags_, count);
  for (std::size_t at = 0; at < kept; ++at) {
    chosen_[at] = chosen_[flags_[at]];
    next_nodes_[at] = next_nodes_[flags_[at]];
  }
  chosen_.resize(kept);
  next_nodes_.resize(kept);
}

void Layer::make_boards() {
  make_room(next_boards_, chosen_.size() * cells_);
  std::int64_t least = hopeless_key;
  for (std::size_t at = 0; at < chosen_.size(); ++at) {
    const Child* child = &children_[chosen_[at]];
    const Step last = steps_[child->step];
    Kind* const board = &next_boards_[at * cells_];
    std::memcpy(board, board_of(child->parent), cells_ * sizeof(Kind));
    for (int left = last.move.length; left > 0; --left, --child)
      board[steps_[child->step].to] = child->kind;
    board[last.from] = disorder_.nobody();
    next_nodes_[at].trail = trails_.extended(next_nodes_[at].trail, last.move);
    if (keys_[chosen_[at]] < least) {
      least = keys_[chosen_[at]];
      best_ = at;
    }
  }
  nodes_.swap(next_nodes_);
  boards_.swap(next_boards_);
}

}  // namespace tilebase::beam
