#include "tilebase/lookup/cli/reply.hpp"

#include <charconv>

#include "tilebase/lookup/cli/explanation.hpp"
#include "tilebase/lookup/solve/paths.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

void append_number(std::uint64_t number, std::string& out) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_json_extras(const Question& question, std::string& out) {
  const Request& request = question.request;
  if (request.count) {
    out += R"(,"paths":)";
    append_number(count_optimal_paths(question.solver, question.start), out);
  }
  if (request.hints) {
    out += R"(,"hints":[)";
    const char* comma = "";
    for (const Hint& hint : hints(question.solver, question.start)) {
      out += std::exchange(comma, ",") + (R"({"move":")" + question.moves({&hint.move, 1})) +
             R"(","tile":)" + std::to_string(question.start.tile_moved_by(hint.move)) +
             R"(,"distance":)" + std::to_string(hint.distance) + "}";
    }
    out += ']';
  }
  if (request.all_paths) {
    out += R"(,"all":[)";
    const char* comma = "";
    for_each_optimal_path(question.solver, question.start, [&](const Path& path) {
      out += std::exchange(comma, ",") + ('"' + question.moves(path) + '"');
      print_if_long(out);
    });
    out += ']';
  }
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
}

void append_json_solution(const Question& question, const std::optional<Path>& path,
                          std::string& out) {
  if (!path) {
    out += R"(,"solvable":false,"distance":null,"moves":null)";
    return;
  }
  const Request& request = question.request;
  out += R"(,"solvable":true,"distance":)";
  append_number(path->size(), out);
  out += R"(,"optimal":true,"moves":")";
  append_path(question.start, *path, request.solving.rules, request.notation, out);
  out += R"(","notation":")";
  out += convention_names[static_cast<int>(request.notation.convention)];
  out += '"';
}

void append_text_solution(const Question& question, const std::optional<Path>& path,
                          std::string& out) {
  if (!question.in_batch) {
    out += explain(question, path);
    return;
  }
  out += to_string(question.start) + " to " + to_string(question.solver.goal()) + ": ";
  out += path ? counted(path->size(), "move") : "unsolvable";
  if (path && !path->empty()) {
    out += ": " + question.moves(*path) + " (" + std::string(question.meaning()) + ")";
  }
  out += '\n';
}

bool reply(const Question& question, std::string& out) {
  const Request& request = question.request;
  if (request.distance_only) {
    const std::optional<int> distance = question.solver.distance(question.start);
    out += std::to_string(distance.value_or(-1));
    out += '\n';
    return distance.has_value();
  }
  const std::optional<Path> path = question.solver.path(question.start);
  if (!request.json) {
    append_text_solution(question, path, out);
    if (path) append_text_extras(question, out);
    return path.has_value();
  }
  open_json(question, out);
  append_json_solution(question, path, out);
  if (const std::optional<Rank> rank = question.solver.rank(question.start)) {
    out += R"(,"rank":)";
    append_number(*rank, out);
  }
  append_json_extras(question, out);
  out += "}\n";
  return path.has_value();
}

}  // namespace tilebase::cli
