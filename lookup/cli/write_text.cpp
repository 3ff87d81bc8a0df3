// Results for a person: a page for a board that came alone, and a line for each board of a file.
#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "lookup/cli/writer.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

// The longest 3x3 path just fits.
constexpr std::size_t max_cells_drawn_unasked = 280;
constexpr std::size_t max_cells_in_memory = 100'000;

std::string meaning(const Question& question) {
  return std::string(meaning_of(question.notation().convention));
}

// The start and each board after it, side by side.
void draw_boards(const Question& question, const Path& path, std::string& out) {
  const Canvas canvas = canvas_of(STDOUT_FILENO);
  Board board = question.start();
  const Notation notation = for_captions(board, question.notation());
  std::vector<Panel> panels{{"start", board}};
  for (const Move& move : path) {
    if (panels.size() * board.tiles().size() > max_cells_in_memory) {
      flush(out += side_by_side(std::exchange(panels, {}), canvas) + "\n");
    }
    const std::string name = to_string(board, {&move, 1}, question.rules(), notation);
    const Tile moved = board.has_alike_tiles() ? blank_tile : board.tile_moved_by(move);
    board.apply(move);
    panels.push_back({std::to_string(&move - path.data() + 1) + ": " + name, board, moved});
  }
  out += side_by_side(panels, canvas);
}

std::string heading(const Question& question, Canvas canvas) {
  const Board& goal = question.solver->goal();
  const std::optional<NamedGoal> name = recognise_goal(goal);
  const std::vector<Panel> panels{
      {"Start", question.start()},
      {name ? "Goal (" + std::string(name_of(*name)) + ")" : "Goal", goal}};
  std::string locks;
  for (const Tile tile : locked_in(goal))
    locks += (locks.empty() ? "; locked: " : ", ") + name_of_tile(tile);
  return in_words(goal.shape()) + unusual_rules(question.rules()) + locks + "\n\n" +
         side_by_side(panels, canvas) + "\n";
}

std::string other_goals(const Board& start) {
  std::string text;
  for (const NamedGoal name : goals_reached_by(start)) {
    const Board goal = goal_board(name, start.shape());
    text += "  --goal " + std::string(name_of(name));
    text += goal.shape().cells() <= 25 ? " (" + to_string(goal) + ")\n" : "\n";
  }
  return text.empty()
             ? "It reaches none of the common goals. Exchanging any two tiles would mend that.\n"
             : "Of the common goals, it does reach:\n" + text;
}

// The boards as they were understood, the verdict, and the path or why there is none.
void write_page(const Question& question, const Answer& answer, std::string& out) {
  const Board& start = question.start();
  const Canvas canvas = canvas_of(STDOUT_FILENO);
  const auto look = [&](const std::string& code) {
    return canvas.colour ? "\x1b[" + code + "m" : "";
  };
  out += heading(question, canvas);
  if (!answer.solution) {
    const Board& goal = question.solver->goal();
    out += look("1;31") + "Unsolvable" + look("0") + ": " +
           (goal.has_walls() ? why_unsolvable(start, goal, question.rules()) + ".\n"
                             : "no move changes this parity.\n" + explain_parity(start, goal) +
                                   other_goals(start));
    return;
  }
  const Path& path = answer.solution->path;
  out += look("1;32") + "Solvable" + look("0") + " in " + counted(path.size(), "move");
  if (path.empty()) {
    out += ": the start is the goal.\n";
    return;
  }
  const std::string reservation = reservation_about(question, answer);
  out += ", " + (reservation.empty() ? "the fewest possible" : reservation) + ".\nMoves (" +
         meaning(question) + "): " + look("1");
  question.append_moves(path, out);
  out += look("0") + "\n\n";
  if (question.options().boards || path.size() * start.tiles().size() <= max_cells_drawn_unasked) {
    draw_boards(question, path, out);
  } else {
    out += "Give --boards to see the boards along the way.\n";
  }
}

void write_line(const Question& question, const Answer& answer, std::string& out) {
  out.append(to_string(question.start())).append(" to ");
  out.append(goal_to_string(question.solver->goal())).append(": ");
  if (!answer.solution) {
    out += "unsolvable\n";
    return;
  }
  const Path& path = answer.solution->path;
  out += counted(path.size(), "move");
  const std::string reservation = reservation_about(question, answer);
  if (!reservation.empty()) out += ", " + reservation;
  if (!path.empty()) {
    question.append_moves(path, out += ": ");
    out.append(" (").append(meaning_of(question.notation().convention)) += ')';
  }
  out += '\n';
}

void write_alternatives(const Question& question, Answer& answer, std::string& out) {
  const char* lead = question.in_batch ? "  " : "\n";
  if (answer.hints) {
    out += lead + ("Each move (" + meaning(question) + ") and the distance after it:\n");
    for (const Hint& hint : *answer.hints) {
      out += "  " + question.moves({&hint.move, 1}) + "\t" + std::to_string(hint.distance) + "\n";
    }
  }
  const int within = question.options().within.value_or(0);
  const std::string limit =
      within == 0 ? "" : " of at most " + counted(answer.distance.value_or(0) + within, "move");
  if (answer.paths)
    out += lead + ((within == 0 ? "Optimal paths" : "Paths" + limit) + ": " +
                   std::to_string(*answer.paths) + "\n");
  if (answer.lists_paths) {
    out += lead + ((within == 0 ? "Every optimal path" : "Every path" + limit) + " (" +
                   meaning(question) + "):\n");
    list_paths(question, answer, [&](const Path& path) {
      out += (question.in_batch ? "  " : "") + question.moves(path) + "\n";
      question.print_if_due(out);
    });
  }
  if (answer.is_cut_short) out += "The time limit cut this short.\n";
}

void write_answer(const Question& question, Answer& answer, std::string& out) {
  const Options& options = question.options();
  if (options.distance) {
    out.append(distance_in_words(answer.solvable, answer.distance)) += '\n';
  } else {
    if (options.trace && answer.solvable) out += '\n';
    (question.in_batch ? write_line : write_page)(question, answer, out);
  }
  if (!answer.solution || (options.distance && !options.stats)) return;
  if (options.approach == Approach::search) write_text_run(question, answer.runs.front(), out);
  if (options.approach == Approach::comparison) write_text_comparison(question, answer, out);
  if (options.stats && answer.runs.empty()) write_text_stats(question, *answer.solution, out);
  write_alternatives(question, answer, out);
}

void write_improved(const Question& question, const Improved& improved, std::string& out) {
  const Improvement& best = improved.best;
  const std::size_t saved = improved.given.size() - best.path.size();
  out += fmt::format("{}, {}, {}", counted(best.path.size(), "move"),
                     saved == 0 ? "as given" : with_commas(saved) + " fewer than given",
                     best.is_optimal() ? "the fewest possible"
                                       : "not proven shortest (at least " +
                                             with_commas(best.lower_bound) + " are needed)");
  if (question.in_batch) {
    question.append_moves(best.path, out += ": ");
    out += " (" + meaning(question) + ")\n";
  } else {
    question.append_moves(best.path, out += ".\nMoves (" + meaning(question) + "): ");
    out += '\n';
    for_each_replacement(
        question, improved, [&](const Replacement& stretch, const std::string& moves) {
          out += fmt::format("  moves {} to {} can be {}\n", stretch.first, stretch.last,
                             moves.empty()
                                 ? "left out"
                                 : fmt::format("done in {}: {}", stretch.moves.size(), moves));
        });
  }
  if (question.options().stats) write_text_stats(question, best, out);
}

void write_marks(const Question& question, const Marks& marks, std::string& out) {
  const Grade& grade = marks.grade;
  const Convention convention = notation_of(question, grade).convention;
  const std::string names(meaning_of(convention));
  out += fmt::format("{}: {}\n({} to {}; directions are {})\n", name_of(grade.verdict),
                     grade.explanation, to_string(question.start()),
                     goal_to_string(question.solver->goal()),
                     meaning_of(convention == Convention::tile ? convention : Convention::blank));
  out += line_of_graded(question, grade);
  if (grade.shorter)
    out += fmt::format("A path of {} ({}): {}\n", counted(grade.shorter->size(), "move"), names,
                       shorter_path(question, grade));
  if (!question.options().steps) return;
  constexpr std::string_view row = "{:>5} {:>9}  {}\n";
  out += "\n" + fmt::format(row, "step", "distance", "move (" + names + ")");
  out += fmt::format("{:>5} {:>9}\n", 0, distance_in_words(grade.solvable, grade.distance));
  std::optional<int> before = grade.distance;
  int made = 0;
  for_each_step(question, marks, [&](const GradedStep& step, const std::string& name) {
    const bool is_wasted = before && step.distance && *step.distance >= *before;
    out += fmt::format(row, ++made, distance_in_words(grade.solvable, step.distance),
                       name + (is_wasted ? "  wasted" : ""));
    before = step.distance;
    question.print_if_due(out);
  });
}

}  // namespace

void write_text(const Question& question, Result& result, std::string& out) {
  const Options& options = question.options();
  if (auto* answer = std::get_if<Answer>(&result)) {
    write_answer(question, *answer, out);
  } else if (const auto* marks = std::get_if<Marks>(&result)) {
    write_marks(question, *marks, out);
  } else if (const auto* improved = std::get_if<Improved>(&result)) {
    write_improved(question, *improved, out);
  } else if (const auto* applied = std::get_if<Applied>(&result)) {
    if (options.boards) return draw_boards(question, applied->path, out);
    out += to_string(applied->end) + "\n";
  } else if (const auto* path = std::get_if<WrittenPath>(&result)) {
    out += path->text + "\n";
  } else {  // a failure keeps its line, and standard error has the reason
    if (question.in_batch)
      out += options.distance ? "error\n" : fmt::format("line {}: error\n", question.record.line);
    if (const auto& run = std::get<Failure>(result).run) write_text_run(question, *run, out);
  }
}

}  // namespace tilebase::cli
