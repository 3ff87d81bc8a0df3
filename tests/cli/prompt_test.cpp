// Editing at the prompt, and its commands.
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

TEST_CASE("the prompt keeps a goal, edits a line and recalls it, in any locale", "[cli]") {
  const Scratch folder;
  Process lookup("LC_ALL=C tilebase-lookup --distance", folder.path(), 80);
  const auto reply = [&](const std::string& keys, const std::string& prompt = "Start: ") {
    lookup.type(keys + "\n");
    return lookup.read_until(prompt);
  };
  const std::string up = "\x1b[A";
  const std::string left = "\x1b[D";
  lookup.read_until("Start: ");
  CHECK(has(reply("goal spirl"), "not a goal"));
  CHECK(has(reply("goal spiral"), "The goal is now spiral."));
  CHECK(has(reply("28310475" + left + "6"), "\n4\r\n"));
  CHECK(has(reply("２８３１６４７０５"), "\n5\r\n"));
  CHECK(has(reply(up + up), "\n4\r\n"));
  reply("goal 123/450");
  CHECK(has(reply("1 2 3 4 0 5"), "\n1\r\n"));  // it has the goal's shape
  reply("goal");
  reply("a1", "Goal [standard]: ");
  CHECK(has(reply(""), "\n-1\r\n"));
  lookup.type("quit\n");
  CHECK(lookup.finish().code == 0);
}

}  // namespace tilebase::test
