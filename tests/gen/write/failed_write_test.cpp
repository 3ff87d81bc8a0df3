// The linker sends the product's pwrite, fsync, rename and flock here, so that any one of them can
// fail.
#include <sys/types.h>
#include <sys/wait.h>

#include <atomic>
#include <cerrno>

#include "lookup/os/atomic_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace {

std::atomic<int> calls_until_failure = -1;
bool writes_are_short = false;
int flock_error = 0;

bool fails_now() {
  if (calls_until_failure < 0 || calls_until_failure-- != 0) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace

extern "C" {
ssize_t __real_pwrite(int file, const void* bytes, size_t size, off_t offset);
int __real_fsync(int file);
int __real_rename(const char* from, const char* to);
int __real_flock(int file, int operation);

ssize_t __wrap_pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return fails_now() ? -1
                     : __real_pwrite(file, bytes, writes_are_short ? (size + 1) / 2 : size, offset);
}
int __wrap_flock(int file, int operation) {
  if (flock_error == 0) return __real_flock(file, operation);
  errno = flock_error;
  return -1;
}
int __wrap_fsync(int file) { return fails_now() ? -1 : __real_fsync(file); }
int __wrap_rename(const char* from, const char* to) {
  return fails_now() ? -1 : __real_rename(from, to);
}
}

namespace tilebase::test {

TEST_CASE("the old table survives a failure of the Nth write", "[generate]") {
  const Scratch folder;
  write_file(folder / "table", "the old table");
  Job job({2});
  int failures = 0;
  for (;; ++failures) {
    calls_until_failure = failures;
    const std::string error = error_of<SystemError>([&] {
      generate_table(corner_puzzle({2, 5}), Encoding::full, folder / "table", job);
    });
    calls_until_failure = -1;
    REQUIRE(folder.names() == std::vector<std::string>{"table"});
    if (error.empty()) break;
    REQUIRE(has(error, "No space left on device; free some space"));
    REQUIRE(read_file(folder / "table") == "the old table");
  }
  CHECK(failures >= 10);
  CHECK(TableFile(folder / "table").header().states == 1'814'400);
}

TEST_CASE("a sweep on disk goes on after a failure of the Nth write", "[generate]") {
  const Puzzle puzzle = corner_puzzle({2, 5}, GENERATE(Rules::single, Rules::multi));
  const Bytes expected = table_bytes(puzzle, Encoding::compact);
  const Scratch folder;
  const GenerateOptions options{.rules = puzzle.rules,
                                .layout = Encoding::compact,
                                .job = {.threads = 2, .checkpoints = {folder.path(), {}}},
                                .path = folder / "table",
                                .memory = 300'000};
  // Each run gets a little further, so the failures fall in every kind of write.
  int failures = 0;
  for (;; ++failures) {
    calls_until_failure = 3 * failures;
    const std::string error = error_of<SystemError>([&] { generate(puzzle.goal(), options); });
    calls_until_failure = -1;
    if (error.empty()) break;
    REQUIRE(has(error, "No space left on device"));
  }
  CHECK(failures >= 10);
  CHECK(folder.names() == std::vector<std::string>{"table"});
  CHECK((read_file(folder / "table") == std::string(expected.begin(), expected.end())));
}

TEST_CASE("short writes lose nothing", "[generate]") {
  const Scratch folder;
  Job job;
  writes_are_short = true;
  generate_table(corner_puzzle({3, 3}), Encoding::full, folder / "table", job);
  writes_are_short = false;
  const Bytes expected = table_bytes(corner_puzzle({3, 3}), Encoding::full);
  CHECK((read_file(folder / "table") == std::string(expected.begin(), expected.end())));
}

TEST_CASE("an abandoned temporary is removed, and a live one is not", "[generate]") {
  const Scratch folder;
  write_file(folder / ".table.tilebase-part-1", "left by a killed run");
  AtomicFile first(folder / "table");
  AtomicFile second(folder / "table");
  CHECK(folder.names().size() == 2);
  first.write(0, bytes_of("first"));
  second.write(0, bytes_of("second"));
  second.commit();
  first.commit();
  CHECK(folder.names() == std::vector<std::string>{"table"});
  CHECK(read_file(folder / "table") == "first");
}

TEST_CASE("with no locks, a temporary is removed only if its writer is known to be gone",
          "[generate]") {
  const Scratch folder;
  const std::string foreign = ".table.tilebase-part-1-2147483647-1";
  write_file(folder / foreign, "from another machine");
  flock_error = GENERATE(ENOLCK, ENOSYS, EOPNOTSUPP);
  const pid_t killed = fork();
  if (killed == 0) {
    const AtomicFile abandoned(folder / "table");
    _exit(0);
  }
  waitpid(killed, nullptr, 0);
  CHECK(folder.names().size() == 2);
  AtomicFile first(folder / "table");
  const AtomicFile second(folder / "table");
  flock_error = 0;
  first.write(0, bytes_of("first"));
  first.commit();
  CHECK(read_file(folder / "table") == "first");
  CHECK(folder.names().size() == 3);  // the table, the second's and the foreign one
  CHECK(fs::exists(folder / foreign));
}

TEST_CASE("a link is written through, and a folder is refused", "[generate]") {
  const Scratch folder;
  write_file(folder / "real", "old");
  fs::create_symlink("real", folder / "link");
  AtomicFile file(folder / "link");
  file.write(0, bytes_of("new"));
  file.commit();
  CHECK(read_file(folder / "real") == "new");
  CHECK(has(error_of<SystemError>([&] { const AtomicFile refused(folder.path()); }),
            "not an ordinary file"));
}

}  // namespace tilebase::test
