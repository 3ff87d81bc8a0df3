#include "tests/support/helpers.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <sstream>

#include "gen/write/block_maker.hpp"

namespace tilebase::test {

fs::path source_path(const std::string& relative) {
  return fs::path(TILEBASE_SOURCE_DIR) / relative;
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
}

ByteView bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "tilebase-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(path_)) found.push_back(entry.path().filename());
  std::sort(found.begin(), found.end());
  return found;
}

const Catalog& shipped() {
  static const Catalog catalog({.folder = ""});
  return catalog;
}

Puzzle corner_puzzle(Shape shape, Rules rules) { return puzzles_of(shape, rules).front(); }

Bytes table_bytes(const Puzzle& puzzle, Encoding encoding, JobOptions options) {
  Job job(std::move(options));
  return table_bytes(puzzle, encoding, job);
}

Bytes table_bytes(const Puzzle& puzzle, Encoding encoding, Job& job) {
  const Space space = whole_space(puzzle);
  Bytes table;
  write_swept({puzzle, encoding}, space, sweep(space, depth_code_for(puzzle, encoding), job),
              memory_sink(table), job);
  return table;
}

Header generate_table(const Puzzle& puzzle, Encoding encoding, const fs::path& path, Job& job) {
  Header header;
  generate(puzzle.goal(), {.rules = puzzle.rules,
                           .layout = encoding,
                           .job = job.options(),
                           .kind = TableKind::whole,
                           .path = path,
                           .on_done = [&](const Generated& made) { header = made.header; }});
  return header;
}

Header generate_pattern(const Puzzle& puzzle, CellSet pattern, const fs::path& path, Job& job) {
  const Space space =
      pattern_space(puzzle, pattern, PatternRanking(puzzle.shape, count_of(pattern)));
  const SweepResult swept = sweep(space, depth_code_for(puzzle, Encoding::compact), job);
  Bytes table;
  const Header header =
      write_swept({.puzzle = puzzle, .encoding = Encoding::compact, .pattern = pattern}, space,
                  swept, memory_sink(table), job);
  write_file(path, std::string(table.begin(), table.end()));
  return header;
}

std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job) {
  return sweep(whole_space(puzzle), nullptr, job).counts;
}

std::vector<std::uint64_t> generate_counts(const Board& goal, Rules rules, const JobOptions& job) {
  std::vector<std::uint64_t> counts;
  generate(goal, {.rules = rules,
                  .job = job,
                  .kind = TableKind::counts,
                  .on_done = [&](const Generated& made) { counts = made.header.counts; }});
  return counts;
}

std::function<void(std::uint64_t, ByteView)> memory_sink(Bytes& file) {
  return [&file](std::uint64_t offset, ByteView bytes) {
    file.resize(std::max<std::size_t>(file.size(), offset + bytes.size()));
    std::copy(bytes.begin(), bytes.end(), file.data() + offset);
  };
}

std::shared_ptr<const Table> table_of(const Bytes& bytes) {
  return std::make_shared<const Table>(TableFile(bytes, "test table"));
}

std::vector<std::uint64_t> published_counts(const std::string& name) {
  std::istringstream lines(read_file(source_path("data/published/" + name + ".tsv")));
  std::vector<std::uint64_t> counts;
  for (std::uint64_t depth = 0, count = 0; lines >> depth >> count;) counts.push_back(count);
  return counts;
}

std::vector<std::pair<Board, int>> published_boards(const std::string& name) {
  std::ifstream file(source_path("data/boards/" + name + ".tsv"));
  std::vector<std::pair<Board, int>> boards;
  for (std::string tiles, distance; std::getline(std::getline(file, tiles, '\t'), distance);) {
    boards.emplace_back(parse_board(tiles), std::stoi(distance));
  }
  return boards;
}

Board random_board(Shape shape, std::mt19937_64& random) {
  std::vector<Tile> tiles(shape.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  std::shuffle(tiles.begin(), tiles.end(), random);
  return {shape, tiles};
}

Board scrambled(Board board, Rules rules, int moves, std::mt19937_64& random) {
  for (; moves > 0; --moves) {
    const std::vector<Move> legal = legal_moves(board, board.blank(), rules);
    board.apply(legal[random() % legal.size()]);
  }
  return board;
}

Board replayed(Board board, const Path& path, Rules rules) {
  for (const Move move : path) {
    if (!board.allows(move, rules)) {
      throw std::runtime_error("an illegal move from " + to_string(board));
    }
    board.apply(move);
  }
  return board;
}

plain::State plain_state(const Board& board) {
  return {board.tiles().begin(), board.tiles().end()};
}

Board board_of(const plain::State& state, Shape shape) {
  return {shape, {state.begin(), state.end()}};
}

plain::Puzzle searched_plainly(const Board& goal, Rules rules) {
  plain::Puzzle puzzle(goal.shape().rows, goal.shape().cols, std::string(name_of(rules)));
  puzzle.search(plain_state(goal));
  return puzzle;
}

}  // namespace tilebase::test
