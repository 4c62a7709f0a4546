// One map made ready for `solve`, and the answer to one question about it.
#pragma once

#include "cli/crew.h"
#include "cli/world.h"
#include "play/planner.h"

typedef struct {
    const Session *session;
    const char *list; // the title of the query list, or NULL if the map's own ends are asked about
    World world;
    Points vias;
    Planner planner;
    Picture *picture; // with a picture, only one thread may answer
    Word *searched;
} Puzzle;

typedef struct {
    Point from;
    Point to;        // only in a list
    size_t line;     // likewise
    double expected; // a scenario's length
    bool has_expected;
    bool follows;
} Question;

// Close the puzzle even after a failure. It must not move.
bool puzzle_open(Puzzle *puzzle, const Session *session, const Source *source, const char *list,
                 Buffer *bytes, Report *report, Error *error);

// Adds the picture, if there is one, to the report.
void puzzle_close(Puzzle *puzzle, Report *report);

// What planner_adapt() wants to know about the map's own starts.
double puzzle_squared_spans(const Puzzle *puzzle);

void puzzle_answer(const Puzzle *puzzle, const Question *question, Worker *worker, Report *report);

// Gives an error as the result, without saying or counting it.
void puzzle_refuse(const Puzzle *puzzle, const Question *question, const char *error, Buffer *out);
