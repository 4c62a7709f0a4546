// The output, messages and counts of one piece of work.
// Workers fill reports; the session prints them in order.
#pragma once

#include "map/route.h"

typedef struct {
    size_t maps;
    size_t results[STATUS_COUNT]; // they decide the exit status of every command
    size_t changes;               // to the map, by lines of a query list
    uint64_t work;
    double reading;     // seconds, summed over the threads
    bool out_of_memory; // memory ran out
} Tally;

void tally_add(Tally *sum, const Tally *part);
size_t tally_results(const Tally *tally);
int tally_exit_status(const Tally *tally);

enum { EXIT_ERROR = 2 };

// A zeroed Report is an empty one.
typedef struct {
    Buffer out;
    Buffer picture;
    Buffer messages; // lines for standard error
    Notes notes;     // not yet among the messages
    Buffer file;     // under --out-dir, the one map that it is about; see map_input_describe()
    Tally tally;
    bool quiet;
} Report;

// Moves the notes among the messages, unless the report is quiet.
void report_take_notes(Report *report);

// Copies the notes from the byte `first` on, worded as they are printed.
bool report_copy_notes(const Report *report, size_t first, Notes *copy);

// Adds a line to the messages, after the notes that came before it.
void report_say(Report *report, const char *message);

// Counts a failure, says it, and returns its message.
const char *report_error(Report *report, Error *error, const char *file);

// Whether some of it was lost for lack of memory.
bool report_is_incomplete(const Report *report);

// Empties the report but keeps its memory.
void report_clear(Report *report);
void report_free(Report *report);

// On a clock that only goes forward.
double clock_seconds(void);
