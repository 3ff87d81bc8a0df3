// What many tests need: scratch folders, small tables, random boards and published counts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "lookup/notation/board_writer.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/table/block_reader.hpp"
#include "lookup/table/folder.hpp"
#include "tests/support/plain_bfs.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::test {

namespace fs = std::filesystem;

inline constexpr std::array all_rules{Rules::single, Rules::multi, Rules::diagonal};

fs::path source_path(const std::string& relative);
std::string read_file(const fs::path& path);
void write_file(const fs::path& path, std::string_view content);
ByteView bytes_of(const std::string& text);

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& path() const { return path_; }
  fs::path operator/(const std::string& name) const { return path_ / name; }
  std::vector<std::string> names() const;

 private:
  fs::path path_;
};

// The built-in tables, whatever the user's own folder holds.
const Catalog& shipped();

Puzzle corner_puzzle(Shape shape, Rules rules = Rules::single);
Bytes table_bytes(const Puzzle& puzzle, Encoding encoding, JobOptions options = {1});
Bytes table_bytes(const Puzzle& puzzle, Encoding encoding, Job& job);
Header generate_table(const Puzzle& puzzle, Encoding encoding, const fs::path& path, Job& job);
Header generate_pattern(const Puzzle& puzzle, CellSet pattern, const fs::path& path, Job& job);

// The puzzle may lie either way round.
std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job);

std::vector<std::uint64_t> generate_counts(const Board& goal, Rules rules,
                                           const JobOptions& job = {});

// Takes bytes for any offset, and grows `file` to hold them.
std::function<void(std::uint64_t, ByteView)> memory_sink(Bytes& file);
std::shared_ptr<const Table> table_of(const Bytes& bytes);

// `name` is like "3x3-single-corner".
std::vector<std::uint64_t> published_counts(const std::string& name);

// `name` is like "korf-100". Each board comes with its distance.
std::vector<std::pair<Board, int>> published_boards(const std::string& name);

Board random_board(Shape shape, std::mt19937_64& random);
Board scrambled(Board board, Rules rules, int moves, std::mt19937_64& random);
Board replayed(Board board, const Path& path, Rules rules);

plain::State plain_state(const Board& board);
Board board_of(const plain::State& state, Shape shape);
plain::Puzzle searched_plainly(const Board& goal, Rules rules);

// The message of the error that `work` throws; empty if it throws none.
template <class Expected = Error>
std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Expected& error) {
    return error.what();
  }
  return "";
}

inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace tilebase::test
