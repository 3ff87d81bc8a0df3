// A program written against tilebase::gen 0.1. Its argument is the folder of this file.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <tilebase/gen/api.hpp>
#include <tilebase/lookup/api.hpp>
#include <vector>

#include "expect.hpp"
#include "sandbox.hpp"

namespace {

// Here and below, as in the manual, functions are found by their arguments.
void second_example() {
  const tilebase::Board goal = goal_board(tilebase::NamedGoal::standard, {2, 5});
  const auto files = generate(goal, tilebase::GenerateOptions{.folder = "example"});
  const tilebase::Solver solver(goal, tilebase::Catalog({.file = files.front()}));
  EXPECT(solver.distance(tilebase::parse_board("05321/94876")).value() == 55);
}

using tilebase::Audit, tilebase::Heuristic, tilebase::Board, tilebase::Catalog, tilebase::Census,
    tilebase::Direction, tilebase::Distribution, tilebase::GenerateOptions, tilebase::Header,
    tilebase::InputError, tilebase::Interrupted, tilebase::Job, tilebase::JobOptions,
    tilebase::Encoding, tilebase::Move, tilebase::NamedGoal, tilebase::parse_board,
    tilebase::Progress, tilebase::Rigour, tilebase::Rules, tilebase::SampleOptions, tilebase::Shape,
    tilebase::SystemError, tilebase::Table, tilebase::TableError, tilebase::TableFile,
    tilebase::VerifyOptions;

namespace fs = std::filesystem;
using Files = std::vector<fs::path>;
using Counts = std::vector<std::uint64_t>;

Board standard(Shape shape) { return goal_board(NamedGoal::standard, shape); }
bool near(double one, double other) { return std::abs(one - other) < 1e-4; }

std::string fingerprint(const fs::path& path) {
  return to_string(TableFile(path).header().fingerprint);
}

void generating() {
  EXPECT(generate(standard({3, 2})) == Files{"tables/2x3-single-blank-r2c3-full.tlb"});
  EXPECT(generate(standard({2, 4}), {Rules::multi, Encoding::compact, std::nullopt, "made", {1}}) ==
         Files{"made/2x4-multi-blank-r2c4-compact.tlb"});
  EXPECT(fingerprint("made/2x4-multi-blank-r2c4-compact.tlb") ==
         "c5a6a4a3f495b512bba73535ee2c9dea");

  const Files full =
      generate(standard({2, 4}),
               {.rules = Rules::diagonal, .layout = Encoding::full, .job = {.threads = 2}});
  EXPECT(fingerprint(full.at(0)) == "13d125a41d9b630debd8b5100fcfc271");

  GenerateOptions options;
  EXPECT(options.folder == "tables" && !options.layout && !options.patterns);
  options.patterns = "3-3-3";
  const Files set = generate(standard({2, 5}), options);
  EXPECT(set.size() == 3 && fingerprint(set.at(0)) == "42304b450ad25e01d0c2770167914d98");
  EXPECT(generate(standard({2, 4}), {.patterns = "", .folder = "made"}).size() == 2);
  EXPECT_THROWS(InputError, generate(standard({2, 4}), {.patterns = "1-6"}));
  EXPECT_THROWS(SystemError, generate(standard({2, 2}), {.folder = set.at(0) / "inside"}));
}

void watching_and_stopping() {
  std::uint64_t swept = 0;
  std::atomic<bool> stop = false;
  const auto watch = [&](const Progress& progress) {
    EXPECT(progress.done <= progress.total && progress.fraction >= 0);
    if (progress.phase == "sweep" && progress.depth >= 0) swept = progress.total;
  };
  const GenerateOptions options{.folder = "watched", .job = JobOptions{1, watch, &stop}};
  generate(standard({2, 3}), options);
  EXPECT(swept == 360);
  stop = true;
  EXPECT_THROWS(Interrupted, generate(standard({3, 3}), options));
  EXPECT(!fs::exists("watched/3x3-single-blank-r3c3-full.tlb"));
  EXPECT_THROWS(Interrupted, Job({.stop = &stop}).poll());
}

void jobs() {
  std::vector<Progress> reports;
  std::string noted;
  Job job({.threads = 2,
           .on_progress = [&](const Progress& progress) { reports.push_back(progress); },
           .stop = nullptr,
           .checkpoints = {"saved", std::chrono::seconds(90)},
           .on_note = [&](const std::string& text) { noted = text; }});
  EXPECT(job.threads() == 2 && Job().threads() >= 1 && job.is_watched() && !Job().is_watched());
  EXPECT(job.checkpoints().folder == "saved" && job.checkpoints().every.count() == 90);

  job.report(Progress{"mine", 3, 1, 2, 0.5});
  job.report({.phase = "mine", .depth = 4, .done = 2, .total = 2, .fraction = 1});
  job.report("mine", 1, 4);
  job.note("a note");
  EXPECT(reports.size() == 3 && reports.at(0).depth == 3 && reports.at(1).done == 2);
  EXPECT(reports.at(2).fraction == 0.25 && noted == "a note");

  std::atomic<std::uint64_t> covered = 0;
  const Job::RangeWork add = [&](std::uint64_t begin, std::uint64_t end) {
    covered += end - begin;
  };
  job.for_ranges(1000, 100, add);
  EXPECT(covered == 1000 && job.ranges_run() >= 10);

  Counts slots(job.slots());
  Counts squares;
  const Job::ItemWork make = [&](std::uint64_t item, std::size_t at) {
    slots.at(at) = item * item;
  };
  job.in_order(4, make, [&](std::uint64_t, std::size_t at) { squares.push_back(slots.at(at)); });
  EXPECT(squares == Counts{0, 1, 4, 9});
}

void headers(const fs::path& tables) {
  const fs::path path = tables / "2x4-diagonal-blank-r2c4-full.tlb";
  const TableFile file(path);
  const Header& header = file.header();
  EXPECT(file.name() == path.string() && header.file_size == fs::file_size(path));
  EXPECT(header.puzzle.shape == Shape{4, 2} && header.puzzle.rules == Rules::diagonal);
  EXPECT(header.puzzle.goal_blank == 7 && header.puzzle.goal() == standard({4, 2}));
  EXPECT(header.encoding == Encoding::full && name_of(header.encoding) == "full" &&
         header.pattern == 0);
  EXPECT(header.states == 40320 && header.max_depth() == 22 && header.counts.at(2) == 10);
  EXPECT(header.fingerprint.bytes.at(0) == 0x13 && header.fingerprint != Header{}.fingerprint);
  EXPECT(header.entry_bits() == 16 && header.runs() == 2 && header.blocks_per_run() == 2);
  EXPECT(header.blocks() == 4 && header.states_in_run(1) == 20160 && header.plain_size(3) == 20160);
  EXPECT(header.index_entry_size() == 16 && header.index_offset() == 288);
  EXPECT(header.data_offset() == 352);

  std::vector<std::uint8_t> buffer;
  std::array<std::uint8_t, 3> magic{};
  file.read_into(1, magic);
  EXPECT(magic == std::array<std::uint8_t, 3>{'T', 'L', 'B'} && file.read(8, 4, buffer)[0] == 1);

  const Catalog catalog({.folder = tables});
  EXPECT(catalog.find(header.puzzle)->header().fingerprint == header.fingerprint);
  const Header part = TableFile(tables / "patterns/2x5-single-blank-r2c5-pattern-015.tlb").header();
  EXPECT(part.pattern == 0x15 && !catalog.find_patterns(part.puzzle));
  EXPECT(Catalog({.folder = tables / "patterns"}).find_patterns(part.puzzle));
}

void entries(const fs::path& tables) {
  constexpr std::uint64_t goal = 7 * 2520;
  constexpr std::uint64_t one_move_away = 6 * 2520;  // the blank is left of its home
  const Table full(TableFile(tables / "2x4-single-blank-r2c4-full.tlb"), 1 << 20);
  EXPECT(full.blocks_read() == 0 && full.cached_bytes() == 0);
  EXPECT(full.distance(goal) == 0 && full.parents(goal) == 0);
  EXPECT(full.distance(one_move_away) == 1 && full.parents(one_move_away) == 0b10);
  EXPECT(full.blocks_read() == 2 && full.cached_bytes() > 0);
  EXPECT(full.header().states == 20160 && full.file().header().states == 20160);

  const Table compact{TableFile(tables / "2x4-multi-blank-r2c4-compact.tlb")};
  EXPECT(compact.code(goal) == 0 && compact.code(one_move_away) == 1);
}

void verifying(const fs::path& tables) {
  Job job;
  int proven = 0;
  for (const auto& entry : fs::recursive_directory_iterator(tables)) {
    if (entry.is_directory()) continue;
    if (verify(Table(TableFile(entry.path())), {}, job) == Rigour::proof) ++proven;
  }
  EXPECT(proven == 9);

  std::ifstream file(tables / "2x4-diagonal-blank-r2c4-compact.tlb", std::ios::binary);
  std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  const auto checked = [&](const VerifyOptions& options) {
    return verify(Table(TableFile(bytes, "in memory")), options, job);
  };
  EXPECT(checked({Rigour::bytes}) == Rigour::bytes);
  EXPECT(checked({Rigour::sample, 10, 2}) == Rigour::sample);
  EXPECT(checked({.rigour = Rigour::sample, .samples = 10, .seed = 2}) == Rigour::sample);
  bytes.at(1000) ^= 1;
  EXPECT_THROWS(TableError, checked({}));
  EXPECT_THROWS(TableError, TableFile(tables / "../use_gen.cpp"));
}

void checkpoints(const fs::path& saved) {
  fs::copy(saved, "saved");
  std::optional<int> first_depth;
  JobOptions job;
  job.checkpoints.folder = "saved";
  job.on_progress = [&](const Progress& progress) {
    if (progress.phase == "sweep" && !first_depth) first_depth = progress.depth;
  };
  const auto resumes = [&](int depth, Shape shape, GenerateOptions options) {
    first_depth.reset();
    options.folder = "resumed";
    options.job = job;
    const Files files = generate(standard(shape), options);
    EXPECT(first_depth >= depth);
    return fingerprint(files.at(0));
  };
  EXPECT(resumes(18, {2, 4}, {}) == "cd0e1bf00f130bcda34a140a759425c0");
  EXPECT(resumes(15, {3, 3}, {.layout = Encoding::compact}) == "40be3d04e244be2f78914f689b0659ac");
  EXPECT(resumes(12, {2, 4}, {Rules::multi, Encoding::compact}) ==
         "c5a6a4a3f495b512bba73535ee2c9dea");
  EXPECT(resumes(4, {2, 5}, {.patterns = "3-3-3"}) == "42304b450ad25e01d0c2770167914d98");

  first_depth.reset();
  const Distribution depths = distribution_of(standard({2, 5}), Rules::single, Catalog(), job);
  EXPECT(first_depth >= 12 && depths.states() == 1'814'400 && depths.max_depth() == 55);
}

void distributions() {
  const Distribution depths = distribution_of(standard({3, 3}), Rules::single, Catalog(), {});
  EXPECT(depths.counts.at(24) == 24047 && depths.count(31) == 2 && depths.count(32) == 0);
  EXPECT(depths.states() == 181440 && depths.max_depth() == 31);
  EXPECT(near(depths.mean(), 21.9724) && near(depths.deviation(), 3.3668));
  EXPECT(depths.median() == 22 && depths.mode() == 24);
  EXPECT(near(depths.share(24), 0.1325) && near(depths.cumulative_share(24), 0.7723));
  EXPECT(depths.growth(1) == 2 && !depths.growth(0));
  EXPECT(Distribution{{1, 2, 1}}.mean() == 1 && Distribution{.counts = {1, 3}}.mode() == 1);
  EXPECT(distribution_of(standard({2, 2}), Rules::diagonal, Catalog(), {.threads = 1}).counts ==
         Counts{1, 3, 6, 9, 5});
}

void every_state(const Census& census, Job& job) {
  EXPECT(census.distribution().states() == 181440 && census.numbering().states() == 181440);
  EXPECT(to_string(census.numbering().board(1)) == "012345786");
  const std::vector<std::uint8_t> distances = census.gather(Census::Fields::distances, job);
  EXPECT(distances.size() == 181440 && distances.at(0) == 22 && distances.at(1) == 16);
  EXPECT(census.gather(Census::Fields::parents, job).at(161280) == 0);

  std::atomic<std::size_t> deepest = 0;
  const Census::RunWork count = [&](const Census::Run& run) {
    deepest += std::count(run.distances.begin(), run.distances.end(), 31);
  };
  census.scan("mine", Census::Fields::both, job, count);
  EXPECT(deepest == 2);

  std::uint64_t next = 0;
  census.scan(
      "mine", Census::Fields::none, job, [](const Census::Run&) {},
      [&](const Census::Run& run) {
        EXPECT(run.first == next && run.slot < job.slots() && run.parents.empty());
        next += run.size;
      });
  EXPECT(next == 181440);
}

void samples(const Census& census, Job& job) {
  const auto drawn = [&](const SampleOptions& options) {
    std::string text;
    for (const auto& [board, distance] : sample(census, options, job)) {
      text += to_string(board) + ':' + std::to_string(distance) + ' ';
    }
    return text;
  };
  EXPECT(drawn({20, 20, 3, 1}) == "261354078:20 056123784:20 048512736:20 ");
  EXPECT(drawn({10, 11, 2, 3, true, true, false}) ==
         "053276148:10 123768054:10 501263478:11 435281706:11 ");
  EXPECT(drawn({.min_depth = 31, .count = 3, .seed = 1, .allow_fewer = true}) ==
         "867254301:31 647850321:31 ");
  EXPECT(drawn({.max_depth = 0, .per_depth = true, .one_path = false}) == "123456780:0 ");
  EXPECT_THROWS(InputError, drawn({.min_depth = 31, .count = 3}));
  const auto first = sample(census, {.seed = 7}, job).at(0);
  EXPECT(first.board == parse_board("627081453") && first.distance == 23);
}

void audits(const Census& census, Job& job) {
  const Audit pairs = audit(census, Heuristic::linear_conflict_pairs, job);
  const auto& all = pairs.overall;
  EXPECT(!pairs.admissible() && !pairs.consistent() && pairs.by_depth.at(31).states == 2);
  EXPECT(all.states == 181440 && all.exact == 2989 && all.overestimated == 7);
  EXPECT(all.edges == 483840 && all.inconsistent == 1800);
  EXPECT(all.min_value == 0 && all.max_value == 32 && near(all.mean_value, 15.1667));
  EXPECT(near(all.mean_error, 6.80573) && near(all.mean_absolute_error, 6.80591));
  const auto& over = pairs.overestimates.at(0);
  EXPECT(to_string(over.board) == "780654123" && over.distance == 26 && over.value == 28);
  const auto& fall = pairs.inconsistencies.at(0);
  EXPECT(to_string(fall.board) == "702153486" && fall.distance == 13 && fall.value == 11);
  EXPECT(fall.move == Move{Direction::left} && fall.next_value == 8);

  const auto mean = [&](Heuristic one) { return audit(census, one, job).overall.mean_value; };
  EXPECT(near(mean(Heuristic::misplaced), 7.1111));
  EXPECT(near(mean(Heuristic::manhattan), 14));
  EXPECT(std::lround(mean(Heuristic::linear_conflict) * 1000) == 15119);
  EXPECT(near(mean(Heuristic::manhattan_blank), 16));

  const Census tiny(standard({2, 2}), Rules::single, Catalog(), job);
  const Audit of_function = audit(
      tiny, [](const Board& board) { return board.blank() == 3 ? 0 : 1; }, job);
  EXPECT(of_function.admissible() && of_function.consistent() && of_function.overall.exact == 3);
  EXPECT(audit(tiny, std::vector<double>(12, 1.5), job).overall.overestimated == 3);
  EXPECT_THROWS(InputError, audit(tiny, std::vector<double>(11), job));
}

}  // namespace

int main(int count, char** values) try {
  if (count != 2) throw std::runtime_error("usage: release-gen FOLDER");
  const fs::path release = fs::canonical(values[1]);
  const Sandbox sandbox;
  second_example();
  generating();
  watching_and_stopping();
  jobs();
  headers(release / "tables");
  entries(release / "tables");
  verifying(release / "tables");
  checkpoints(release / "checkpoints");
  distributions();
  Job job;
  const Census census(standard({3, 3}), Rules::single, Catalog(), job);
  every_state(census, job);
  samples(census, job);
  audits(census, job);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
