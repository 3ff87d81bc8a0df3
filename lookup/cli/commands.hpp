// What tilebase-lookup can be asked to do. An int is the exit code.
#pragma once

#include <string>

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

int answer_one(const Request& request, const Record& record);

// Answers every record, in order, and goes on past a bad one.
int answer_file(const Request& request, const std::string& path);

int check_one(const Request& request, const Record& record, const std::string& answer);

// Prints the sheet again, with the grades in new columns, and then a summary.
int check_file(const Request& request, const std::string& path);

void print_applied(const Request& request, const Board& start, Rules rules,
                   const std::string& moves);

// Inverts or simplifies.
void print_rewritten(const Request& request, bool inverts, const std::optional<Board>& start,
                     Rules rules, const std::string& moves);

// Asks for a start and a goal, answers, and asks again until the input ends.
void converse(const Request& request);

}  // namespace tilebase::cli
