#include "lookup/table/output_file.hpp"

#include <fstream>

#include "lookup/table/checkpoint_name.hpp"
#include "lookup/table/format.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// Going by the content covers every link and every folder. Going by the name as well keeps a file
// that is no table from hiding a built-in one.
const fs::path& unless_precious(const fs::path& target) {
  const std::string start = start_of_file(target, max_header_size);
  if (starts_like_table(Bytes(start.begin(), start.end()))) {
    throw InputError(
        {target.string() + " is a table, and this would destroy it", "choose another name"});
  }
  if (target.extension() == ".tlb") {
    throw InputError({target.string() + " would be taken for a table", "choose another ending"});
  }
  require_no_checkpoint(target);
  return target;
}

}  // namespace

std::string start_of_file(const fs::path& path, std::size_t size) {
  if (std::error_code absent; !fs::is_regular_file(path, absent)) return "";
  std::string start(size, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return start;
}

OutputFile::OutputFile(const fs::path& target) : file_(unless_precious(target)) {}

void save_text(const fs::path& path, const TextWriter& write) {
  OutputFile file(path);
  write([&](std::string_view text) { file.append(text); });
  file.commit();
}

}  // namespace tilebase
