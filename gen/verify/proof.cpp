#include "gen/verify/proof.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "gen/verify/groups.hpp"

namespace tilebase {
namespace {

// The rules that a table must obey, and the errors for those that it breaks.
class Judge {
 public:
  explicit Judge(const Table& table) : file_(table.file()), graph_(graph_of(table)) {}

  const TableFile& file() const { return file_; }
  const Header& header() const { return file_.header(); }
  const StateGraph& graph() const { return *graph_; }

  [[noreturn]] void reject(const char* entry, Rank rank) const {
    reject(std::string("the ") + entry + " of " + graph_->name(rank) + " (rank " +
           std::to_string(rank) + ") cannot be right");
  }

  // Only a goal is at 0, no neighbour differs by more than one, and every other state has a
  // neighbour at one less. The second makes each distance a lower bound, and the third an upper
  // one. Returns the state's true parent set.
  unsigned check_local_rules(Rank rank, const auto& distance_of) const {
    const int own = distance_of(rank);
    std::vector<StateGraph::Node> neighbours;
    graph_->expand(rank, neighbours);
    unsigned parents = 0;
    for (std::size_t move = 0; move < neighbours.size(); ++move) {
      const int other = distance_of(neighbours[move].rank);
      if (std::abs(other - own) > 1) reject("distance", rank);
      if (other < own) parents |= 1U << move;
    }
    if (graph_->is_goal(rank) ? own != 0 : parents == 0) reject("distance", rank);
    return parents;
  }

  void require_counts(const std::vector<std::uint64_t>& counts) const {
    std::vector<std::uint64_t> claimed = header().counts;
    for (std::uint64_t& count : claimed) count *= header().copies;
    if (counts != claimed) reject("its depth counts are not those of its states");
    if (counts.front() != graph_->goal_count()) reject("a solved state is not at distance 0");
  }

 private:
  [[noreturn]] void reject(const std::string& fault) const {
    throw TableError(
        {file_.name() + " is wrong: " + fault, "generate it again", {}, Code::damaged_table});
  }

  const TableFile& file_;
  std::unique_ptr<const StateGraph> graph_;
};

// Marks those states of the group that do not plainly obey the local rules: any that is wrong, and
// any at 0, beside which a difference of bytes may wrap. Returns whether there is one.
bool mark_doubtful(Group& group, std::span<const GroupOffset> offsets,
                   const std::uint8_t* distances, const std::uint8_t* own,
                   const std::uint8_t* parents, std::uint8_t* doubtful) {
  const std::size_t size = offsets.size();
  const std::uint8_t no_moves = 0xff << group.moves();
  for (std::size_t at = 0; at < size; ++at) {
    doubtful[at] = (parents[at] & no_moves) | (parents[at] == 0 ? 1 : 0) | (own[at] == 0 ? 1 : 0);
  }
  std::array<std::uint8_t, block_states> other;
  for (int move = 0; move < group.moves(); ++move) {
    group.across(move, offsets,
                 [into = other.data(), distances](GroupOffset offset, Rank neighbour) {
                   into[offset] = distances[neighbour];
                 });
    const std::uint8_t bit = 1U << move;
    for (std::size_t at = 0; at < size; ++at) {
      // A parent is at one less, and any other neighbour is level or at one more.
      const std::uint8_t is_parent = (parents[at] & bit) != 0 ? 1 : 0;
      doubtful[at] |= (other[at] + is_parent - own[at]) & (0xfe | is_parent);
    }
  }
  return std::accumulate(doubtful, doubtful + size, std::uint8_t{0}, std::bit_or<std::uint8_t>()) !=
         0;
}

void prove_full(const Judge& judge, const std::uint8_t* distances, Job& job) {
  constexpr Rank per_task = 32 * block_states;
  const Rank states = judge.header().entries();
  const auto distance_of = [&](Rank rank) { return distances[rank]; };
  Groups groups(judge.graph());
  using Counts = std::array<std::uint64_t, max_table_depth + 1>;
  std::vector<Counts> partial(job.slots());
  std::vector<std::uint64_t> counts(max_table_depth + 1);
  const auto end_of = [&](std::uint64_t item) { return std::min(states, (item + 1) * per_task); };
  const auto check = [&](std::uint64_t item, std::size_t slot) {
    Counts found{};
    Group group(groups);
    Bytes doubtful(groups.size());
    BlockReader reader(judge.file());
    const std::uint8_t* parents = nullptr;
    for (Rank first = item * per_task; first < end_of(item); first += groups.size()) {
      parents = first % block_states == 0 ? reader.read(first / block_states * 2 + 1).data()
                                          : parents + groups.size();
      const ByteView own(distances + first, groups.size());
      for (const std::uint8_t distance : own) ++found[distance];
      group.go_to(first);
      if (!mark_doubtful(group, groups.every_offset(), distances, own.data(), parents,
                         doubtful.data())) {
        continue;
      }
      for (std::size_t at = 0; at < own.size(); ++at) {
        if (doubtful[at] != 0 && judge.check_local_rules(first + at, distance_of) != parents[at]) {
          judge.reject("parent set", first + at);
        }
      }
    }
    partial[slot] = found;
  };
  const auto add = [&](std::uint64_t item, std::size_t slot) {
    for (std::size_t depth = 0; depth < counts.size(); ++depth) {
      counts[depth] += partial[slot][depth];
    }
    job.report("prove", end_of(item), states);
  };
  job.in_order((states + per_task - 1) / per_task, check, add);
  while (counts.back() == 0) counts.pop_back();
  judge.require_counts(counts);
}

using StateSet = std::vector<std::atomic<std::uint64_t>>;

void insert(StateSet& set, Rank rank) {
  set[rank / 64].fetch_or(std::uint64_t{1} << rank % 64, std::memory_order_relaxed);
}

// Adds to a set the neighbours of the states that it is given, which must ascend.
class NeighbourAdder {
 public:
  NeighbourAdder(Groups& groups, StateSet& set)
      : group_(groups),
        size_(groups.size()),
        set_(set),
        offsets_(new GroupOffset[size_]),
        missing_(new Rank[size_]) {}

  void add(Rank rank) {
    if (rank - first_ >= size_) [[unlikely]] {
      flush();
      first_ = rank - rank % size_;
    }
    offsets_[waiting_++] = rank - first_;
  }

  // Most neighbours are in the set already. Listing the rest first spares a branch for each.
  void flush() {
    if (waiting_ == 0) return;
    group_.go_to(first_);
    for (int move = 0; move < group_.moves(); ++move) {
      Rank* end = missing_.get();
      group_.across(
          move, {offsets_.get(), waiting_},
          [&end, words = set_.data()](GroupOffset /*offset*/, Rank neighbour) {
            *end = neighbour;
            end += ~words[neighbour / 64].load(std::memory_order_relaxed) >> neighbour % 64 & 1;
          });
      std::for_each(missing_.get(), end, [&](Rank rank) { insert(set_, rank); });
    }
    waiting_ = 0;
  }

 private:
  Group group_;
  Rank size_;
  StateSet& set_;
  Rank first_ = 0;
  std::size_t waiting_ = 0;
  std::unique_ptr<GroupOffset[]> offsets_;
  std::unique_ptr<Rank[]> missing_;
};

// Local rules cannot prove distances that are known only modulo 3 or 4, so this finds the true ones
// by a plain search from the goal.
void prove_compact(const Judge& judge, const std::uint8_t* codes, Job& job) {
  constexpr std::size_t words_per_task = 1 << 15;
  const Header& header = judge.header();
  const std::size_t words = (header.entries() + 63) / 64;
  Groups groups(judge.graph());
  std::vector<std::uint64_t> seen(words);
  StateSet layer(words);
  StateSet next(words);
  for (const Rank goal : judge.graph().goals()) {
    if (!judge.graph().is_goal(goal)) judge.reject("distance", goal);
    insert(layer, goal);
  }
  const int bits = header.entry_bits();
  std::vector<std::uint64_t> counts;
  for (std::uint64_t proven = 0;; layer.swap(next)) {
    const int depth = static_cast<int>(counts.size());
    const unsigned expected = compact_code(bits, depth);
    std::atomic<std::uint64_t> count = 0;
    job.for_ranges(words, words_per_task, [&](std::size_t begin, std::size_t end) {
      NeighbourAdder adder(groups, next);
      std::uint64_t found = 0;
      for (std::size_t word = begin; word < end; ++word) {
        std::uint64_t fresh = layer[word].load(std::memory_order_relaxed) & ~seen[word];
        if (fresh == 0) continue;
        seen[word] |= fresh;  // which also hides these bits when this set is used again
        for (; fresh != 0; fresh &= fresh - 1, ++found) {
          const Rank rank = word * 64 + std::countr_zero(fresh);
          const unsigned code = codes[rank * bits / 8] >> rank * bits % 8 & ((1U << bits) - 1);
          if (code != expected) judge.reject("distance", rank);
          adder.add(rank);
        }
      }
      adder.flush();
      count += found;
    });
    if (count == 0) break;
    counts.push_back(count);
    proven += count;
    job.report({"prove", depth, proven, header.entries(),
                static_cast<double>(proven) / static_cast<double>(header.entries())});
  }
  judge.require_counts(counts);
}

}  // namespace

std::uint64_t proof_memory(const Header& header) {
  const int bits = header.encoding == Encoding::compact ? header.entry_bits() + 3 : 8;
  return header.entries() * bits / 8 + header.blocks() * 8;
}

void prove(const Table& table, const std::uint8_t* entries, Job& job) {
  const Judge judge(table);
  if (table.header().encoding == Encoding::full) return prove_full(judge, entries, job);
  prove_compact(judge, entries, job);
}

void check_sample(const Table& table, std::uint64_t samples, std::uint64_t seed, Job& job) {
  const Judge judge(table);
  const Header& header = table.header();
  const auto distance_of = [&](Rank rank) { return judge.graph().claimed_distance(rank); };
  constexpr std::uint64_t batch = 64;
  const auto end_of = [&](std::uint64_t item) { return std::min(samples, (item + 1) * batch); };
  const auto check = [&](std::uint64_t item, std::size_t /*slot*/) {
    std::seed_seq seeds{seed, seed >> 32, item, item >> 32};
    std::mt19937_64 random(seeds);
    for (std::uint64_t sample = item * batch; sample < end_of(item); ++sample) {
      const Rank rank = random() % header.entries();
      const unsigned parents = judge.check_local_rules(rank, distance_of);
      if (header.encoding == Encoding::full && parents != table.parents(rank)) {
        judge.reject("parent set", rank);
      }
    }
  };
  job.in_order((samples + batch - 1) / batch, check, [&](std::uint64_t item, std::size_t) {
    job.report("sample", end_of(item), samples);
  });
}

}  // namespace tilebase
