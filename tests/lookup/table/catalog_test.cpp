// Which of the tables in the folders answers.
#include <fstream>

#include "lookup/os/wait.hpp"
#include "lookup/table/table_folders.hpp"
#include "tests/lookup/child.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase::test {
namespace {

const Board ten_cells = goal_board(NamedGoal::standard, {2, 5});
const Board hardest_of_ten = parse_board("05321/94876");  // the published 55 moves

fs::path put_table(const Puzzle& puzzle, Encoding encoding, const fs::path& folder) {
  fs::create_directories(folder);
  fs::path path = folder / table_file_name(puzzle, encoding);
  Job job({1});
  generate_table(puzzle, encoding, path, job);
  return path;
}

// Returns the first of the files.
fs::path put_patterns(const char* partition, const fs::path& folder) {
  return generate(ten_cells, {.patterns = partition, .folder = folder, .job = {1}}).front();
}

}  // namespace

TEST_CASE("full comes before compact, and then a file before a built-in table", "[table]") {
  const Scratch folder;
  const Puzzle single = corner_puzzle({2, 3});               // the built-in table is full
  const Puzzle multi = corner_puzzle({2, 3}, Rules::multi);  // and this one compact
  const auto found = [&](const Puzzle& puzzle) {
    return Catalog({folder.path()}).find(puzzle)->file().name();
  };
  put_table(single, Encoding::compact, folder.path());
  CHECK(found(single) == "built-in 2x3-single-blank-r2c3-full.tlb");
  CHECK(found(multi) == "built-in 2x3-multi-blank-r2c3-compact.tlb");
  for (const auto& [puzzle, encoding] :
       {std::pair(single, Encoding::full), {multi, Encoding::compact}, {multi, Encoding::full}}) {
    const fs::path path = put_table(puzzle, encoding, folder.path());
    CHECK(found(puzzle) == path.string());
  }
  CHECK(Catalog({folder.path()}).find(corner_puzzle({2, 5})) == nullptr);
}

TEST_CASE("a damaged or misnamed file is not passed over", "[table]") {
  const Scratch folder;
  const Puzzle puzzle = corner_puzzle({3, 3});
  const fs::path path = folder / table_file_name(puzzle, Encoding::full);
  const auto find = [&] { Catalog({folder.path()}).find(puzzle); };
  fs::rename(put_table(corner_puzzle({2, 3}), Encoding::full, folder.path()), path);
  CHECK(has(error_of<TableError>(find), "misnamed"));
  write_file(path, "rubbish");
  CHECK(has(error_of<TableError>(find), "not a tilebase table"));
}

TEST_CASE("a catalog takes up each better table as it appears", "[table]") {
  const Scratch folder;
  const Puzzle puzzle = corner_puzzle({2, 5});
  TableFolders folders({folder.path()});
  CHECK(folders.find_patterns(puzzle) == nullptr);
  put_patterns("3-3-3", folder.path());
  const auto weak = folders.find_patterns(puzzle);
  CHECK((weak->size() == 3 && folders.find_patterns(puzzle) == weak));
  const fs::path member = put_patterns("4-5", folder.path());
  CHECK(folders.find_patterns(puzzle)->size() == 2);
  fs::remove(member);
  CHECK(folders.find_patterns(puzzle)->size() == 2);
  CHECK(TableFolders({folder.path()}).find_patterns(puzzle)->size() == 3);
  for (const Encoding encoding : {Encoding::compact, Encoding::full}) {
    put_table(puzzle, encoding, folder.path());
    CHECK(folders.find_table(puzzle)->header().encoding == encoding);
  }
}

TEST_CASE("a solver that is kept takes up a better set, and then a whole table", "[table]") {
  const Scratch folder;
  put_patterns("2-2-2-3", folder.path());
  const Solver solver(ten_cells, Catalog({folder.path()}));
  const int weak = solver.lower_bound(hardest_of_ten);
  put_patterns("4-5", folder.path());
  CHECK(wait_until(Deadline(60), [&] { return solver.lower_bound(hardest_of_ten) > weak; }));
  put_table(corner_puzzle({2, 5}), Encoding::compact, folder.path());
  CHECK(wait_until(Deadline(60),
                   [&] { return solver.distance(hardest_of_ten) == 55 && solver.has_table(); }));
}

TEST_CASE("a table that this user cannot read is passed over, with one warning", "[table]") {
  const Scratch folder;
  fs::permissions(folder.path(), fs::perms(0755));
  put_patterns("3-3-3", folder.path());
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
    fs::permissions(entry.path(), fs::perms(0644));
  }
  const fs::path hidden = GENERATE(true, false)
                              ? put_table(corner_puzzle({2, 5}), Encoding::compact, folder.path())
                              : put_patterns("2-7", folder.path());
  fs::permissions(hidden, fs::perms::none);
  const std::string told = as_another_user([&] {
    std::string text;
    const Catalog catalog({.folder = folder.path(), .on_warning = [&](const Message& warning) {
                             text += warning.cause + "\n";
                           }});
    const Solver first(ten_cells, catalog);
    const Solver solver(ten_cells, catalog);
    const int distance = solver.distance(ten_cells.after({Direction::left})).value();
    return text + std::to_string(distance) + (solver.has_patterns() ? " by patterns" : "");
  });
  CHECK(told ==
        "cannot read " + hidden.string() + ": Permission denied, so it is not used\n1 by patterns");
}

TEST_CASE("the folders of XDG_DATA_DIRS are read, and never written", "[table]") {
  const Scratch own;
  const Scratch shared;
  const fs::path path = put_table(corner_puzzle({2, 5}), Encoding::compact, shared / "b/tilebase");
  put_table(corner_puzzle({2, 5}), Encoding::full, shared / "relative/tilebase");
  const auto with_shared = [&](const std::function<std::string()>& work) {
    return in_child([&] {
      fs::current_path(shared.path());
      const std::string list =
          "relative::" + (shared / "a").string() + ":" + (shared / "b").string();
      setenv("XDG_DATA_DIRS", list.c_str(), 1);
      setenv("TILEBASE_TABLES", own.path().c_str(), 1);
      unsetenv("TILEBASE_GENERATE");
      return work();
    });
  };
  const auto found = [](const CatalogOptions& options) {
    const auto table = Catalog(options).find(corner_puzzle({2, 5}));
    return table ? table->file().name() : "none";
  };
  CHECK(with_shared([&] { return found({}); }) == path.string());
  CHECK(with_shared([&] { return found({.folder = {}}); }) == "none");
  CHECK(with_shared([&] { return found({.file = own.path()}); }) == "none");
  CHECK(with_shared([&] {
          for (const char* name : {"TILEBASE_TABLES", "XDG_DATA_HOME", "HOME"}) unsetenv(name);
          return found({});
        }) == path.string());
  CHECK(with_shared([&] {
          const Catalog catalog({.provider = generating_provider()});
          return Solver(ten_cells, catalog, {.rules = Rules::multi, .threads = 1}).make_tables()
                     ? "made"
                     : "none";
        }) == "made");
  CHECK(own.names() == std::vector<std::string>{"2x5-multi-blank-r2c5-compact.tlb"});
  CHECK(tables_in(path.parent_path()) == std::vector{path});
  CHECK_FALSE(fs::exists(shared / "a"));
}

TEST_CASE("a pattern database that is changed in place is checked again", "[table]") {
  const Scratch folder;
  const fs::path path = put_patterns("4-5", folder.path());
  const Solver solver(ten_cells, Catalog({folder.path()}));
  REQUIRE(solver.distance(hardest_of_ten) == 55);
  const std::string whole = read_file(path);
  const auto rewrite = [&](const std::string& bytes) {
    const auto before = fs::last_write_time(path);
    std::ofstream(path, std::ios::binary) << bytes;
    fs::last_write_time(path, before + std::chrono::seconds(1));  // whatever the clock's tick
  };
  rewrite("");  // a probe of the mapping would now raise SIGBUS
  CHECK_THROWS_AS(solver.distance(hardest_of_ten), TableError);
  CHECK_THROWS_AS(solver.lower_bound(hardest_of_ten), TableError);
  rewrite(whole.substr(0, whole.size() - 1) + static_cast<char>(whole.back() ^ 1));
  CHECK(has(error_of<TableError>([&] { solver.distance(hardest_of_ten); }), "checksum"));
  rewrite(whole);
  CHECK(solver.distance(hardest_of_ten) == 55);
}

#ifdef __linux__
TEST_CASE("a pattern database is mapped from its file, so that processes share it", "[table]") {
  const Scratch folder;
  const fs::path path = fs::canonical(put_patterns("4-5", folder.path()));
  const Solver solver(ten_cells, Catalog({folder.path()}));
  CHECK(solver.distance(hardest_of_ten) == 55);
  std::ifstream maps("/proc/self/maps");
  std::string line;
  while (std::getline(maps, line) && !line.ends_with(path.string())) {
  }
  CHECK(has(line, " r--"));
}
#endif

}  // namespace tilebase::test
