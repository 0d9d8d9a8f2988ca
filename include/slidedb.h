/* slidedb for C, for game engines, and for any language that can call C. See docs/c.md.
 *
 * Conventions
 *
 * Errors   A function that can fail returns SLIDEDB_OK, or a code whose text slidedb_error() gives.
 *          Its result goes through its last parameter. An unsolvable board is an answer, not an
 *          error. Nothing throws, prints or exits.
 * Memory   The library only reads what it is given, and keeps no pointer to it. A result is the
 *          caller's, is read-only, and lasts until its own free function is called, even if the
 *          solver is closed first. After a failure it is NULL, and freeing NULL does nothing.
 * Boards   `tiles` has rows * columns numbers, row by row: each from 0 once, and 0 is the blank.
 *          A side is from 2 to 32. If the goal has alike tiles, free cells or walls, a board has
 *          the tiles of that goal, with SLIDEDB_FREE and SLIDEDB_WALL: see docs/variants.md.
 * Options  Text such as "goal=snail&metric=mtm", or NULL. Those given to slidedb_open() hold for
 *          every call, unless the call gives another value. An unknown name is an error,
 *          and so is one that is given twice.
 *            goal        standard, blank-first, snail, or a board
 *            metric      stm: a move slides one tile; mtm: it slides a run of tiles in a line
 *            method      auto: a shortest solution; quick: a short one, soon, at any size
 *            effort      1 to 9, for quick (5)
 *            notation    blank or tile: the way that it goes; number: the tile's
 *            compact     true: L2U for LLU
 *            actions     such as URDL: moves are the digits 0 to 3, for these ways of the blank
 *            time_limit  seconds that the searches of a call may take (60)
 *            threads     for a search, and if given to slidedb_open(), for making tables (all)
 *            distance    20 or 18..22, for slidedb_sample()
 *            each        true: `count` boards at each of those distances
 *            up_to       true: with each, all the boards of a distance that has fewer
 *            uniform     false: accept a draw that is not uniform, which reaches rarer distances
 *            undo        true: slidedb_apply() gives the board before the moves
 *            shape       such as 3x4, for a flat list in slidedb_parse()
 *            blank       what stands for the blank there, such as -1
 * Text     UTF-8, ended by a zero byte.
 * Threads  Any number may use one solver at once. None may be using it when it is closed.
 * Growth   Later versions may add functions, options, codes, and members at the end of a struct.
 *          So never make one of these structs yourself, or rely on its size.
 */
#ifndef SLIDEDB_H
#define SLIDEDB_H

#include <stdint.h>

#ifndef SLIDEDB_API
#define SLIDEDB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t slidedb_status;
enum {
  SLIDEDB_OK = 0,
  SLIDEDB_BAD_INPUT = 1,   /* A board, option or argument that makes no sense. */
  SLIDEDB_NOT_FOUND = 2,   /* No such file, or no database for this puzzle. */
  SLIDEDB_BAD_FILE = 3,    /* Not a slidedb file, a newer format, or damaged. */
  SLIDEDB_IO = 4,          /* The system refused a read. */
  SLIDEDB_LIMIT = 5,       /* Out of time or memory. */
  SLIDEDB_INTERRUPTED = 6, /* By slidedb_interrupt(). */
  SLIDEDB_INTERNAL = 7     /* A fault in slidedb. */
};

/* In place of a count of moves. */
enum {
  SLIDEDB_UNSOLVABLE = -1,
  SLIDEDB_UNPROVED = -2 /* Only where bounds stand in for a search, as with method=quick. */
};

/* In place of a tile. */
enum {
  SLIDEDB_FREE = -1, /* A tile that may end anywhere: ? in a goal. */
  SLIDEDB_WALL = -2  /* = in a goal. */
};

typedef struct slidedb_solver slidedb_solver;

typedef struct slidedb_solution {
  int32_t distance;     /* The fewest moves. */
  int32_t lower_bound;  /* No solution is shorter. */
  int32_t length;       /* The moves of this one. */
  int32_t tile_count;   /* Of `tiles`. In mtm it can exceed `length`. */
  const int32_t* tiles; /* The tiles to slide, one at a time. */
  const char* moves;    /* The same in the notation, such as "LURRD". Empty if unsolvable. */
  const char* reason;   /* Why there is no solution, for a player to read; else empty. */
} slidedb_solution;

typedef struct slidedb_move {
  int32_t distance; /* After it. */
  int32_t lower_bound;
  int32_t upper_bound;
  int32_t best;       /* 1 if it is proved to lead nearer, else 0. */
  int32_t tile;       /* The one to push. */
  int32_t tile_count; /* How many slide: in stm, 1. */
  const char* move;   /* In the notation, such as "L" or "LL". */
} slidedb_move;

typedef struct slidedb_hints {
  int32_t distance;
  int32_t lower_bound;
  int32_t upper_bound;
  int32_t count;
  const slidedb_move* const* options; /* Every legal move, best first. */
  const slidedb_solution* solution;   /* Where the first leads. It is freed with the hints. */
} slidedb_hints;

typedef struct slidedb_boards {
  int32_t count;
  int32_t rows;
  int32_t columns;
  const int32_t* tiles;     /* One board after another. */
  const int32_t* distances; /* One a board if the option distance was given, else NULL. */
} slidedb_boards;

typedef struct slidedb_verdict {
  int32_t legal;         /* 1 or 0: every move can be made. */
  int32_t solves;        /* 1 or 0: they end at the goal. */
  int32_t optimal;       /* 1 or 0: they are a shortest solution; or SLIDEDB_UNPROVED. */
  int32_t length;        /* In the metric. */
  int32_t first_mistake; /* The first move that is known not to lead nearer, from 1; or 0. */
  int32_t distance;      /* Of the board. */
  int32_t lower_bound;
  int32_t upper_bound;
  const char* remarks; /* All of that in words, for a player to read. */
} slidedb_verdict;

/* Such as "0.2.0". */
SLIDEDB_API const char* slidedb_version(void);
/* The cause and remedy of this thread's last failure. The next one overwrites it. Never NULL. */
SLIDEDB_API const char* slidedb_error(void);

/* With a NULL `path`, the solver reads no file: it makes tables in memory on first need, and keeps
 * them. With a folder, it prefers the databases there. With a database, it uses that alone, and
 * the file's goal and metric are the defaults. */
SLIDEDB_API slidedb_status slidedb_open(const char* path, const char* options,
                                        slidedb_solver** solver);
SLIDEDB_API void slidedb_close(slidedb_solver* solver);
/* Makes the tables for a puzzle now, as behind a loading screen. Optional. */
SLIDEDB_API slidedb_status slidedb_prepare(slidedb_solver* solver, int32_t rows, int32_t columns,
                                           const char* options);
/* Ends the searches that other threads have under way on this solver. Later calls run as usual. */
SLIDEDB_API void slidedb_interrupt(slidedb_solver* solver);

/* Gives 1 or 0, at once at any size. */
SLIDEDB_API slidedb_status slidedb_is_solvable(slidedb_solver* solver, const int32_t* tiles,
                                               int32_t rows, int32_t columns, const char* options,
                                               int32_t* solvable);
SLIDEDB_API slidedb_status slidedb_distance(slidedb_solver* solver, const int32_t* tiles,
                                            int32_t rows, int32_t columns, const char* options,
                                            int32_t* distance);
SLIDEDB_API slidedb_status slidedb_solve(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                         int32_t columns, const char* options,
                                         slidedb_solution** solution);
/* Following the first option of one solver's hints always reaches the goal, by either method. */
SLIDEDB_API slidedb_status slidedb_hint(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                        int32_t columns, const char* options,
                                        slidedb_hints** hints);

/* `moves` is text in any notation: "LURRD", "left up", "5 4 1". This gives the one board after
 * them. A move that cannot be made is bad input. */
SLIDEDB_API slidedb_status slidedb_apply(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                         int32_t columns, const char* moves, const char* options,
                                         slidedb_boards** boards);
/* Judges such moves. Here one that cannot be made is part of the verdict. */
SLIDEDB_API slidedb_status slidedb_check(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                         int32_t columns, const char* moves, const char* options,
                                         slidedb_verdict** verdict);

/* Random solvable boards, none twice: for a seed, those of `slidedb sample` on any machine. */
SLIDEDB_API slidedb_status slidedb_sample(slidedb_solver* solver, int32_t rows, int32_t columns,
                                          int32_t count, uint64_t seed, const char* options,
                                          slidedb_boards** boards);
/* One board, from text as people write it: "412/503", "[[4,1,2],[5,0,3]]". */
SLIDEDB_API slidedb_status slidedb_parse(slidedb_solver* solver, const char* text,
                                         const char* options, slidedb_boards** boards);

SLIDEDB_API void slidedb_free_solution(slidedb_solution* solution);
SLIDEDB_API void slidedb_free_hints(slidedb_hints* hints);
SLIDEDB_API void slidedb_free_boards(slidedb_boards* boards);
SLIDEDB_API void slidedb_free_verdict(slidedb_verdict* verdict);

#ifdef __cplusplus
}
#endif

#endif
