#include "gen/plan/plan.hpp"

#include "lookup/table/folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::test {

TEST_CASE("a job that does not fit is refused with the figures and what would", "[store]") {
  const auto refusal = [](Shape shape, Encoding layout, Resources available) {
    return error_of<SystemError>([&] { require_room(shape, Rules::single, layout, available); });
  };
  CHECK(refusal({2, 7}, Encoding::compact, {13e9, 6e9}).empty());
  CHECK(has(refusal({2, 7}, Encoding::full, {24e9, 1e12}), "--layout compact would fit"));
  CHECK(has(refusal({2, 7}, Encoding::compact, {24e9, 1e9}),
            "only 1 GB of disk is free; --count-only"));
  const std::string too_big = refusal({3, 5}, Encoding::compact, {24e9, 1e12});
  CHECK(has(too_big, "needs 175 GB of memory and 82 GB of disk, and only 24 GB of memory"));
  CHECK(has(too_big, "2x7 would fit"));
  CHECK(has(refusal({100, 100}, Encoding::compact, {24e9, 1e12}), "2x7 would fit"));
}

TEST_CASE("the disk that is planned is enough, and not far more", "[store]") {
  for (const Rules rules : all_rules) {
    for (const Encoding layout : {Encoding::full, Encoding::compact}) {
      for (const Shape shape : {Shape{3, 3}, {2, 5}}) {
        const auto size =
            static_cast<double>(table_bytes(corner_puzzle(shape, rules), layout).size());
        CHECK(size <= resources_needed(shape, rules, layout).disk);
        CHECK(size >= resources_needed(shape, rules, layout).disk / 2);
      }
    }
  }
}

TEST_CASE("the command for fast answers never needs gigabytes", "[store]") {
  const auto command = [](Shape shape, Rules rules) {
    return in_plain_words(generating_for_speed(goal_board(NamedGoal::standard, shape), rules));
  };
  CHECK(command({3, 4}, Rules::multi) == "generate a table with shape 3x4, rules multi");
  CHECK(command({2, 7}, Rules::single) == "generate a table with shape 2x7, patterns");
  CHECK(command({4, 4}, Rules::single) == "generate a table with shape 4x4");
  CHECK(command({2, 7}, Rules::multi).empty());
  CHECK(command({6, 6}, Rules::single).empty());
}

}  // namespace tilebase::test
