/* Uses libtilebase from C99. It takes the checkout's data folder, and an empty one for tables. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebase.h>

static int faults = 0;
static tilebase_error error;
static const char* data;
static const char* tables;

static void check(int holds, const char* claim, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s does not hold. The last message: %s\n", line, claim, error.message);
  ++faults;
}

/* What follows a failed call could only crash. */
static void require(int holds, const char* claim, int line) {
  check(holds, claim, line);
  if (!holds) exit(EXIT_FAILURE);
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define SUCCEEDS(call) require((call) == TILEBASE_OK && error.message[0] == '\0', #call, __LINE__)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(error.message, words) != NULL)
#define REFUSES(call, words) FAILS(call, TILEBASE_BAD_INPUT, words)
#define SAME(text, wanted) CHECK(strcmp(text, wanted) == 0)

static tilebase_puzzle* opened(const char* shape, const char* goal, const char* rules) {
  tilebase_puzzle* puzzle = NULL;
  SUCCEEDS(tilebase_open(shape, goal, rules, tables, &puzzle, &error));
  return puzzle;
}

static FILE* data_file(const char* name) {
  char path[4096];
  FILE* file = NULL;
  snprintf(path, sizeof path, "%s/%s", data, name);
  file = fopen(path, "r");
  require(file != NULL, path, __LINE__);
  return file;
}

static void test_paths(void) {
  tilebase_puzzle* puzzle = opened("3x3", "spiral", NULL);
  tilebase_path* path = NULL;
  tilebase_moves* best = NULL;
  SAME(tilebase_goal(puzzle)->text, "123804765");
  SUCCEEDS(tilebase_best_moves(puzzle, "283104765", &best, &error));
  CHECK(best->count == 1 && best->moves[0].cell == 1 && best->moves[0].tile == 8);
  tilebase_free(best);

  SUCCEEDS(tilebase_solve(puzzle, "123456780", &path, &error));
  CHECK(path->length == TILEBASE_UNSOLVABLE && strstr(path->why_unsolvable, "standard") != NULL);
  tilebase_free(path);

  SUCCEEDS(tilebase_solve(puzzle, "[[2,8,3],[1,0,4],[7,6,5]]", &path, &error));
  tilebase_close(puzzle); /* which a result outlives */
  CHECK(path->length == 4 && path->lower_bound == 4 && path->why_unsolvable == NULL);
  SAME(path->by_blank, "ULDR");
  SAME(path->by_tile, "DRUL");
  SAME(path->by_numbers, "8 2 1 8");
  CHECK(path->moves[3].cell == 4 && path->moves[3].tile == 8);
  tilebase_free(path);

  puzzle = opened("2x3", "1 1 ?/? ? 0", "multi");
  CHECK(tilebase_goal(puzzle)->cells[2] == TILEBASE_ANY_TILE);
  SUCCEEDS(tilebase_solve(puzzle, "1 1 ?/0 ? ?", &path, &error));
  CHECK(path->length == 1 && path->by_numbers == NULL && path->moves[0].cell == 5);
  SAME(path->moves[0].blank_goes, "R2");
  SAME(path->moves[0].tile_goes, "L2");
  tilebase_free(path);
  tilebase_close(puzzle);
}

static void test_grades(void) {
  tilebase_puzzle* puzzle = opened("3x3", "spiral", NULL);
  tilebase_grade* grade = NULL;
  SUCCEEDS(tilebase_check(puzzle, "283104765", "LRULDR", NULL, &grade, &error));
  SAME(grade->verdict, "suboptimal");
  CHECK(grade->distance == 4 && grade->length == 6 && grade->step == 1);
  tilebase_free(grade);
  SUCCEEDS(tilebase_check(puzzle, "283104765", "DRUL", "tile", &grade, &error));
  SAME(grade->verdict, "optimal");
  CHECK(grade->step == TILEBASE_NONE);
  tilebase_free(grade);
  SUCCEEDS(tilebase_check(puzzle, "283104765", "DRUL", NULL, &grade, &error));
  CHECK(strstr(grade->explanation, "give the argument moves \"tile\"") != NULL);
  tilebase_free(grade);
  for (int at = 0; at < 3; ++at) {
    const char* answers[] = {NULL, "", "unsolvable"};
    SUCCEEDS(tilebase_check(puzzle, "123456780", answers[at], NULL, &grade, &error));
    SAME(grade->verdict, at < 2 ? "not_solved" : "optimal");
    tilebase_free(grade);
  }
  tilebase_close(puzzle);
}

static void test_replies(void) {
  tilebase_puzzle* puzzle = opened("3x3", "spiral", NULL);
  tilebase_grade* grade = NULL;
  SUCCEEDS(tilebase_check(puzzle, "283104765", "Not UU, but <answer>RLDRUL</answer>", "either",
                          &grade, &error));
  SAME(grade->verdict, "suboptimal");
  SAME(grade->graded, "RLDRUL");
  SAME(grade->moves, "tile");
  SAME(grade->shorter, "DRUL");
  tilebase_free(grade);
  SUCCEEDS(tilebase_check(puzzle, "283104765", "I cannot say.", NULL, &grade, &error));
  SAME(grade->verdict, "error");
  CHECK(grade->moves == NULL && grade->shorter == NULL);
  tilebase_free(grade);
  tilebase_close(puzzle);

  puzzle = opened("2x3", "1 1 2/3 4 0", NULL);
  SUCCEEDS(tilebase_check(puzzle, "1 1 2/3 0 4", "3 3 4", NULL, &grade, &error));
  SAME(grade->shorter, "R");
  tilebase_free(grade);
  tilebase_close(puzzle);
}

static void test_improving(void) {
  tilebase_puzzle* puzzle = opened("3x3", "spiral", NULL);
  tilebase_improvement* better = NULL;
  for (int way = 0; way < 3; ++way) {
    const char* moves[] = {NULL, "tile", "either"};
    SUCCEEDS(tilebase_improve(puzzle, "283104765", way == 0 ? "ULDDUR" : "DRUUDL", moves[way],
                              &better, &error));
    SAME(better->path->by_blank, "ULDR");
    CHECK(better->given_length == 6 && better->path->lower_bound == 4 && better->count == 1);
    CHECK(better->replaced->last - better->replaced->first + 1 == better->replaced->length + 2);
    tilebase_free(better);
  }
  REFUSES(tilebase_improve(puzzle, "283104765", "UL", "either", &better, &error), "goal");
  REFUSES(tilebase_improve(puzzle, "283104765", NULL, NULL, &better, &error), "answer is NULL");
  CHECK(better == NULL);
  tilebase_close(puzzle);
}

/* The eight open cells round a wall are a ring, where the blank can only go round. */
static void test_walls(void) {
  enum { w = TILEBASE_WALL };
  const uint16_t cells[] = {0, 2, 3, 1, w, 4, 5, 6, 7, 2, 1, 3, 4, w, 5, 6, 7, 0,
                            1, 2, 3, 4, 5, 6, 0, 7, 8, w, 2, 3, 4, 5, 0, 7, 8, 6};
  tilebase_puzzle* puzzle = opened("3x3", NULL, NULL);
  tilebase_path* path = NULL;
  int32_t distances[4];
  SUCCEEDS(tilebase_solve(puzzle, "0 2 3/1 = 5/4 6 7", &path, &error));
  SAME(path->by_blank, "DDRR");
  tilebase_free(path);
  SUCCEEDS(tilebase_distances(puzzle, cells, 4, distances, &error));
  CHECK(distances[0] == TILEBASE_UNSOLVABLE && distances[1] == TILEBASE_UNSOLVABLE);
  CHECK(distances[2] == 2 && distances[3] == 1);
  tilebase_close(puzzle);

  puzzle = opened("3x3", "1 2 3/4 = 5/6 7 0", NULL);
  CHECK(tilebase_goal(puzzle)->cells[4] == TILEBASE_WALL && !tilebase_goal(puzzle)->locked[4]);
  REFUSES(tilebase_distances(puzzle, cells, 3, distances, &error), "index 2: the goal has a wall");
  tilebase_close(puzzle);
}

/* With its first row locked, a 3x3 is a 2x3, which has 360 boards and a greatest depth of 21. */
static void test_locks(void) {
  enum { states = 360, cells_each = 9 };
  static uint16_t cells[states * cells_each];
  int32_t distances[states];
  int deepest = 0;
  tilebase_puzzle* puzzle = NULL;
  tilebase_question* question = NULL;
  SUCCEEDS(tilebase_open_locked("3x3", NULL, "1-3", NULL, tables, &puzzle, &error));
  SUCCEEDS(tilebase_sample(puzzle, TILEBASE_NONE, 1, states, cells, &error));
  SUCCEEDS(tilebase_distances(puzzle, cells, states, distances, &error));
  for (int at = 0; at < states; ++at) deepest = distances[at] > deepest ? distances[at] : deepest;
  CHECK(deepest == 21 && cells[0] == 1 && cells[2] == 3);
  REFUSES(tilebase_distance(puzzle, "120453786", distances, &error),
          "3 is locked, but is not home");

  SUCCEEDS(tilebase_read_locked("123456078", NULL, NULL, "1,2,3", NULL, &question, &error));
  CHECK(question->board->locked[2] && !question->board->locked[3] && question->goal->cells[2] == 3);
  SAME(question->board->text, "1 2 3/4 5 6/0 7 8");
  SAME(question->goal->text, tilebase_goal(puzzle)->text);
  tilebase_close(puzzle);
  puzzle = opened("3x3", question->goal->text, NULL);
  CHECK(tilebase_goal(puzzle)->locked[0]);
  tilebase_free(question);
  tilebase_close(puzzle);
  REFUSES(tilebase_open_locked("3x3", NULL, "top", NULL, tables, &puzzle, &error), "to lock");
}

static void test_reading(void) {
  tilebase_question* question = NULL;
  SUCCEEDS(tilebase_read("1 2 3\n5 4 _", NULL, NULL, NULL, &question, &error));
  CHECK(question->board->rows == 2 && question->board->cols == 3 && question->board->cells[3] == 5);
  SAME(question->goal->text, "123/450");
  CHECK(strstr(question->why_unsolvable, "1 inversion (odd)") != NULL);
  tilebase_free(question);
  SUCCEEDS(tilebase_read("123540", "3x2", NULL, "diagonal", &question, &error));
  CHECK(question->board->rows == 3 && question->why_unsolvable == NULL);
  tilebase_free(question);
  SUCCEEDS(tilebase_read("Start: 283104765\nGoal: 123804765", NULL, "standard", NULL, &question,
                         &error));
  SAME(question->board->text, "283104765");
  SAME(question->goal->text, "123804765");
  tilebase_free(question);
  SUCCEEDS(tilebase_read("{\"start\": [[1,2],[0,3]], \"rules\": \"multi\"}", NULL, NULL, NULL,
                         &question, &error));
  SAME(question->rules, "multi");
  tilebase_free(question);
  CHECK(tilebase_read("123540", NULL, NULL, NULL, &question, &error) != TILEBASE_OK);
  CHECK(question == NULL && strstr(error.message, "give the argument shape") != NULL);
}

/* Every 2x4 board, drawn and then measured as a batch, gives the published counts. */
static void test_batches(void) {
  enum { states = 20160, cells_each = 8, depths = 37 };
  static uint16_t cells[states * cells_each];
  static int32_t distances[states];
  tilebase_puzzle* puzzle = opened("2x4", NULL, NULL);
  tilebase_board* board = NULL;
  FILE* published = data_file("published/2x4-single-corner.tsv");
  int counts[depths] = {0};
  int depth = 0;
  int count = 0;
  SUCCEEDS(tilebase_set_threads(puzzle, 3, &error));
  SUCCEEDS(tilebase_sample(puzzle, TILEBASE_NONE, 1, states, cells, &error));
  SUCCEEDS(tilebase_distances(puzzle, cells, states, distances, &error));
  for (int at = 0; at < states; ++at) ++counts[(uint32_t)distances[at] % depths];
  while (fscanf(published, "%d %d", &depth, &count) == 2) CHECK(counts[depth] == count);
  CHECK(depth == depths - 1);
  fclose(published);

  cells[5 * cells_each] = 99;
  REFUSES(tilebase_distances(puzzle, cells, 9, distances, &error), "index 5: tile 99");
  SUCCEEDS(tilebase_distances(puzzle, NULL, 0, NULL, &error));

  SUCCEEDS(tilebase_random(puzzle, 30, 7, &board, &error));
  SUCCEEDS(tilebase_distance(puzzle, board->text, distances, &error));
  CHECK(distances[0] == 30);
  tilebase_free(board);
  REFUSES(tilebase_random(puzzle, depths, 7, &board, &error), "the greatest depth is 36");
  for (uint64_t seed = 0; seed < 20; ++seed) {
    SUCCEEDS(tilebase_random(puzzle, TILEBASE_NONE, seed, &board, &error));
    memcpy(cells + seed * cells_each, board->cells, cells_each * sizeof *cells);
    tilebase_free(board);
  }
  CHECK(memcmp(cells, cells + cells_each, cells_each * sizeof *cells) != 0);
  SUCCEEDS(tilebase_distances(puzzle, cells, 20, distances, &error));
  for (int at = 0; at < 20; ++at) CHECK(distances[at] != TILEBASE_UNSOLVABLE);
  tilebase_close(puzzle);
}

static void note_fraction(void* user, tilebase_phase phase, double value) {
  double* fraction = user;
  if (phase != TILEBASE_MAKING_TABLES) return;
  CHECK(*fraction < 1 && value >= 0 && value <= 1);
  *fraction = value;
}

static void test_tables(void) {
  tilebase_puzzle* puzzle = opened("4x4", "blank-first", NULL);
  tilebase_puzzle* other = opened("4x4", NULL, NULL);
  FILE* korf = data_file("boards/korf-100.tsv");
  char board[100];
  int wanted = 0;
  int32_t found = 0;
  double fraction = 0;
  SAME(tilebase_table_key(puzzle), tilebase_table_key(other));
  tilebase_close(other);
  SUCCEEDS(tilebase_set_progress(puzzle, note_fraction, &fraction, &error));
  SUCCEEDS(tilebase_generate(puzzle, NULL, "5-5-5", &error));
  CHECK(fraction == 1);
  SUCCEEDS(tilebase_set_time_limit(puzzle, 0, &error));
  for (int line = 0; line < 2; ++line) {
    CHECK(fscanf(korf, " %99[^\t] %d", board, &wanted) == 2);
    SUCCEEDS(tilebase_distance(puzzle, board, &found, &error));
    CHECK(found == wanted);
  }
  fclose(korf);
  REFUSES(tilebase_generate(puzzle, "full", "", &error), "give NULL for layout");

  other = opened("4x4", "row", NULL);
  CHECK(strcmp(tilebase_table_key(puzzle), tilebase_table_key(other)) != 0);
  SUCCEEDS(tilebase_prepare(other, &found, &error));
  CHECK(found == 1);
  tilebase_close(other);
  tilebase_close(puzzle);

  SUCCEEDS(tilebase_open("3x4", NULL, NULL, "", &puzzle, &error));
  SUCCEEDS(tilebase_prepare(puzzle, &found, &error));
  CHECK(found == 0);
  REFUSES(tilebase_generate(puzzle, NULL, NULL, &error), "no folder");
  tilebase_close(puzzle);
}

static void cancel(void* puzzle, tilebase_phase phase, double value) {
  (void)phase;
  (void)value;
  tilebase_cancel(puzzle);
}

/* Of four 7x7 boards, the second is far, and the last has two tiles swapped. */
static void test_a_batch_with_a_board_out_of_reach(void) {
  enum { cells_each = 49 };
  uint16_t cells[4][cells_each];
  int32_t lower[4];
  int32_t upper[4];
  tilebase_puzzle* puzzle = opened("7x7", NULL, NULL);
  tilebase_board* far = NULL;
  SUCCEEDS(tilebase_random(puzzle, TILEBASE_NONE, 1, &far, &error));
  for (int at = 0; at < 4; ++at)
    memcpy(cells[at], at == 1 ? far->cells : tilebase_goal(puzzle)->cells, sizeof cells[at]);
  cells[2][47] = 0, cells[2][48] = 48, cells[3][0] = 2, cells[3][1] = 1;
  SUCCEEDS(tilebase_set_time_limit(puzzle, 0.2, &error));
  FAILS(tilebase_distances(puzzle, (const uint16_t*)cells, 4, lower, &error), TILEBASE_OUT_OF_TIME,
        "1 of the 4 boards, the first at index 1");
  CHECK(lower[0] == 0 && lower[1] == TILEBASE_OUT_OF_REACH);
  CHECK(lower[2] == 1 && lower[3] == TILEBASE_UNSOLVABLE);

  SUCCEEDS(tilebase_bounds(puzzle, (const uint16_t*)cells, 4, lower, upper, &error));
  CHECK(lower[1] > 100 && (upper[1] > lower[1] || upper[1] == TILEBASE_OUT_OF_REACH));
  CHECK(lower[2] == 1 && upper[2] == 1 && lower[3] == TILEBASE_UNSOLVABLE && upper[3] == lower[3]);
  SUCCEEDS(tilebase_bound(puzzle, far->text, lower, upper, &error));
  CHECK(lower[0] > 100 && upper[0] != lower[0]);
  SUCCEEDS(tilebase_bound(puzzle, tilebase_goal(puzzle)->text, lower, upper, &error));
  CHECK(lower[0] == 0 && upper[0] == 0);
  tilebase_free(far);
  tilebase_close(puzzle);
}

static void test_limits(void) {
  tilebase_puzzle* puzzle = opened("7x7", NULL, NULL);
  tilebase_board* board = NULL;
  tilebase_path* path = NULL;
  int32_t distance = 0;
  SUCCEEDS(tilebase_random(puzzle, TILEBASE_NONE, 1, &board, &error));
  SUCCEEDS(tilebase_set_time_limit(puzzle, 0.05, &error));
  FAILS(tilebase_distance(puzzle, board->text, &distance, &error), TILEBASE_OUT_OF_TIME,
        "call tilebase_set_time_limit");
  SUCCEEDS(tilebase_solve(puzzle, board->text, &path, &error));
  CHECK(path->length > path->lower_bound && path->lower_bound > 0);
  tilebase_free(path);
  tilebase_free(board);
  tilebase_close(puzzle);

  SUCCEEDS(tilebase_open("4x4", "blank-first", NULL, "", &puzzle, &error));
  SUCCEEDS(tilebase_set_time_limit(puzzle, 0, &error));
  SUCCEEDS(tilebase_set_progress(puzzle, cancel, puzzle, &error));
  CHECK(tilebase_solve(puzzle, "15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0", &path, &error) ==
        TILEBASE_CANCELLED);
  CHECK(path == NULL);
  SUCCEEDS(tilebase_distance(puzzle, "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", &distance, &error));
  CHECK(distance == 1);
  tilebase_close(puzzle);

  puzzle = opened("4x5", NULL, NULL);
  FAILS(tilebase_generate(puzzle, "compact", "9-10", &error), TILEBASE_BAD_INPUT, "2 to 9");
  SUCCEEDS(tilebase_set_progress(puzzle, cancel, puzzle, &error));
  CHECK(tilebase_generate(puzzle, NULL, "5-5-5-4", &error) == TILEBASE_CANCELLED);
  tilebase_close(puzzle);
}

static void test_tokens(void) {
  const char* far = "15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0";
  const char* near = "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
  tilebase_puzzle* puzzle = NULL;
  tilebase_puzzle* early = NULL;
  tilebase_puzzle* token = NULL;
  tilebase_board* board = NULL;
  int32_t distance = 0;
  SUCCEEDS(tilebase_open("4x4", "blank-first", NULL, "", &puzzle, &error));
  SUCCEEDS(tilebase_open_token(puzzle, &early, &error));
  SUCCEEDS(tilebase_open_token(puzzle, &token, &error));

  tilebase_cancel(early);
  CHECK(tilebase_distance(early, near, &distance, &error) == TILEBASE_CANCELLED);
  CHECK(tilebase_random(early, TILEBASE_NONE, 1, &board, &error) == TILEBASE_CANCELLED);
  SUCCEEDS(tilebase_distance(puzzle, near, &distance, &error));

  /* These searches cancel, as they run, another token, their puzzle, and their own token. */
  SUCCEEDS(tilebase_set_time_limit(puzzle, 1, &error));
  SUCCEEDS(tilebase_set_progress(puzzle, cancel, early, &error));
  CHECK(tilebase_distance(token, far, &distance, &error) == TILEBASE_OUT_OF_TIME);
  SUCCEEDS(tilebase_set_time_limit(puzzle, 0, &error));
  SUCCEEDS(tilebase_set_progress(puzzle, cancel, puzzle, &error));
  CHECK(tilebase_distance(token, far, &distance, &error) == TILEBASE_CANCELLED);
  SUCCEEDS(tilebase_set_progress(puzzle, NULL, NULL, &error));
  SUCCEEDS(tilebase_distance(token, near, &distance, &error));
  SUCCEEDS(tilebase_set_progress(puzzle, cancel, token, &error));
  tilebase_close(puzzle); /* which a token outlives */
  CHECK(tilebase_distance(token, far, &distance, &error) == TILEBASE_CANCELLED);
  CHECK(tilebase_distance(token, near, &distance, &error) == TILEBASE_CANCELLED);
  tilebase_close(token);
  tilebase_close(early);
}

static void check_same_board(const tilebase_board* one, const tilebase_board* other) {
  require(one->rows == other->rows && one->cols == other->cols, one->text, __LINE__);
  CHECK(memcmp(one->cells, other->cells, one->rows * one->cols * sizeof *one->cells) == 0);
}

static void read_back(const char* shape, const char* goal, const char* rules, uint64_t seed) {
  enum { depth = 2 };
  tilebase_puzzle* puzzle = NULL;
  tilebase_board* board = NULL;
  tilebase_question* question = NULL;
  tilebase_path* path = NULL;
  int32_t distance = 0;
  SUCCEEDS(tilebase_open(shape, goal, rules, "", &puzzle, &error));
  SUCCEEDS(tilebase_random(puzzle, depth, seed, &board, &error));
  SUCCEEDS(tilebase_read(board->text, NULL, tilebase_goal(puzzle)->text, rules, &question, &error));
  check_same_board(question->board, board);
  check_same_board(question->goal, tilebase_goal(puzzle));
  SUCCEEDS(tilebase_distances(puzzle, board->cells, 1, &distance, &error));
  CHECK(distance == depth);
  SUCCEEDS(tilebase_solve(puzzle, board->text, &path, &error));
  for (int way = 0; way < 3; ++way) {
    const char* answers[] = {path->by_blank, path->by_tile, path->by_numbers};
    tilebase_grade* grade = NULL;
    if (answers[way] == NULL) continue;
    SUCCEEDS(tilebase_check(puzzle, board->text, answers[way], way == 1 ? "tile" : NULL, &grade,
                            &error));
    CHECK(strcmp(grade->verdict, "optimal") == 0 && grade->length == depth);
    tilebase_free(grade);
  }
  tilebase_free(path);
  tilebase_free(question);
  tilebase_free(board);
  tilebase_close(puzzle);
}

static void test_results_read_back(void) {
  const char* shapes[] = {"2x3", "4x2", "3x3", "2x8", "8x2", "4x4", "4x9"};
  const char* goals[] = {"standard", "spiral", "row"};
  const char* rules[] = {"single", "multi", "diagonal"};
  for (int at = 0; at < 7 * 3; ++at) {
    read_back(shapes[at / 3], goals[at % 3], rules[(at + at / 3) % 3], at);
  }
  read_back("3x3", "1 1 2/2 0 3/3 4 4", "single", 1);
  read_back("2x4", "=1 2 = 3/4 5 6 0", "multi", 1);
}

static void test_bad_arguments(void) {
  tilebase_puzzle* puzzle = opened("2x2", NULL, NULL);
  tilebase_puzzle* none = puzzle;
  tilebase_path* path = NULL;
  tilebase_grade* grade = NULL;
  tilebase_board* board = NULL;
  int32_t distance = 0;
  REFUSES(tilebase_open(NULL, NULL, NULL, NULL, &none, &error), "shape is NULL");
  CHECK(none == NULL);
  REFUSES(tilebase_open("1x9", NULL, NULL, NULL, &none, &error), "2 to 100");
  REFUSES(tilebase_open("3x3", NULL, "knight", NULL, &none, &error), "diagonal");
  CHECK(tilebase_open("3x3", "12/30", NULL, NULL, &none, NULL) == TILEBASE_BAD_INPUT);
  REFUSES(tilebase_open("3x3", NULL, NULL, NULL, NULL, &error), "puzzle is NULL");
  REFUSES(tilebase_read(NULL, NULL, NULL, NULL, NULL, &error), "NULL");
  REFUSES(tilebase_distance(NULL, "1230", &distance, &error), "puzzle is NULL");
  REFUSES(tilebase_distance(puzzle, NULL, &distance, &error), "board is NULL");
  REFUSES(tilebase_distance(puzzle, "1230", NULL, &error), "distance is NULL");
  REFUSES(tilebase_distance(puzzle, "1130", &distance, &error), "appears twice");
  REFUSES(tilebase_distance(puzzle, "Start: 12/30\nGoal: 12/03", &distance, &error), "goal 12/03");
  REFUSES(tilebase_distances(puzzle, NULL, 1, &distance, &error), "cells is NULL");
  REFUSES(tilebase_solve(puzzle, "123456780", &path, &error), "2x2");
  REFUSES(tilebase_solve(puzzle, "1230", NULL, &error), "path is NULL");
  REFUSES(tilebase_best_moves(puzzle, "1230", NULL, &error), "moves is NULL");
  REFUSES(tilebase_open_token(NULL, &none, &error), "puzzle is NULL");
  REFUSES(tilebase_open_token(puzzle, NULL, &error), "token is NULL");
  REFUSES(tilebase_check(puzzle, "1230", "L", "mine", &grade, &error), "tile");
  REFUSES(tilebase_random(puzzle, -2, 0, &board, &error), "0 or more");
  REFUSES(tilebase_sample(puzzle, 1, 0, 1, NULL, &error), "cells is NULL");
  REFUSES(tilebase_set_time_limit(puzzle, -2, &error), "seconds");
  REFUSES(tilebase_set_threads(puzzle, -1, &error), "threads");
  REFUSES(tilebase_set_progress(NULL, NULL, NULL, &error), "puzzle is NULL");
  CHECK(tilebase_goal(NULL) == NULL && tilebase_table_key(NULL) == NULL);
  tilebase_cancel(NULL);
  tilebase_free(NULL);
  tilebase_close(NULL);
  tilebase_close(puzzle);
}

int main(int argc, char** argv) {
  require(argc == 3, "usage: interface_test DATA TABLES", __LINE__);
  data = argv[1];
  tables = argv[2];
  test_paths();
  test_grades();
  test_replies();
  test_improving();
  test_walls();
  test_locks();
  test_reading();
  test_batches();
  test_tables();
  test_a_batch_with_a_board_out_of_reach();
  test_limits();
  test_tokens();
  test_results_read_back();
  test_bad_arguments();
  return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
