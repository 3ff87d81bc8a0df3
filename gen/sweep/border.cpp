#include "gen/sweep/border.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>

namespace tilebase {
namespace {

// The chunks of each plane that are listed at once. It bounds the list, and the time for which
// another peer's message may lie unread.
constexpr std::size_t slice_chunks = 512;

constexpr std::size_t task_parcels = 32;

Border::Label label_of(const Word* parcel) {
  return {static_cast<std::size_t>(parcel[0]), static_cast<std::uint32_t>(parcel[1] >> 32),
          static_cast<std::uint32_t>(parcel[1])};
}

}  // namespace

Border::Border(const Space& space, const Share& share, const Kernels& kernels, Job& job)
    : space_(space),
      share_(share),
      job_(job),
      mailbox_(*job.peers().mailbox()),
      shuffles_(shuffles_of(space, kernels)) {
  assert(share.is_split());
  for (Reordering reordering : space.reorderings()) {
    for (Rotation& rotation : reordering) std::swap(rotation.from, rotation.to);
    reverses_.emplace_back(reordering, Geometry(space.tiles()), kernels);
  }
}

void Border::exchange(const Pulls& pulls, const Job::RangeWork& work, const Take& take) {
  const std::vector<Link> links = links_of(pulls);
  const std::size_t parcel_bytes = parcel_words(pulls.bitmaps.size()) * sizeof(Word);
  const std::size_t capacity = std::max<std::size_t>(1, mailbox_.round_bytes() / parcel_bytes);
  const std::size_t slice = slice_chunks * job_.threads();
  for (std::size_t begin = 0; begin < share_.size; begin += slice) {
    const std::size_t size = std::min(slice, share_.size - begin);
    const std::vector<Label> labels = list(pulls, links, share_.first + begin, size);
    const std::size_t rounds = std::max<std::size_t>(1, (labels.size() + capacity - 1) / capacity);
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::span rest = std::span(labels).subspan(round * capacity);
      if (!rest.empty()) send_round(pulls, rest.first(std::min(capacity, rest.size())), take);
      work(begin + size * round / rounds, begin + size * (round + 1) / rounds);
      deliver(pulls, take);
    }
  }
  while (!mailbox_.finish()) {
    if (!deliver(pulls, take)) mailbox_.pause();
  }
}

std::vector<Border::Link> Border::links_of(const Pulls& pulls) const {
  std::vector<Link> links;
  for (const std::uint32_t plane : pulls.planes) {
    const std::span<const Edge> edges = space_.edges(plane);
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
      const std::size_t reach = shuffles_[edges[edge].reordering].reach();
      if (reach == 1) continue;
      links.push_back({plane, edge, (share_.first + reach - 1) / reach * reach,
                       (share_.first + share_.size) / reach * reach});
    }
  }
  return links;
}

// The parcels that these sources give rise to, in the order of their targets and so of the peers.
std::vector<Border::Label> Border::list(const Pulls& pulls, std::span<const Link> links,
                                        std::size_t first, std::size_t size) const {
  std::vector<Label> labels;
  std::mutex mutex;
  job_.for_ranges(size, slice_chunks, [&](std::size_t begin, std::size_t end) {
    std::vector<Label> found;
    for (const Link& link : links) {
      const std::uint32_t neighbour =
          space_.neighbour(link.plane, space_.edges(link.plane)[link.edge]);
      for (std::size_t index = first + begin; index < first + end; ++index) {
        if (index >= link.local_begin && index < link.local_end) {
          index = link.local_end - 1;
        } else if (is_offered(pulls, neighbour, index)) {
          list_from(pulls, link, ChunkPlace(space_.tiles(), index), found);
        }
      }
    }
    const std::lock_guard lock(mutex);
    labels.insert(labels.end(), found.begin(), found.end());
  });
  std::sort(labels.begin(), labels.end());
  return labels;
}

void Border::list_from(const Pulls& pulls, const Link& link, const ChunkPlace& source,
                       std::vector<Label>& labels) const {
  const Edge edge = space_.edges(link.plane)[link.edge];
  const Shuffle& shuffle = shuffles_[edge.reordering];
  // One parcel has the bits of all this peer's sources, so only the first of them lists it.
  const auto is_first_source = [&](const ChunkPlace& target) {
    for (int part = 0; part < shuffle.sources(); ++part) {
      const std::size_t index = shuffle.source_chunk(target, part);
      if (is_offered(pulls, space_.neighbour(link.plane, edge), index))
        return index == source.index;
    }
    return false;
  };
  for (int part = 0; part < shuffle.sources(); ++part) {
    const std::size_t target = reverses_[edge.reordering].source_chunk(source, part);
    if (share_.has(target)) continue;
    if (shuffle.sources() == 1 || is_first_source(ChunkPlace(space_.tiles(), target))) {
      labels.push_back({target, link.plane, link.edge});
    }
  }
}

bool Border::is_offered(const Pulls& pulls, std::uint32_t plane, std::size_t index) const {
  return share_.has(index) &&
         (pulls.changed == nullptr || pulls.changed[share_.slot(plane, index)] != 0);
}

void Border::pack(const Pulls& pulls, const Label& label, Word* parcel) const {
  *parcel++ = label.index;
  *parcel++ = Word{label.plane} << 32 | label.edge;
  const Edge edge = space_.edges(label.plane)[label.edge];
  const std::uint32_t neighbour = space_.neighbour(label.plane, edge);
  const ChunkPlace place(space_.tiles(), label.index);
  ChunkBuffer out;
  ChunkBuffer spare;
  for (const Word* bitmap : pulls.bitmaps) {
    const auto source = [&](std::size_t index) -> const Word* {
      if (!is_offered(pulls, neighbour, index)) return nullptr;
      return bitmap + share_.slot(neighbour, index) * max_chunk_words;
    };
    const Word* bits =
        shuffles_[edge.reordering].pull(place, space_.is_odd(neighbour), source, out, spare);
    parcel = std::copy_n(bits, max_chunk_words, parcel);
  }
}

void Border::send_round(const Pulls& pulls, std::span<const Label> labels, const Take& take) {
  const std::size_t words = parcel_words(pulls.bitmaps.size());
  std::span<Word> round;
  // The others may be waiting for this peer in just the same way.
  while ((round = mailbox_.open_round(labels.size() * words)).empty()) {
    if (!deliver(pulls, take)) mailbox_.pause();
  }
  job_.for_ranges(labels.size(), task_parcels, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) pack(pulls, labels[at], &round[at * words]);
  });
  for (std::size_t begin = 0, end = 0; begin < labels.size(); begin = end) {
    const int peer = share_.owner_of(labels[begin].index);
    const Share theirs(share_.plane_chunks, peer, static_cast<int>(share_.peers));
    while (end < labels.size() && theirs.has(labels[end].index)) ++end;
    mailbox_.send(peer, round.subspan(begin * words, (end - begin) * words));
  }
}

// False if nothing had arrived.
bool Border::deliver(const Pulls& pulls, const Take& take) {
  const std::size_t words = parcel_words(pulls.bitmaps.size());
  for (bool any = false;; any = true) {
    const std::span<const Word> message = mailbox_.receive();
    if (message.empty()) return any;
    const std::size_t parcels = message.size() / words;
    // Parcels for one index are neighbours, and go to the task that has the first of them.
    const auto next_index = [&](std::size_t at) {
      while (at > 0 && at < parcels && message[at * words] == message[(at - 1) * words]) ++at;
      return at;
    };
    job_.for_ranges(parcels, task_parcels, [&](std::size_t begin, std::size_t end) {
      for (std::size_t at = next_index(begin), last = next_index(end); at < last; ++at) {
        take(label_of(&message[at * words]), &message[at * words + label_words]);
      }
    });
  }
}

}  // namespace tilebase
