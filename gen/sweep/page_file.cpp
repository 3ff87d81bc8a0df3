#include "gen/sweep/page_file.hpp"

#define XXH_INLINE_ALL
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

namespace tilebase {
namespace {

// Raise it whenever the file, a page or the index changes its meaning.
constexpr int page_file_version = 1;

// Zeroed bytes that start on a sector.
class Sectors {
 public:
  explicit Sectors(std::size_t bytes) : sectors_(whole_sectors(bytes) / sector_bytes) {}

  std::span<std::uint8_t> bytes() {
    return {reinterpret_cast<std::uint8_t*>(sectors_.data()), sectors_.size() * sector_bytes};
  }

 private:
  struct alignas(sector_bytes) Sector {
    std::array<std::uint8_t, sector_bytes> bytes;
  };

  std::vector<Sector> sectors_;
};

}  // namespace

PageFile::PageFile(const std::filesystem::path& path, const std::string& job, bool to_keep)
    : path_(path), job_(job + " " + std::to_string(page_file_version)) {
  open_alone();
  read_labels();
#ifdef O_DIRECT
  fcntl(file_.get(), F_SETFL, O_DIRECT);  // a file system that refuses works through its cache
#endif
  if (has_save()) return;
  if (ftruncate(file_.get(), 0) != 0) throw_system_error("write", path_);
  is_kept_ = to_keep;
  if (!is_kept_) unlink(path_.c_str());
}

PageFile::~PageFile() {
  if (is_kept_ && !has_save()) unlink(path_.c_str());
}

void PageFile::open_alone() {
  struct stat status {};
  do {  // the last owner may have removed it between the opening and the locking
    const int number = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (number < 0) throw_system_error("write", path_);
    file_ = Descriptor(number);
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw SystemError({"another run of this job is using " + path_.string(), "wait for it",
                         give(Setting::scratch, "DIR"), Code::failed_io});
    }
    if (fstat(file_.get(), &status) != 0) throw_system_error("read", path_);
  } while (status.st_nlink == 0);
  if (!S_ISREG(status.st_mode)) refuse("is not an ordinary file");
}

// A label that is blank was never written. One that is spoilt may have been cut short by a crash,
// and the other then holds. If it does not, its pages fail their checksums.
void PageFile::read_labels() {
  Sectors labels(2 * sector_bytes);
  read_at(file_, 0, labels.bytes(), path_);
  for (const std::size_t offset : {std::size_t{0}, sector_bytes}) {
    Label label;
    std::memcpy(&label, &labels.bytes()[offset], sizeof label);
    if (label.own_checksum == checksum_of(label) && label.serial > label_.serial) label_ = label;
  }
  if (!has_save() && std::ranges::any_of(labels.bytes(), [](auto byte) { return byte != 0; })) {
    refuse("is from another job or version, or is damaged");
  }
}

std::uint64_t PageFile::checksum_of(Label label) const {
  label.own_checksum = XXH3_64bits(job_.data(), job_.size());
  return XXH3_64bits(&label, sizeof label);
}

std::uint64_t PageFile::index_offset(const Label& label) {
  return 2 * sector_bytes + label.serial % 2 * label.index_bytes;
}

std::vector<std::uint64_t> PageFile::saved_index() const {
  Sectors sectors(label_.index_bytes);
  read(index_offset(label_), sectors.bytes(), label_.index_checksum);
  std::vector<std::uint64_t> index(label_.index_bytes / sizeof(std::uint64_t));
  std::memcpy(index.data(), sectors.bytes().data(), label_.index_bytes);
  return index;
}

std::uint64_t PageFile::lay_out(std::uint64_t layout, std::size_t index_numbers) {
  const std::uint64_t index_bytes = whole_sectors(index_numbers * sizeof(std::uint64_t));
  if (has_save() && index_bytes != label_.index_bytes) refuse("is from another job or version");
  label_.layout = layout;
  label_.index_bytes = index_bytes;
  const std::uint64_t end = 2 * (sector_bytes + index_bytes);
  if (!has_save()) reserve(0, end);
  return end;
}

std::uint64_t PageFile::size() const {
  struct stat status {};
  if (fstat(file_.get(), &status) != 0) throw_system_error("read", path_);
  return status.st_size;
}

void PageFile::reserve([[maybe_unused]] std::uint64_t offset, [[maybe_unused]] std::uint64_t size) {
#ifdef __linux__
  while (fallocate(file_.get(), 0, static_cast<off_t>(offset), static_cast<off_t>(size)) != 0) {
    if (errno == EOPNOTSUPP) return;  // a full disk then shows in a write
    if (errno != EINTR) throw_system_error("write", path_);
  }
#endif
}

std::uint64_t PageFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  if (const int error = write_at(file_, offset, bytes)) throw_system_error("write", path_, error);
  return XXH3_64bits(bytes.data(), bytes.size());
}

void PageFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes,
                    std::uint64_t checksum) const {
  if (offset + bytes.size() > size() || !read_at(file_, offset, bytes, path_)) {
    refuse("is damaged: it is cut short");
  }
  if (XXH3_64bits(bytes.data(), bytes.size()) != checksum) {
    refuse("is damaged: it fails its checksum");
  }
}

void PageFile::save(std::span<const std::uint64_t> index) try {
  assert(is_kept_ && index.size_bytes() <= label_.index_bytes);
  if (failure_) std::rethrow_exception(failure_);
  Label next = label_;
  ++next.serial;
  Sectors sectors(next.index_bytes);
  std::memcpy(sectors.bytes().data(), index.data(), index.size_bytes());
  next.index_checksum = write(index_offset(next), sectors.bytes());
  sync();
  next.own_checksum = checksum_of(next);
  Sectors label(sector_bytes);
  std::memcpy(label.bytes().data(), &next, sizeof next);
  write(next.serial % 2 * sector_bytes, label.bytes());
  sync();
  label_ = next;
} catch (...) {
  failure_ = std::current_exception();
  throw;
}

void PageFile::sync() const {
  if (fsync(file_.get()) != 0) throw_system_error("write", path_);
}

void PageFile::refuse(const std::string& fault) const {
  throw TableError({"the scratch file " + path_.string() + " " + fault,
                    "move or delete it to start from the beginning", give(Setting::scratch, "DIR"),
                    Code::damaged_table});
}

}  // namespace tilebase
