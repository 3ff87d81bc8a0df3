#include "lookup/cli/reply.hpp"

#include <charconv>

#include "lookup/cli/explanation.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::cli {
namespace {

void append_number(std::uint64_t number, std::string& out) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

std::optional<Solution> solution_of(const Question& question) {
  const Solver& solver = question.solver;
  if (!question.request.rotate) return solver.solve(question.start);
  const Rules rules = solver.options().rules;
  if (!can_reach(question.start, solver.goal(), rules)) return std::nullopt;
  return Solution{rotate_into_place(question.start, solver.goal(), rules),
                  solver.lower_bound(question.start)};
}

ExitCode reply_with_distance(const Question& question, std::string& out) {
  try {
    const std::optional<int> distance = question.solver.distance(question.start);
    out += std::to_string(distance.value_or(-1));
    out += '\n';
    return distance ? exit_done : exit_no;
  } catch (const OutOfReach&) {
    out += "?\n";
    return exit_unproven;
  }
}

// If it throws OutOfReach, what it has appended is still whole members.
void append_json_extras(const Question& question, std::string& out) {
  const Request& request = question.request;
  if (request.count) {
    out += R"(,"paths":)" + std::to_string(count_optimal_paths(question.solver, question.start));
  }
  if (request.hints) {
    std::string list;
    for (const Hint& hint : hints(question.solver, question.start)) {
      list += (list.empty() ? "" : ",") + (R"({"move":")" + question.moves({&hint.move, 1})) +
              R"(","tile":)" + std::to_string(question.start.tile_moved_by(hint.move)) +
              R"(,"distance":)" + std::to_string(hint.distance) + "}";
    }
    out += R"(,"hints":[)" + list + ']';
  }
  if (!request.all_paths) return;
  out += R"(,"all":[)";
  const char* comma = "";
  try {
    for_each_optimal_path(question.solver, question.start, [&](const Path& path) {
      out += std::exchange(comma, ",") + ('"' + question.moves(path) + '"');
      print_if_long(out);
    });
  } catch (const OutOfReach&) {
    out += ']';
    throw;
  }
  out += ']';
}

void append_text_extras(const Question& question, std::string& out) {
  const Request& request = question.request;
  const std::string meaning(question.meaning());
  const char* lead = question.in_batch ? "  " : "\n";
  if (request.hints) {
    out += lead + ("Each move (" + meaning + ") and the distance after it:\n");
    for (const Hint& hint : hints(question.solver, question.start)) {
      out += "  " + question.moves({&hint.move, 1}) + "\t" + std::to_string(hint.distance) + "\n";
    }
  }
  if (request.count) {
    out += lead + ("Optimal paths: " +
                   std::to_string(count_optimal_paths(question.solver, question.start)) + "\n");
  }
  if (request.all_paths) {
    out += lead + ("Every optimal path (" + meaning + "):\n");
    for_each_optimal_path(question.solver, question.start, [&](const Path& path) {
      out += (question.in_batch ? "  " : "") + question.moves(path) + "\n";
      print_if_long(out);
    });
  }
}

}  // namespace

// A batch writes over a million of these a second, which is too many for a JSON library.
void open_json(const Question& question, std::string& out) {
  out += R"({"shape":[)";
  append_number(question.start.shape().rows, out);
  out += ',';
  append_number(question.start.shape().cols, out);
  out += R"(],"start":)";
  append_json(question.start, out);
  out += R"(,"goal":)";
  append_json(question.solver.goal(), out);
  if (question.rules() != Rules::single)
    out += R"(,"rules":)" + json_string(name_of(question.rules()));
}

void append_json_solution(const Question& question, const std::optional<Solution>& solution,
                          std::string& out) {
  if (!solution) {
    out += R"(,"solvable":false,"distance":null,"moves":null)";
    return;
  }
  const Request& request = question.request;
  if (solution->is_optimal()) {
    out += R"(,"solvable":true,"distance":)";
    append_number(solution->length(), out);
    out += R"(,"optimal":true,"moves":")";
  } else {
    out += R"(,"solvable":true,"distance":null,"optimal":false,"length":)";
    append_number(solution->length(), out);
    out += R"(,"lower_bound":)";
    append_number(solution->lower_bound, out);
    out += R"(,"moves":")";
  }
  append_path(question.start, solution->path, question.rules(), request.notation, out);
  out += R"(","notation":")";
  out += convention_names[static_cast<int>(request.notation.convention)];
  out += '"';
}

void append_text_solution(const Question& question, const std::optional<Solution>& solution,
                          std::string& out) {
  if (!question.in_batch) {
    out += explain(question, solution);
    return;
  }
  out += to_string(question.start) + " to " + to_string(question.solver.goal()) + ": ";
  out += solution ? counted(solution->length(), "move") : "unsolvable";
  if (solution && !solution->is_optimal()) out += ", " + reservation_about(question, *solution);
  if (solution && !solution->path.empty()) {
    out += ": " + question.moves(solution->path) + " (" + std::string(question.meaning()) + ")";
  }
  out += '\n';
}

ExitCode code_for(const std::optional<Solution>& solution) {
  if (!solution) return exit_no;
  return solution->is_optimal() ? exit_done : exit_unproven;
}

ExitCode reply(const Question& question, std::string& out) {
  const Request& request = question.request;
  if (request.distance_only && !request.rotate) return reply_with_distance(question, out);
  const std::optional<Solution> solution = solution_of(question);
  ExitCode code = code_for(solution);
  if (request.distance_only) {
    out +=
        code == exit_unproven ? "?\n" : std::to_string(solution ? solution->length() : -1) + "\n";
    return code;
  }
  if (!request.json) {
    append_text_solution(question, solution, out);
    try {
      if (code == exit_done) append_text_extras(question, out);
    } catch (const OutOfReach&) {
      out += "The time limit cut this short.\n";
      code = exit_unproven;
    }
    return code;
  }
  open_json(question, out);
  append_json_solution(question, solution, out);
  if (request.rotate) {
    out += R"(,"method":"rotate")";
  } else if (const std::optional<Rank> rank = question.solver.rank(question.start)) {
    out += R"(,"rank":)";
    append_number(*rank, out);
  }
  try {
    if (code != exit_unproven) append_json_extras(question, out);
  } catch (const OutOfReach&) {
    out += R"(,"incomplete":true)";
    code = exit_unproven;
  }
  out += "}\n";
  return code;
}

}  // namespace tilebase::cli
