// The commands of tilebase-stats.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lookup/program/arguments.hpp"

namespace tilebase::cli {

// The puzzle that a command is about.
struct Subject {
  Board goal;
  Rules rules;
};

// Each of the shapes with each --goal and each --rules; with no shape, the puzzle of --table.
std::vector<Subject> subjects_of(std::span<const std::string> shapes, const Arguments& arguments);

// The keys "shape", "goal" and "rules", without the braces.
std::string json_fields(const Subject& subject);

// The --format among `names`, of which the first is the default. --json stands for --format json.
std::string_view format_of(const Arguments& arguments, std::span<const std::string_view> names);

// Whether the path of an output stands for standard output.
bool is_standard_output(std::string_view path);

// Bare boards have no room for their goal and rules, so a note says any that is not the default.
void note_how_to_read_back(const Subject& subject);

// Each returns the exit code.
int run_depths(std::span<const Subject> subjects, const Arguments& arguments);
int run_hardest(const Subject& subject, const Arguments& arguments);
int run_sample(const Subject& subject, const Arguments& arguments);
int run_audit(const Subject& subject, const Arguments& arguments);
int run_export(const Subject& subject, const Arguments& arguments);
int run_report(const Subject& subject, const Arguments& arguments);

}  // namespace tilebase::cli
