#include "gen/sweep/disk_store.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "lookup/os/machine.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr int max_paged_depth = 2047;

int code_width(DepthCode code, int greatest_depth) {
  unsigned all = 0;
  for (int depth = 0; code != nullptr && depth <= greatest_depth; ++depth) all |= code(depth);
  return static_cast<int>(std::bit_width(all));
}

class PagedCodeBits final : public CodeBits {
 public:
  PagedCodeBits(std::unique_ptr<PageCache> cache, const PageFormat& format,
                std::vector<std::size_t> first_pages)
      : cache_(std::move(cache)), format_(format), first_pages_(std::move(first_pages)) {
    cache_->keep_the_latest();
  }

  std::size_t bitmaps() const override { return first_pages_.size(); }

  const Word* words(std::size_t bitmap, std::size_t first, std::size_t count,
                    Held& held) const override {
    const std::size_t begin = first / max_chunk_words;
    const std::size_t end = (first + count - 1) / max_chunk_words + 1;
    std::vector<Word>& unpacked = held[{bitmap, begin, end}];
    if (unpacked.empty()) {
      unpacked.resize((end - begin) * max_chunk_words);
      for (std::size_t unit = begin; unit < end; ++unit) {
        const PageCache::Pin page = cache_->get(first_pages_.at(bitmap) + unit / format_.units());
        format_.unpack(format_.unit(*page, unit % format_.units()),
                       &unpacked[(unit - begin) * max_chunk_words]);
      }
    }
    return &unpacked[first % max_chunk_words];
  }

 private:
  std::unique_ptr<PageCache> cache_;
  PageFormat format_;
  std::vector<std::size_t> first_pages_;
};

}  // namespace

int paged_bitmaps(bool has_colours, DepthCode code) {
  return (has_colours ? 1 : 2) + code_width(code, max_paged_depth);
}

DiskStore::DiskStore(const Space& space, DepthCode code, std::size_t most_listed,
                     const DiskOptions& options, Job& job, const Kernels& kernels)
    : space_(space),
      code_(code),
      job_(job),
      geometry_(space.tiles()),
      shuffles_(shuffles_of(space, kernels)),
      words_(space.planes() * words_of(space.tiles())),
      cores_(job.threads()) {
  const std::string identity = options.file.stem().string() + " " + std::to_string(space.states()) +
                               " " + std::to_string(space.seeds().front());
  auto file = std::make_unique<PageFile>(options.file, identity, options.is_kept);
  std::optional<std::size_t> units;
  if (file->has_save()) units = file->saved_layout();
  const int count = paged_bitmaps(has_colours(), code);
  const Bitmaps bitmaps{static_cast<double>(words_), static_cast<double>(count)};
  const std::optional<Paging> paging = paging_for(bitmaps, options.memory, job.threads(), units);
  if (!paging) {
    const double lacking = least_paging_memory(bitmaps, units) - options.memory;
    throw SystemError(
        {"the sweep in " + options.file.string() + " needs " + in_units(lacking) + " more memory",
         "", give(Setting::memory, "SIZE"), Code::no_room});
  }
  format_.emplace(paging->page_units, geometry_.word_states, kernels);
  pages_ = (words_ - 1) / (paging->page_units * max_chunk_words) + 1;
  cache_ = std::make_unique<PageCache>(
      std::move(file), PageCache::Sizes{.pages = count * pages_,
                                        .note_numbers = 3 + max_paged_depth + most_listed,
                                        .layout = paging->page_units,
                                        .memory = paging->cache,
                                        .disk = static_cast<std::uint64_t>(options.disk)});
  // A limit on address space counts the whole of each thread's stack.
  constexpr std::uint64_t bytes_per_worker = 20 << 20;
  const auto workers = static_cast<int>(
      std::clamp<std::uint64_t>(available_memory() / bytes_per_worker, 1, paging->workers));
  workers_.emplace(JobOptions{.threads = workers});
  for (int worker = 0; worker < workers; ++worker) {
    visitors_.push_back(std::make_unique<PageVisitor>(space, shuffles_, kernels, *format_,
                                                      paging->pins, *cache_, cores_));
  }
  link_pages();
  if (cache_->file().has_save()) {
    read_note();
  } else {
    add_seeds();
  }
}

void DiskStore::link_pages() {
  const std::size_t page_chunks = format_->units() * max_chunk_words / geometry_.chunk_words;
  const std::size_t plane_chunks = geometry_.plane_chunks;
  const std::size_t slots = words_ / geometry_.chunk_words;
  const std::size_t run = std::min(page_chunks, plane_chunks);  // of one plane, within one page
  neighbours_.resize(pages_);
  colours_.resize(pages_);
  const auto link = [&](std::size_t page, std::vector<std::uint32_t>& linked) {
    const auto add = [&](std::size_t slot) {
      const auto other = static_cast<std::uint32_t>(slot / page_chunks);
      const auto place = std::lower_bound(linked.begin(), linked.end(), other);
      if (place == linked.end() || *place != other) linked.insert(place, other);
    };
    const std::size_t end = std::min(slots, (page + 1) * page_chunks);
    for (std::size_t slot = page * page_chunks; slot < end; slot += run) {
      const auto plane = static_cast<std::uint32_t>(slot / plane_chunks);
      colours_[page] |= has_colours() ? 1 << space_.colours()[plane] : 3;
      for (const Edge edge : space_.edges(plane)) {
        const Shuffle& shuffle = shuffles_[edge.reordering];
        const std::size_t first = space_.neighbour(plane, edge) * plane_chunks;
        const std::size_t chunks = shuffle.reach() <= run ? 1 : run;
        for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
          const ChunkPlace place(geometry_.tiles, slot % plane_chunks + chunk);
          for (int part = 0; part < shuffle.sources(); ++part) {
            add(first + shuffle.source_chunk(place, part));
          }
        }
      }
    }
  };
  workers_->for_ranges(pages_, 16, [&](std::size_t begin, std::size_t end) {
    const std::lock_guard core(cores_);
    job_.poll();
    for (std::size_t page = begin; page < end; ++page) link(page, neighbours_[page]);
  });
}

void DiskStore::add_seeds() {
  std::vector<Rank> seeds(space_.seeds().begin(), space_.seeds().end());
  std::sort(seeds.begin(), seeds.end());
  const Rank unit_states = format_->unit_states();
  PageBuilder builder(*format_);
  for (auto seed = seeds.begin(); seed != seeds.end();) {
    const std::size_t page = *seed / unit_states / format_->units();
    builder.start();
    for (std::size_t at = 0; at < format_->units(); ++at) {
      ChunkBuffer words{};
      std::size_t states = 0;
      for (; seed != seeds.end() && *seed / unit_states == page * format_->units() + at; ++seed) {
        words[*seed % unit_states / geometry_.word_states] |= Word{1}
                                                              << *seed % geometry_.word_states;
        ++states;
      }
      builder.add(words.data(), states, 0);
    }
    cache_->put(page, builder.facts(), builder.bytes());
  }
  counts_ = {seeds.size()};
  write_note();
}

void DiskStore::write_note() {
  std::vector<std::uint64_t> note{counts_.size(), listed_after_};
  note.insert(note.end(), counts_.begin(), counts_.end());
  note.insert(note.end(), listed_.begin(), listed_.end());
  cache_->set_note(std::move(note));
}

void DiskStore::read_note() {
  const std::span<const std::uint64_t> note = cache_->note();
  const std::span counts = note.subspan(2, note[0]);
  listed_after_ = note[1];
  counts_.assign(counts.begin(), counts.end());
  listed_.assign(counts.end(), note.end());
}

// The order is that of the chunks in a plane, and then of the planes, since most moves keep a
// chunk's leading digits. So pages that are visited together have the same sources.
std::vector<std::uint32_t> DiskStore::pages_to_visit(const PagedStep& step) {
  const auto has_news = [&](std::size_t page) {
    const PageFacts facts = cache_->facts(step.from + page);
    return facts.states != 0 && facts.changed + 1 >= step.depth;
  };
  const std::size_t in_plane = std::max<std::size_t>(1, geometry_.plane_chunks / format_->units());
  std::vector<std::uint32_t> pages;
  for (std::size_t first = 0; first < in_plane; ++first) {
    for (std::size_t page = first; page < pages_; page += in_plane) {
      // With two bitmaps, the one that is written lacks the last frontier.
      const bool is_behind = step.to != step.from && has_news(page);
      if (is_behind) cache_->put(step.to + page, {}, {});
      const bool may_grow = (colours_[page] >> step.depth % 2 & 1) != 0 &&
                            !format_->is_full(cache_->facts(step.from + page)) &&
                            std::ranges::any_of(neighbours_[page], has_news);
      if (is_behind || may_grow) pages.push_back(static_cast<std::uint32_t>(page));
    }
  }
  return pages;
}

// A save may come at any point in a step. The step is then taken again from its start, and so the
// new states are counted from the pages, and not as they are found.
std::uint64_t DiskStore::advance() {
  const int next_depth = depth() + 1;
  if (next_depth > max_paged_depth) throw SystemError("the search is too deep");
  PagedStep step{next_depth, reached_at(depth()), reached_at(next_depth), {}};
  const unsigned code = code_ != nullptr ? code_(next_depth) : 0;
  for (std::size_t bit = 0; code >> bit != 0; ++bit) {
    if ((code >> bit & 1) != 0) step.code_bits.push_back(code_bitmap(bit));
  }
  const std::vector<std::uint32_t> pages = pages_to_visit(step);
  for (const std::uint32_t page : pages) {
    for (const std::uint32_t other : neighbours_[page]) cache_->want(step.from + other);
  }
  std::atomic<std::size_t> next = 0;
  workers_->for_ranges(visitors_.size(), 1, [&](std::size_t worker, std::size_t /*end*/) {
    if (next >= pages.size()) return;
    const std::lock_guard core(cores_);
    try {
      for (std::size_t at = next++; at < pages.size(); at = next++) {
        job_.poll();
        visitors_[worker]->visit(step, pages[at]);
        for (const std::uint32_t other : neighbours_[pages[at]]) cache_->let_go(step.from + other);
      }
    } catch (...) {
      next = pages.size();
      throw;
    }
  });

  std::uint64_t found = 0;
  for (std::size_t page = 0; page < pages_; ++page) found += cache_->facts(step.to + page).states;
  found -= std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
  if (found != 0) counts_.push_back(found);
  write_note();
  return found;
}

std::uint64_t DiskStore::begun_and_full() const {
  std::uint64_t units = 0;
  for (std::size_t page = 0; page < pages_; ++page) {
    units += cache_->facts(reached_at(depth()) + page).begun_and_full;
  }
  return std::min<std::uint64_t>(units * max_chunk_words, 2 * words_) / geometry_.chunk_words;
}

// After a save in the midst of a step, the pages no longer tell.
std::vector<Rank> DiskStore::first_unreached(std::size_t most) {
  if (listed_after_ == counts_.size()) return listed_;
  std::vector<Rank> ranks;
  ChunkBuffer words;
  for (std::size_t page = 0; page < pages_ && ranks.size() < most; ++page) {
    if (format_->is_full(cache_->facts(reached_at(depth()) + page))) continue;
    const PageCache::Pin pin = cache_->get(reached_at(depth()) + page);
    for (std::size_t at = 0; at < format_->units() && ranks.size() < most; ++at) {
      const std::size_t first = (page * format_->units() + at) * max_chunk_words;
      const PackedUnit unit = format_->unit(*pin, at);
      if (first >= words_ || unit.states == format_->unit_states()) continue;
      format_->unpack(unit, words.data());
      list_unreached({words.data(), std::min(max_chunk_words, words_ - first)}, first,
                     geometry_.word_states, most, ranks);
    }
  }
  listed_ = ranks;
  listed_after_ = counts_.size();
  write_note();
  return ranks;
}

std::unique_ptr<CodeBits> DiskStore::take_code_bits() {
  visitors_.clear();
  // A search that ended at once must still leave the bitmaps that a table is written from.
  std::vector<std::size_t> first_pages(code_width(code_, std::max(2, depth())));
  for (std::size_t bit = 0; bit < first_pages.size(); ++bit) first_pages[bit] = code_bitmap(bit);
  return std::make_unique<PagedCodeBits>(std::move(cache_), *format_, std::move(first_pages));
}

void DiskStore::save() {
  const std::size_t pages = paged_bitmaps(has_colours(), code_) * pages_;
  workers_->for_ranges(pages, 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t page = begin; page < end; ++page) cache_->write_back(page);
  });
  cache_->save();
}

}  // namespace tilebase
