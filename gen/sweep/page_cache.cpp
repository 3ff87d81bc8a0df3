// The index is four numbers for each page, then the length of the note, and then the note.
#include "gen/sweep/page_cache.hpp"

#include <algorithm>
#include <cassert>

namespace tilebase {
namespace {

constexpr std::size_t numbers_per_page = 4;

// The file grows by a sixteenth at a time, up to this, so that it lies in long runs on the disk.
constexpr std::uint64_t most_growth = std::uint64_t{256} << 20;

}  // namespace

// One call's hold on the mutex. A core that it has lent is taken back after the mutex is let go.
class PageCache::Turn {
 public:
  Turn(PageCache& cache, Cores* cores) : cache_(cache), cores_(cores), lock_(cache.mutex_) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    lock_.unlock();
    if (has_lent_) cores_->lock();
  }

  void lend_core() {
    if (cores_ != nullptr && !std::exchange(has_lent_, true)) cores_->unlock();
  }

  void wait() {
    lend_core();
    cache_.changed_.wait(lock_);
  }

  // Returns what the work threw.
  template <class Work>
  std::exception_ptr unlocked(const Work& work) {
    std::exception_ptr failure;
    lock_.unlock();
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    lock_.lock();
    return failure;
  }

 private:
  PageCache& cache_;
  Cores* cores_;
  std::unique_lock<std::mutex> lock_;
  bool has_lent_ = false;
};

struct PageCache::Pinned : PageView {
  explicit Pinned(PageCache& owner) : cache(owner) {}
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() {
    if (!copy) return;
    const std::lock_guard lock(cache.mutex_);
    cache.unpin(copy);
  }

  PageCache& cache;
  SharedCopy copy;
};

PageCache::PageCache(std::unique_ptr<PageFile> file, const Sizes& sizes)
    : file_(std::move(file)), sizes_(sizes), memory_(sizes.memory), entries_(sizes.pages) {
  free_memory_.give(0, sizes.memory / sector_bytes * sector_bytes);
  file_end_ = file_->lay_out(sizes.layout, numbers_per_page * sizes.pages + 1 + sizes.note_numbers);
  if (file_->has_save()) restore(file_end_);
}

void PageCache::restore(std::uint64_t first_offset) {
  const std::vector<std::uint64_t> index = file_->saved_index();
  const std::uint64_t* next = index.data();
  std::vector<std::pair<std::uint64_t, std::size_t>> used;
  for (Entry& entry : entries_) {
    entry.facts = {static_cast<std::uint32_t>(next[0]), static_cast<std::uint16_t>(next[0] >> 32),
                   static_cast<std::uint16_t>(next[0] >> 48)};
    if (next[1] != 0) {
      entry.copy = std::make_shared<Copy>(Copy{.size = static_cast<std::size_t>(next[1]),
                                               .in_file = next[2],
                                               .checksum = next[3],
                                               .is_written = true,
                                               .is_saved = true});
      used.emplace_back(entry.copy->in_file, entry.copy->size);
    }
    next += numbers_per_page;
  }
  note_.assign(next + 1, next + 1 + *next);
  std::sort(used.begin(), used.end());
  file_end_ = first_offset;
  for (const auto& [offset, size] : used) {
    free_disk_.give(file_end_, offset - file_end_);
    file_end_ = offset + size;
  }
  const std::uint64_t tail = std::max(file_->size(), file_end_) - file_end_;
  free_disk_.give(file_end_, tail / sector_bytes * sector_bytes);
  file_end_ += tail / sector_bytes * sector_bytes;
}

PageCache::Pin PageCache::get(std::size_t page, int since, Cores* cores) {
  const auto pinned = std::make_shared<Pinned>(*this);
  Turn turn(*this, cores);
  const Entry& entry = entries_[page];
  pinned->facts = entry.facts;
  if (!entry.copy || entry.facts.changed < since) return pinned;
  pin(entry.copy);
  pinned->copy = entry.copy;
  appraise(page);
  Copy& copy = *pinned->copy;
  while (copy.is_loading) turn.wait();
  if (copy.in_memory == nowhere) load(copy, turn);
  pinned->bytes = memory_.data() + copy.in_memory;
  return pinned;
}

void PageCache::put(std::size_t page, PageFacts facts, std::span<const std::uint8_t> bytes,
                    Cores* cores) {
  Turn turn(*this, cores);
  SharedCopy copy;
  if (!bytes.empty()) {
    copy = std::make_shared<Copy>();
    copy->size = whole_sectors(bytes.size());
    copy->in_file = take_disk(copy->size);
    copy->in_memory = take_memory(copy->size, turn);
    const std::span<std::uint8_t> room = bytes_at(copy->in_memory, copy->size);
    turn.unlocked(
        [&] { std::fill(std::copy(bytes.begin(), bytes.end(), room.begin()), room.end(), 0); });
  }
  Entry& entry = entries_[page];
  entry.facts = facts;
  if (const SharedCopy old = std::exchange(entry.copy, copy)) {
    pin(old);
    old->is_replaced = true;
    unpin(old);
  }
  if (!copy) return;
  pin(copy);
  appraise(page);
  unpin(copy);
}

void PageCache::want(std::size_t page) {
  const std::lock_guard lock(mutex_);
  ++entries_[page].wanted;
}

void PageCache::let_go(std::size_t page) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[page];
  if (--entry.wanted != 0 || !entry.copy) return;
  pin(entry.copy);
  appraise(page);
  unpin(entry.copy);
}

void PageCache::keep_the_latest() {
  const std::lock_guard lock(mutex_);
  keeps_latest_ = true;
}

void PageCache::set_note(std::vector<std::uint64_t> note) {
  assert(note.size() <= sizes_.note_numbers);
  const std::lock_guard lock(mutex_);
  note_ = std::move(note);
}

std::uint64_t PageCache::unwritten_bytes() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t bytes = 0;
  for (const Entry& entry : entries_) {
    if (entry.copy && !entry.copy->is_written) bytes += entry.copy->size;
  }
  return bytes;
}

void PageCache::write_back(std::size_t page) {
  Turn turn(*this, nullptr);
  if (const SharedCopy& copy = entries_[page].copy; copy && !copy->is_written)
    write_out(copy, turn);
}

void PageCache::save() {
  const std::lock_guard lock(mutex_);
  save_now();
}

std::span<std::uint8_t> PageCache::bytes_at(std::uint64_t in_memory, std::size_t size) const {
  return {memory_.data() + in_memory, size};
}

// The page must be pinned. Those that always stay are scattered evenly, so that the disk has the
// same work all through a step.
void PageCache::appraise(std::size_t page) {
  constexpr std::uint64_t above_all = std::uint64_t{1} << 32;
  const Entry& entry = entries_[page];
  const std::uint64_t scattered = page * std::uint64_t{0x9e3779b97f4a7c15} >> 32;
  entry.copy->worth = keeps_latest_       ? 2 * above_all + ++uses_
                      : entry.wanted != 0 ? above_all + scattered
                                          : scattered;
}

void PageCache::pin(const SharedCopy& copy) {
  if (copy->pins++ == 0) idle_.erase({copy->worth, copy});
}

void PageCache::unpin(const SharedCopy& copy) {
  if (--copy->pins != 0) return;
  changed_.notify_all();
  if (!copy->is_replaced) {
    if (copy->in_memory != nowhere) idle_.emplace(copy->worth, copy);
    return;
  }
  if (copy->in_memory != nowhere) free_memory_.give(copy->in_memory, copy->size);
  if (!copy->is_saved) return free_disk_.give(copy->in_file, copy->size);
  retired_.emplace_back(copy->in_file, copy->size);
  retired_bytes_ += copy->size;
}

// The copy must be pinned.
void PageCache::load(Copy& copy, Turn& turn) {
  turn.lend_core();
  copy.is_loading = true;
  const auto end = [&] {
    copy.is_loading = false;
    changed_.notify_all();
  };
  std::uint64_t place = nowhere;
  try {
    place = take_memory(copy.size, turn);
  } catch (...) {
    end();
    throw;
  }
  const std::uint64_t checksum = copy.checksum;
  const std::exception_ptr failure =
      turn.unlocked([&] { file_->read(copy.in_file, bytes_at(place, copy.size), checksum); });
  end();
  if (failure) {
    free_memory_.give(place, copy.size);
    std::rethrow_exception(failure);
  }
  copy.in_memory = place;
}

// A save may write the same bytes to the same place meanwhile, which does no harm.
void PageCache::write_out(SharedCopy copy,
                          Turn& turn) {  // NOLINT(performance-unnecessary-value-param)
  turn.lend_core();
  pin(copy);
  std::uint64_t checksum = 0;
  const std::exception_ptr failure = turn.unlocked(
      [&] { checksum = file_->write(copy->in_file, bytes_at(copy->in_memory, copy->size)); });
  if (!failure) {
    copy->checksum = checksum;
    copy->is_written = true;
  }
  unpin(copy);
  if (failure) std::rethrow_exception(failure);
}

std::uint64_t PageCache::take_memory(std::size_t size, Turn& turn) {
  for (;;) {
    if (const std::optional<std::uint64_t> place = free_memory_.take(size)) return *place;
    if (idle_.empty()) {
      turn.wait();
    } else if (Copy& least = *idle_.begin()->second; least.is_written) {
      free_memory_.give(std::exchange(least.in_memory, nowhere), least.size);
      idle_.erase(idle_.begin());
    } else {
      write_out(idle_.begin()->second, turn);
    }
  }
}

// A save frees the pages that only the last one needed. So where the disk is short, the sweep saves
// more often, and it stops only if the disk cannot hold one copy of everything.
std::uint64_t PageCache::take_disk(std::size_t size) {
  for (;;) {
    if (const std::optional<std::uint64_t> offset = free_disk_.take(size)) return *offset;
    const std::uint64_t growth =
        std::max<std::uint64_t>(size, whole_sectors(std::min(file_end_ / 16, most_growth)));
    if (file_end_ + growth > sizes_.disk && retired_bytes_ > file_end_ / 16) {
      save_now();
      continue;
    }
    try {
      file_->reserve(file_end_, growth);
      free_disk_.give(std::exchange(file_end_, file_end_ + growth), growth);
    } catch (const SystemError& error) {
      if (error.message().code != Code::no_room || retired_.empty()) throw;
      save_now();
    }
  }
}

void PageCache::save_now() {
  std::vector<std::uint64_t> index;
  index.reserve(numbers_per_page * entries_.size() + 1 + note_.size());
  for (const auto& [facts, wanted, shared] : entries_) {
    Copy none;
    Copy& copy = shared ? *shared : none;
    if (shared && !copy.is_written) {
      copy.checksum = file_->write(copy.in_file, bytes_at(copy.in_memory, copy.size));
      copy.is_written = true;
    }
    copy.is_saved = true;  // even a save that fails may have reached the disk
    index.insert(index.end(), {facts.states | std::uint64_t{facts.changed} << 32 |
                                   std::uint64_t{facts.begun_and_full} << 48,
                               copy.size, copy.in_file, copy.checksum});
  }
  index.push_back(note_.size());
  index.insert(index.end(), note_.begin(), note_.end());
  file_->save(index);
  for (const auto& [offset, size] : std::exchange(retired_, {})) free_disk_.give(offset, size);
  retired_bytes_ = 0;
}

}  // namespace tilebase
