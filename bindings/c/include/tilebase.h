/* Optimal answers for sliding-tile puzzles, from C99 or any language that can call it. docs/c.md
 * describes it. Link with `pkg-config --cflags --libs tilebase`.
 *
 * Text is UTF-8, and boards, goals and answers may be in any of tilebase's forms. A pointer may be
 * NULL only where that is stated, and `error` always may. A call that fails leaves NULL in the
 * place for a result.
 *
 * Any number of threads may call any functions at once, on one puzzle or on many. The exception is
 * tilebase_close, which must come after every other call on that handle has returned. */
#ifndef TILEBASE_H
#define TILEBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tilebase_status {
  TILEBASE_OK = 0,
  TILEBASE_BAD_INPUT = 1,
  TILEBASE_AMBIGUOUS = 2,  /* the text has more than one reading */
  TILEBASE_PAST_LIMIT = 3, /* of size, length or depth */
  TILEBASE_BAD_TABLE = 4,  /* damaged, missing, or of a newer version */
  TILEBASE_NO_ROOM = 5,    /* in memory or on disk */
  TILEBASE_FAILED_IO = 6,
  TILEBASE_OUT_OF_TIME = 7,
  TILEBASE_CANCELLED = 8,
  TILEBASE_INTERNAL = 9
} tilebase_status;

/* The caller's own, for the cause of a failure and its remedy. After a success it is empty. */
typedef struct tilebase_error {
  char message[1024];
} tilebase_error;

#define TILEBASE_UNSOLVABLE (-1)   /* as a distance or a length */
#define TILEBASE_OUT_OF_REACH (-2) /* as a distance or a bound, if time ran out */
#define TILEBASE_NONE (-1)         /* no depth, time limit or figure is given */
#define TILEBASE_ANY_TILE (0xfffe) /* written ?: a tile that the goal does not name */
#define TILEBASE_WALL (0x8000)     /* written =: a cell that nothing enters */

/* "0.1.0" */
const char* tilebase_version(void);

/* ---- Results. The library makes them, so later versions may add fields at their ends. ---- */

typedef struct tilebase_board {
  int32_t rows;
  int32_t cols;
  const uint16_t* cells; /* row by row, with 0 for the blank */
  const char* text;      /* one line that reads back as the same board; a goal's has its locks */
  const uint8_t* locked; /* for each cell, 1 if its tile is locked, and otherwise 0 */
} tilebase_board;

typedef struct tilebase_question {
  const tilebase_board* board;
  const tilebase_board* goal;
  const char* rules;
  const char* why_unsolvable; /* NULL if it is solvable */
} tilebase_question;

/* These come in arrays, so their size is fixed. */
typedef struct tilebase_move {
  int32_t cell;       /* where the blank ends, which is the cell that a player would tap */
  int32_t tile;       /* in that cell; in a line of tiles, the farthest */
  char blank_goes[4]; /* "L", "UL", "R2" */
  char tile_goes[4];
} tilebase_move;

typedef struct tilebase_moves {
  int32_t count;
  const tilebase_move* moves;
} tilebase_moves;

typedef struct tilebase_path {
  int32_t length;      /* or TILEBASE_UNSOLVABLE, and then the texts are empty */
  int32_t lower_bound; /* the path is proven optimal if this is its length */
  const tilebase_move* moves;
  const char* by_blank;       /* the ways that the blank goes */
  const char* by_tile;        /* the ways that the tiles go */
  const char* by_numbers;     /* the tiles that move; NULL if some are alike */
  const char* why_unsolvable; /* NULL if it is solvable */
} tilebase_path;

/* Moves `first` to `last` of an answer, counted from 1, can be done in `length`. These come in
 * arrays, so their size is fixed. */
typedef struct tilebase_stretch {
  int32_t first;
  int32_t last;
  int32_t length;
} tilebase_stretch;

typedef struct tilebase_improvement {
  const tilebase_path* path;
  int32_t given_length; /* of the answer */
  int32_t count;
  const tilebase_stretch* replaced; /* in order; the answer's other moves are kept */
} tilebase_improvement;

typedef struct tilebase_grade {
  /* optimal, suboptimal, valid (the optimum is unknown), illegal, not_solved or error (unreadable)
   */
  const char* verdict;
  const char* explanation;
  /* Each of these three may be TILEBASE_NONE. */
  int32_t distance;   /* the optimum */
  int32_t length;     /* the answer's legal moves */
  int32_t step;       /* from 1: the illegal move, or the first wasted one */
  const char* graded; /* the answer's text: of a reply, only the part that is marked */
  const char* moves;  /* how it was read: blank, tile, numbers or boards; NULL if it has none */
  /* The best path found, in the blank's directions unless `moves` is tile; NULL unless the answer
   * is suboptimal. */
  const char* shorter;
} tilebase_grade;

/* Frees a result that came through a `**` argument, with all that it points to; or NULL. A result
 * may outlive its puzzle. */
void tilebase_free(const void* result);

/* Reads a board and its goal, with no search. The others are as for tilebase_open, but with no
 * `shape` the texts give it. A `board` may bring its own goal and rules, as JSON or under
 * labels such as "Goal:", and those come first. */
tilebase_status tilebase_read(const char* board, const char* shape, const char* goal,
                              const char* rules, tilebase_question** question,
                              tilebase_error* error);

/* The same with tiles that are home and may not move, as "1,2,3" or "1-5"; or NULL. */
tilebase_status tilebase_read_locked(const char* board, const char* shape, const char* goal,
                                     const char* lock, const char* rules,
                                     tilebase_question** question, tilebase_error* error);

/* ---- Puzzles ---- */

typedef struct tilebase_puzzle tilebase_puzzle;

/* shape   rows by columns: "4x4"
 * goal    a board, or standard (if NULL), blank-first, spiral, row, column or fringe. A name
 *         takes the walls of each board that is asked about.
 * rules   single (if NULL), multi or diagonal
 * tables  the folder where tables are found, and made once searches have earned them; NULL for
 *         the one that the programs use, or "" for none */
tilebase_status tilebase_open(const char* shape, const char* goal, const char* rules,
                              const char* tables, tilebase_puzzle** puzzle, tilebase_error* error);

/* The same with tiles that are home and may not move, as "1,2,3" or "1-5"; or NULL. */
tilebase_status tilebase_open_locked(const char* shape, const char* goal, const char* lock,
                                     const char* rules, const char* tables,
                                     tilebase_puzzle** puzzle, tilebase_error* error);

/* A puzzle, a token or NULL. A puzzle and its tokens may be closed in any order. */
void tilebase_close(tilebase_puzzle* puzzle);

/* These two belong to the puzzle, and are NULL if it is. Puzzles with one key share their tables.
 */
const tilebase_board* tilebase_goal(const tilebase_puzzle* puzzle);
const char* tilebase_table_key(const tilebase_puzzle* puzzle);

/* For each later search, with any making of tables; 0 is no limit. TILEBASE_NONE is the default:
 * 10 s, or 2 s where no proof is near. */
tilebase_status tilebase_set_time_limit(tilebase_puzzle* puzzle, double seconds,
                                        tilebase_error* error);

/* For each later call. The default, 0, is one for each core. */
tilebase_status tilebase_set_threads(tilebase_puzzle* puzzle, int32_t threads,
                                     tilebase_error* error);

typedef enum tilebase_phase {
  TILEBASE_MAKING_TABLES = 0, /* the value is the fraction done, and is 1 once they are whole */
  TILEBASE_SEARCHING = 1      /* the value is a lower bound of the distance */
} tilebase_phase;

/* It is called on any thread, but on one at a time. It may call only tilebase_cancel. */
typedef void (*tilebase_progress)(void* user, tilebase_phase phase, double value);

/* Either may be NULL. Once this returns, the earlier function is called no more. */
tilebase_status tilebase_set_progress(tilebase_puzzle* puzzle, tilebase_progress progress,
                                      void* user, tilebase_error* error);

/* A token lets you cancel one call: pass it to that call in place of the puzzle, whose tables and
 * settings it shares. It costs one small allocation, and tilebase_close frees it. */
tilebase_status tilebase_open_token(tilebase_puzzle* puzzle, tilebase_puzzle** token,
                                    tilebase_error* error);

/* Given a token, it ends the calls made with that token, with TILEBASE_CANCELLED, whether they have
 * begun or not: the token stays cancelled. Given a puzzle, it ends all the calls now running on it
 * and its tokens, and no later ones. It may be NULL. Not for a signal handler. */
void tilebase_cancel(tilebase_puzzle* puzzle);

/* ---- Questions. An unsolvable board is an answer, and not a failure. ---- */

/* The fewest moves, or TILEBASE_UNSOLVABLE. */
tilebase_status tilebase_distance(tilebase_puzzle* puzzle, const char* board, int32_t* distance,
                                  tilebase_error* error);

/* The same for `count` boards, whose cells follow one another, on the puzzle's threads. If some
 * searches run out of time, their boards get TILEBASE_OUT_OF_REACH, all the others still get their
 * distances, and the status is TILEBASE_OUT_OF_TIME. */
tilebase_status tilebase_distances(tilebase_puzzle* puzzle, const uint16_t* cells, size_t count,
                                   int32_t* distances, tilebase_error* error);

/* These two are the same, but running out of time is no failure. The distance is from `lower` to
 * `upper`, which are equal if it is proven or TILEBASE_UNSOLVABLE. If no path was found, `upper` is
 * TILEBASE_OUT_OF_REACH. */
tilebase_status tilebase_bound(tilebase_puzzle* puzzle, const char* board, int32_t* lower,
                               int32_t* upper, tilebase_error* error);
tilebase_status tilebase_bounds(tilebase_puzzle* puzzle, const uint16_t* cells, size_t count,
                                int32_t* lower, int32_t* upper, tilebase_error* error);

/* An optimal path; or, if the time runs out, the shortest that was found. */
tilebase_status tilebase_solve(tilebase_puzzle* puzzle, const char* board, tilebase_path** path,
                               tilebase_error* error);

/* Every move that leads nearer; none at the goal, or from an unsolvable board. */
tilebase_status tilebase_best_moves(tilebase_puzzle* puzzle, const char* board,
                                    tilebase_moves** moves, tilebase_error* error);

/* Replays an answer, or the last marked answer of a reply. A missing one, NULL or "", is
 * not_solved; "unsolvable" claims that there is no path. `moves` says whose directions it has:
 * blank (if NULL), tile or either. */
tilebase_status tilebase_check(tilebase_puzzle* puzzle, const char* board, const char* answer,
                               const char* moves, tilebase_grade** grade, tilebase_error* error);

/* A path that is no longer than an answer which solves the board. `moves` is as above. */
tilebase_status tilebase_improve(tilebase_puzzle* puzzle, const char* board, const char* answer,
                                 const char* moves, tilebase_improvement** improvement,
                                 tilebase_error* error);

/* A board drawn uniformly from those at that depth, or with TILEBASE_NONE from all solvable ones.
 * A seed gives the same board on every platform. */
tilebase_status tilebase_random(tilebase_puzzle* puzzle, int32_t depth, uint64_t seed,
                                tilebase_board** board, tilebase_error* error);

/* The cells of `count` distinct boards, drawn likewise. At a depth, many cost little more than one.
 */
tilebase_status tilebase_sample(tilebase_puzzle* puzzle, int32_t depth, uint64_t seed, size_t count,
                                uint16_t* cells, tilebase_error* error);

/* ---- Tables ---- */

/* Makes now the tables that searches would earn, if they are missing and take only seconds.
 * `ready`, which may be NULL, gets 1 if the puzzle then has tables, and otherwise 0. */
tilebase_status tilebase_prepare(tilebase_puzzle* puzzle, int32_t* ready, tilebase_error* error);

/* Makes tables in the puzzle's folder, however long it takes, as tilebase-gen does.
 * layout    full or compact, or NULL for the usual one
 * patterns  asks for pattern databases: "5-5-5", or "" for the usual partition; or NULL */
tilebase_status tilebase_generate(tilebase_puzzle* puzzle, const char* layout, const char* patterns,
                                  tilebase_error* error);

#ifdef __cplusplus
}
#endif

#endif
