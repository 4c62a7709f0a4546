// Reads maps from memory, and writes them out in a form that a test can spell.
//
// Rows are separated by " / " and tiles by spaces. A tile is # or . or a cost, S, G, D (door),
// L:name, K:name or >WAY, with *COST and +TOLL where those are not 1 and 0. A tile with thin walls
// is followed by those to its east (|) and south (_), or by |DOOR and _DOOR. Of the outer wall,
// only gaps and doors are shown, in brackets, as in [N] or [W:D].
#pragma once

#include "read/read.h"
#include "support/test.h"

typedef struct {
    Map map;
    MapSource source;
    bool read;
    Buffer shown; // the map in the form above
    Buffer said;  // the notes, a line each, then any error
} Outcome;

// `legend` is a preset's name, or entries as --tile takes them, a line each, or NULL.
bool outcome_add_legend(Legend *legend, const char *text, Error *error);

// Such a legend counts unless the options have one.
void outcome_read(Outcome *outcome, Span bytes, const char *legend, ReadOptions options);
void outcome_free(Outcome *outcome);

typedef struct {
    const char *file;
    const char *shown; // NULL if it is to be refused
    const char *said;  // part of what is said, or NULL if nothing may be
    const char *legend;
    const char *format;
} Example;

// Frees the outcome, once it has been compared.
void expect_outcome(Outcome *outcome, const char *shown, const char *said);
void expect_example(const Example *example);

// Checks the Drawing that is kept for a file.
void expect_drawing(const char *file, const char *text, Point pitch, int cell_width, int frame);

// Reads a file under the checkout, or beside it; false if it is not there.
bool load_from_source(const char *path, Buffer *bytes);

#define TEST_EXAMPLES(name, ...)                        \
    static const Example name##_list[] = {__VA_ARGS__}; \
    TEST_EACH(name, LENGTH(name##_list))                \
    {                                                   \
        expect_example(&name##_list[_i]);               \
    }
