// Boards, goals and places for tables, between Python and the library.
#include <cstdio>

#include "rows.hpp"

namespace tilebase::python {
namespace {

BoardStyle style_of(const std::optional<Size>& size, const std::optional<std::string>& lock) {
  BoardStyle style;
  if (size) style.shape = Shape{size->first, size->second};
  if (lock) style.locked = parse_locks(*lock);
  return style;
}

// One call's goal, shape, locks and rules, under which its boards are read.
struct Reader {
  Reader(const std::string& goal_text, const std::optional<Size>& size,
         const std::string& rules_name, const std::optional<std::string>& lock)
      : goal(goal_text, style_of(size, lock)),
        rules(choice_of<Rules>("rules", rules_name, rules_names)) {}

  std::optional<Size> stated_size() const {
    const BoardStyle& style = goal.style();
    const std::optional<Shape> shape = style.shape ? style.shape : style.usual_shape;
    return shape ? std::optional(size_of(*shape)) : std::nullopt;
  }

  ParsedQuestion question(const std::string& text) const {
    return parse_question(text, goal, rules);
  }

  Target target(Size size) const {
    const Shape shape{size.first, size.second};
    if (const std::optional<Shape> stated = goal.style().shape; stated && *stated != shape) {
      throw InputError({"the boards are " + to_string(shape) + ", not " + to_string(*stated), "",
                        leave_out(Setting::shape)});
    }
    return {goal.on(shape), rules, goal.name()};
  }

  // For a batch that begins with this question, which may have brought a goal of its own.
  Target target_like(const ParsedQuestion& first) const {
    const std::optional<NamedGoal> name = goal.name();
    const bool is_named = name && goal_for(*name, first.start) == first.goal;
    return {first.goal, first.rules, is_named ? name : std::nullopt};
  }

  void read_into(const Rows& rows, const std::vector<std::string>& texts, int threads) const {
    for_rows(rows.size(), threads, [&](std::size_t row) {
      in_row(row, [&] {
        const ParsedQuestion asked = question(texts.at(row));
        require_same_shape(asked.start, rows.target().goal);
        if (asked.goal != rows.goal_of(asked.start) || asked.rules != rows.target().rules ||
            locked_in(asked.goal) != locked_in(rows.target().goal)) {
          throw InputError(Message{"its goal or its rules are not those of the first board",
                                   "ask about it in another call"});
        }
        rows.set(row, asked.start);
      });
    });
  }

  WrittenGoal goal;
  Rules rules;
};

void warn_in_python_terms(const Message& message) {
  warn_later(to_string(message, in_python_terms));
}

// The line that says that tables are being made cannot wait for the call to end, as a warning does.
TableProvider provider() {
  const auto say = [](const std::string& line) {
    std::fprintf(stderr, "tilebase: %s\n", line.c_str());
  };
  TableProvider tables = generating_provider({.on_note = say, .wording = in_python_terms});
  tables.make = [make = tables.make](TableRequest request) {
    request.threads = job_threads(request.threads);
    make(request);
  };
  return tables;
}

Tablebase tablebase_of(const Tables& tables, bool generates) {
  CatalogOptions options{.on_warning = warn_in_python_terms};
  if (tables) {
    const bool is_file = tables->ends_with(".tlb") || std::filesystem::is_regular_file(*tables);
    (is_file ? options.file : options.folder) = *tables;
  }
  if (generates) options.provider = provider();
  return Tablebase(options);
}

}  // namespace

void bind_boards(py::module_& module) {
  const py::class_<Board> opaque(module, "Board");
  py::class_<Target>(module, "Puzzle")
      .def_property_readonly("shape", [](const Target& one) { return size_of(one.goal.shape()); })
      .def_property_readonly("rules", [](const Target& one) { return name_of(one.rules); });
  py::class_<ParsedQuestion>(module, "Question")
      .def_readonly("start", &ParsedQuestion::start)
      .def_property_readonly("puzzle", [](const ParsedQuestion& one) {
        return Target{one.goal, one.rules, std::nullopt};
      });
  py::class_<Rows>(module, "Rows").def(py::init<const py::buffer&, const Target&>());
  py::class_<Reader>(module, "Reader")
      .def(py::init<const std::string&, const std::optional<Size>&, const std::string&,
                    const std::optional<std::string>&>())
      .def_property_readonly("shape", &Reader::stated_size)
      .def_property_readonly("rules", [](const Reader& one) { return name_of(one.rules); })
      .def("question", &Reader::question)
      .def("puzzle", &Reader::target)
      .def("puzzle_like", &Reader::target_like)
      .def("read_into", &Reader::read_into);
  py::class_<Tablebase>(module, "Tablebase").def(py::init(&tablebase_of));
  module.def("parse_shape", [](const std::string& text) { return size_of(parse_shape(text)); });
}

Heuristic heuristic_named(const std::string& name, const std::optional<std::string>& patterns) {
  const auto heuristic = choice_of<Heuristic>("heuristic", name, heuristic_names);
  if (!patterns || heuristic == Heuristic::patterns) return heuristic;
  throw InputError({name + " uses no pattern databases", "ask for the heuristic 'patterns'",
                    leave_out(Setting::patterns)});
}

py::object text_of(const std::string& bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

std::vector<std::string> names_of(std::span<const Move> moves, const Board& start, Rules rules,
                                  Notation notation) {
  std::vector<std::string> names;
  for (const Move& move : moves) names.push_back(to_string(start, {&move, 1}, rules, notation));
  return names;
}

py::object object_of(Tile tile) {
  return item_of(tile) < 0 ? py::cast(name_of_tile(tile)) : py::cast(number_of(tile));
}

py::tuple tuple_of(const Board& board) {
  py::tuple tiles(board.tiles().size());
  for (int cell = 0; cell < board.shape().cells(); ++cell) tiles[cell] = object_of(board[cell]);
  return tiles;
}

}  // namespace tilebase::python
