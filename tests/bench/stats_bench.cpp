#include "tests/bench/figures.hpp"
#include "tests/support/process.hpp"

namespace tilebase::bench {

// The folder has no table under its own name, so the 3x4 analyses include their sweep.
void add_stats_benchmarks(const test::Scratch& folder) {
  const std::string program = TILEBASE_BIN_DIR "/tilebase-stats";
  const auto stats = [&](std::vector<std::string> words) {
    words.insert(words.begin(), program);
    words.insert(words.end(), {"--threads", "2", "--tables", folder.path()});
    return words;
  };
  add_command("stats/3x3/depths", stats({"3x3"}), 500);
  const std::vector<std::string> stored{program, "--table", folder / "stored"};
  add_command("stats/3x4/depths", stored, 500, [&folder] {
    if (std::filesystem::exists(folder / "stored")) return;
    test::run("tilebase-gen 3x4 --layout compact -o stored", folder);
  });
  add_command("stats/3x4/hardest", stats({"hardest", "3x4"}), 3);
  add_command("stats/3x4/sample",
              stats({"sample", "3x4", "--depth", "36", "--count", "1000", "--seed", "1"}), 3);
  add_command("stats/3x4/audit", stats({"audit", "3x4", "--heuristic", "linear-conflict"}), 1);
  // Their tables are made first, in a folder of their own.
  const auto drawing = [&](const std::string& name, std::vector<std::string> words) {
    words.insert(words.begin(), program);
    words.insert(words.end(), {"--seed", "1", "--threads", "2", "--tables", folder / "drawing"});
    add_command(name, words, 1, [&folder] {
      test::run("test -d drawing || tilebase-gen 4x4 --tables drawing", folder);
    });
  };
  drawing("stats/4x4/estimate", {"4x4", "--estimate", "10000"});
  drawing("stats/4x4/sample",
          {"sample", "4x4", "--depth", "10..60", "--per-depth", "--count", "100"});
}

}  // namespace tilebase::bench
