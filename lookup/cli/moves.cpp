// tilebase-lookup apply, invert and simplify, which need no goal.
#include "lookup/cli/commands.hpp"
#include "lookup/cli/reply.hpp"

namespace tilebase::cli {

void print_applied(const Request& request, const Board& start, Rules rules,
                   const std::string& moves) {
  const Options& options = request.options;
  const Notation notation = request.notation;
  const Path path = parse_path(moves, start, rules, notation.convention, request.reading.style);
  const Board end = after_path(start, path, rules);
  std::string out;
  if (options.form() == Format::json) {
    Json json(out);
    json.open().field("shape", start.shape()).field("start", start);
    if (rules != Rules::single) json.field("rules", rules);
    json.field("length", path.size()).field("board", end);
    if (options.goal) json.field("solved", is_solved(end, request.goal.on(end.shape())));
    json.close();
  } else if (options.form() == Format::svg) {
    out = options.boards ? to_svg(start, path, rules, notation, true) : to_svg(end);
  } else if (options.boards) {
    draw_boards(start, path, rules, notation, out);
  } else {
    out = to_string(end) + "\n";
  }
  flush(out);
}

void print_rewritten(const Request& request, bool inverts, const std::optional<Board>& start,
                     Rules rules, const std::string& moves) {
  const Options& options = request.options;
  const WrittenPath path = (inverts ? invert_moves : simplify_moves)(
      moves, {rules, options.moves.value(), options.style.value(), start, request.reading.style});
  if (options.form() == Format::text) return print(path.text + "\n");
  std::string out;
  Json(out)
      .open()
      .field("moves", path.text)
      .field("notation", convention_names[static_cast<int>(path.convention)])
      .field("length", path.length)
      .close();
  flush(out);
}

}  // namespace tilebase::cli
