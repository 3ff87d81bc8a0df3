#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {

TEST_CASE("inverted moves undo, and simplified ones do the same, in every notation", "[text]") {
  for_seeds(300, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board start = random_board({between(2, 5, random), between(2, 5, random)}, random);
    Board end = start;
    Path path;
    for (int left = between(2, 30, random); left > 0; --left) {
      const std::vector<Move> moves = legal_moves(end, end.blank(), rules);
      end.apply(path.emplace_back(moves[random() % moves.size()]));
    }
    const Notation notation{static_cast<Convention>(random() % 4),
                            static_cast<Style>(random() % 6)};
    const std::string text = to_string(start, path, rules, notation);
    CAPTURE(to_string(start), text);
    RewriteOptions options{rules, notation.convention, notation.style, start};
    const std::string back = invert_moves(text, options).text;
    REQUIRE(replayed(end, parse_path(back, end, rules, notation.convention), rules) == start);
    const WrittenPath simple = simplify_moves(text, options);
    const Path kept = parse_path(simple.text, start, rules, notation.convention);
    REQUIRE((replayed(start, kept, rules) == end && kept.size() == simple.length));
    for (std::size_t at = 1; at < kept.size(); ++at)
      REQUIRE(!is_wasted(kept[at - 1], kept[at], rules));

    const bool of_tiles = notation.convention == Convention::numbers;
    if (notation.convention == Convention::boards || (of_tiles && rules == Rules::multi)) return;
    options.start.reset();
    if (of_tiles) options.style.reset();
    REQUIRE(invert_moves(text, options).text == back);
    REQUIRE(simplify_moves(text, options).text == simple.text);
  });
}

TEST_CASE("moves are rewritten with no board, or refused", "[text]") {
  CHECK(invert_moves("ULDRR").text == "LLURD");
  CHECK(simplify_moves("ULRDRR").text == "RR");
  CHECK(simplify_moves("R R L3 U", {Rules::multi}).text == "L U");
  CHECK(simplify_moves("U L DR", {Rules::diagonal}).text == "U L DR");
  CHECK(invert_moves("123456078 -> 123456708").text == "123456708 -> 123456078");
  CHECK(has(error_of([] { invert_moves("8218"); }), "one tile or several"));
  CHECK(has(error_of([] { invert_moves("4 8", {Rules::multi}); }), "give the start"));
  CHECK(has(error_of([] { invert_moves("R100", {Rules::multi}); }), "no board has room"));
  CHECK(has(error_of([] { invert_moves("R99999999999"); }), "limit of 10,000,000"));
  CHECK(has(error_of([] { parse_path("UU", parse_board("a1")); }), "at move 2, U takes"));
}

}  // namespace tilebase::test
