// What a run has to say. A Report holds the output, messages and counts of one piece of work.
// Workers fill reports, and the session prints them in order, with their messages on the Console.
#pragma once

#include "cli/files/output.h"
#include "write/result.h"

// Standard error: messages, and a line of progress when it is a terminal.
typedef struct {
    Output output;
    bool is_terminal;
    bool shows_progress;
} Console;

void console_init(Console *console);
void console_close(Console *console);

// Takes a report's messages. They may be held back until console_flush().
void console_write(Console *console, Span lines);
void console_flush(Console *console);

// Works even when memory is out.
void console_error(Console *console, Error *error);

void console_show_progress(Console *console, const char *text);
void console_hide_progress(Console *console);

typedef struct {
    size_t maps;
    size_t results[STATUS_COUNT]; // they decide the exit status of every command
    size_t changes;               // and ranges: the lines of a query list that are `done`
    size_t unwritten;             // files under --out-dir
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

    // If `picture` holds one for each map of a game: where each ends, and the `file` of each.
    ARRAY(size_t) part_ends;
    Buffer part_files;

    Backlog backlog;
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
