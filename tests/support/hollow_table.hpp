#pragma once

#include "tests/support/helpers.hpp"

namespace tilebase::test {

// A 2x7 table whose header has the published counts. The rest is a hole, which takes no disk.
inline void write_hollow_2x7_table(const fs::path& path) {
  Header header{corner_puzzle({2, 7}), Encoding::compact, factorial(14) / 2,
                published_counts("2x7-single-corner")};
  header.file_size = header.data_offset() + header.states / 8;
  const Bytes start = encode_header(header);
  write_file(path, std::string(start.begin(), start.end()));
  fs::resize_file(path, header.file_size);
}

}  // namespace tilebase::test
