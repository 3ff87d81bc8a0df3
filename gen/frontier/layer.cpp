#include "gen/frontier/layer.hpp"

#include <fcntl.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "gen/frontier/record.hpp"
#include "lookup/os/machine.hpp"

namespace tilebase::frontier {
namespace {

std::string file_in(const std::filesystem::path& folder) {
  return "a scratch file in " + folder.string();
}

[[noreturn]] void throw_unwritable(const std::filesystem::path& folder, int code) {
  throw SystemError(
      {"cannot write " + file_in(folder) + ": " + std::generic_category().message(code), "",
       give(Setting::scratch, "DIR", "for another place"),
       code == ENOSPC || code == EDQUOT || code == EFBIG ? Code::no_room : Code::failed_io});
}

}  // namespace

Descriptor open_scratch_file(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw_unwritable(folder, error.value());
#ifdef O_TMPFILE
  Descriptor nameless(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  if (nameless) return nameless;
#endif
  std::string name = folder / "scratch-XXXXXX";  // NFS and macOS have no O_TMPFILE
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file || unlink(name.c_str()) != 0) throw_unwritable(folder, errno);
  return file;
}

Layer::Layer(Storage& storage, int depth, std::size_t record_bytes)
    : storage_(storage), depth_(depth), record_bytes_(record_bytes), parts_(storage.parts) {}

std::pair<std::uint64_t, std::uint8_t*> Layer::reserve(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_ && end_ + bytes + overrun > slab_end()) {
    end_ = slab_end();
    // Other programs may have taken memory since the start. Measuring is too slow for small layers.
    const bool has_room =
        storage_.free_slabs > 0 &&
        (slabs_.empty() || available_memory() >= storage_.slab_bytes + storage_.headroom);
    if (!has_room) {
      file_ = open_scratch_file(storage_.folder);
    } else {
      slabs_.emplace_back(storage_.slab_bytes);
      --storage_.free_slabs;
    }
  }
  const std::uint64_t address = std::exchange(end_, end_ + bytes);
  if (file_) return {address, nullptr};
  return {address, slabs_.back().data() + address % storage_.slab_bytes};
}

void Layer::add(std::size_t part, std::span<std::uint8_t> block) {
  Part& chain = parts_[part];
  const std::lock_guard lock(chain.mutex);
  const auto [address, place] = reserve(block.size());
  std::memcpy(block.data(), &chain.last, sizeof(Link));
  const std::size_t records = (block.size() - sizeof(Link)) / record_bytes_;
  chain.records += records;
  records_ += records;
  chain.last = {address, block.size(), place ? 0 : XXH3_64bits(block.data(), block.size())};
  if (place) {
    std::memcpy(place, block.data(), block.size());
    return;
  }
  if (const int error = write_at(file_, address - slab_end(), block)) {
    throw_unwritable(storage_.folder, error);
  }
}

void Layer::read(std::size_t part, std::span<std::uint8_t> buffer, const Visit& visit) const {
  for (Link link = parts_[part].last; link.bytes != 0;) {
    const auto bytes = static_cast<std::size_t>(link.bytes);
    const std::uint8_t* block = buffer.data();
    if (link.address < slab_end()) {
      block =
          slabs_[link.address / storage_.slab_bytes].data() + link.address % storage_.slab_bytes;
    } else if (const std::string name = file_in(storage_.folder);
               !read_at(file_, link.address - slab_end(), buffer.first(bytes), name) ||
               XXH3_64bits(block, bytes) != link.checksum) {
      throw SystemError({name + " is damaged", "check that disk",
                         give(Setting::scratch, "DIR", "for another"), Code::failed_io});
    }
    std::memcpy(&link, block, sizeof link);
    visit({block + sizeof link, bytes - sizeof link});
  }
}

}  // namespace tilebase::frontier
