// Moves and pictures, which need no table.
#include "rows.hpp"

namespace tilebase::python {
namespace {

// One call's keywords.
struct Mover {
  Rules rules;
  Convention convention;
  int threads;

  std::vector<std::string> names(Size size) const {
    std::vector<std::string> all;
    for (const Move move : all_moves({size.first, size.second}, rules))
      all.push_back(name_of(move));
    return all;
  }

  Board apply(const Board& start, const std::string& text) const {
    return after_path(start, parse_path(text, start, rules, convention), rules);
  }

  py::tuple tiles_after(const Board& start, const std::string& text) const {
    return tuple_of(apply(start, text));
  }

  // One text is for every board.
  void apply_texts(const Rows& boards, const std::vector<std::string>& texts) const {
    for_rows(boards.size(), threads, [&](std::size_t row) {
      const Board start = boards[row];
      boards.set(row,
                 in_row(row, [&] { return apply(start, texts.at(texts.size() == 1 ? 0 : row)); }));
    });
  }

  void apply_actions(const Rows& boards, const py::buffer& actions, std::size_t each,
                     bool skip_illegal) const {
    const std::vector<Move> columns = columns_of(boards.shape(), rules, convention);
    const py::buffer_info array = actions.request();
    const auto all = items_of<const std::int64_t>(array, boards.size() * each);
    const auto act = [&](std::int64_t action, Board& board) {
      if (action < -1 || action >= std::ssize(columns)) {
        throw InputError(std::to_string(action) + " is no action; use 0 to " +
                         std::to_string(columns.size() - 1) + ", or -1 for none");
      }
      if (action != -1 && board.allows(columns[action], rules))
        return board.apply_unchecked(columns[action]);
      if (action == -1 || skip_illegal) return;
      throw InputError("action " + std::to_string(action) + " is not legal on " + to_string(board) +
                       "; give skip_illegal=True to pass over it");
    };
    for_rows(boards.size(), threads, [&](std::size_t row) {
      Board board = boards[row];
      for (const std::int64_t action : all.subspan(row * each, each))
        in_row(row, [&] { act(action, board); });
      boards.set(row, board);
    });
  }

  std::vector<std::string> legal(const Board& start) const {
    return names_of(legal_moves(start, start.blank(), rules), start, rules, {convention});
  }

  void legal_masks(const Rows& boards, const py::buffer& out) const {
    const std::vector<Move> columns = columns_of(boards.shape(), rules, convention);
    const py::buffer_info array = out.request(true);
    const auto mask = items_of<bool>(array, boards.size() * columns.size());
    for_rows(boards.size(), threads, [&](std::size_t row) {
      const Board board = boards[row];
      mark(legal_moves(board, board.blank(), rules), columns, row, mask);
    });
  }

  std::string rewrite(const std::string& text, const std::optional<Board>& start,
                      bool inverts) const {
    RewriteOptions options{.rules = rules, .start = start};
    if (convention != Convention::blank) options.convention = convention;
    return (inverts ? invert_moves(text, options) : simplify_moves(text, options)).text;
  }

  std::string svg(const Board& start, const std::string& text, bool every_board) const {
    return to_svg(start, parse_path(text, start, rules, convention), rules, {convention},
                  every_board);
  }

  std::string handout(const Rows& boards, const std::vector<std::string>& ids, bool as_html) const {
    std::vector<Exercise> exercises;
    for (std::size_t row = 0; row < boards.size(); ++row) {
      const Board start = boards[row];
      exercises.push_back({ids.at(row), start, boards.goal_of(start), rules});
    }
    return (as_html ? handout_as_html : handout_as_svg)(exercises, convention);
  }
};

std::string draw_board(const ParsedQuestion& asked, bool marks_unsolvable) {
  const bool is_marked = marks_unsolvable && !can_reach(asked.start, asked.goal, asked.rules);
  return is_marked ? unsolvable_to_svg(asked.start) : to_svg(asked.start);
}

}  // namespace

void bind_moves(py::module_& module) {
  module.def("draw_board", draw_board);
  py::class_<Mover>(module, "Mover")
      .def(py::init([](const std::string& rules, const std::string& moves, int threads) {
        return Mover{choice_of<Rules>("rules", rules, rules_names),
                     choice_of<Convention>("moves", moves, convention_names), threads};
      }))
      .def("names", &Mover::names)
      .def("apply", &Mover::tiles_after)
      .def("apply_texts", &Mover::apply_texts)
      .def("apply_actions", &Mover::apply_actions)
      .def("legal", &Mover::legal)
      .def("legal_masks", &Mover::legal_masks)
      .def("rewrite", &Mover::rewrite)
      .def("svg", &Mover::svg)
      .def("handout", &Mover::handout);
}

}  // namespace tilebase::python
