#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "lookup/os/descriptor.hpp"
#include "lookup/table/format.hpp"

namespace tilebase {

// O_NONBLOCK, because opening a named pipe would otherwise wait for a writer.
TableFile::TableFile(const std::filesystem::path& path)
    : name_(path.string()),
      file_(std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))) {
  struct stat status {};
  if (!*file_ || fstat(file_->get(), &status) != 0) throw_system_error("open", name_);
  if (!S_ISREG(status.st_mode)) {
    throw TableError(name_ + " is not an ordinary file; name a table's file");
  }
  read_header(status.st_size);
}

TableFile::TableFile(ByteView bytes, std::string name) : name_(std::move(name)), memory_(bytes) {
  read_header(bytes.size());
}

void TableFile::read_header(std::uint64_t file_size) {
  Bytes buffer;
  const ByteView start = read(0, std::min<std::uint64_t>(file_size, max_header_size), buffer);
  header_ = decode_header(start, file_size, name_);
}

ByteView TableFile::read(std::uint64_t offset, std::size_t size, Bytes& buffer) const {
  if (!file_) return memory_.subspan(offset, size);
  if (buffer.size() < size) buffer.resize(size);
  read_into(offset, {buffer.data(), size});
  return {buffer.data(), size};
}

void TableFile::read_into(std::uint64_t offset, std::span<std::uint8_t> out) const {
  if (!file_) {
    std::copy_n(&memory_[offset], out.size(), out.begin());
    return;
  }
  if (!read_at(*file_, offset, out, name_))
    throw_damaged(name_, "it became shorter while it was open");
}

}  // namespace tilebase
