// One run of a command. It holds what the maps share, and prints every result and message.
//
// Workers only read the fields down to `one_map`. The functions are for one thread at a time.
#pragma once

#include "cli/files/destination.h"
#include "cli/io/report.h"

struct Session {
    const Options *options;
    WriteOptions write;
    Legend legend;
    size_t jobs;
    bool joins;   // all the operands are one game
    bool one_map; // or game

    Console *console;
    Destination destination;
    FolderLegends folder_legends;
    Report report; // for the main thread
    Buffer file;   // as in a Report, from session_begin_map() to session_end_map()
    Notes closing_notes;
    Backlog backlog; // of all the reports so far
    Tally tally;
    bool counts_results; // at the end
    bool stopped;
    double started;
    double flushed;
    double progress_shown;
};

// Close the session even after a failure. It must not move.
bool session_open(Session *session, const Options *options, Console *console, Error *error);

// The game if the session joins its maps, and else the first operand.
MapInput session_only_input(const Session *session);

// For an only operand that turns out to hold several maps. False if the output can take just one.
bool session_expect_many(Session *session);

// Prints the closing notes, the count of results and what --stats asks for. Returns the exit
// status.
int session_close(Session *session);

// Prints the error, unless the session has stopped already, and ends all output. Returns false.
bool session_stop(Session *session, Error *error);

// These return false once the session has stopped.

// Prints the report, perhaps later, and clears it.
bool session_emit(Session *session, Report *report);
bool session_flush(Session *session);

// Under --out-dir, what is emitted between these two goes to the input's file.
bool session_begin_map(Session *session, const MapInput *input);
bool session_end_map(Session *session, const Tally *before);

void session_show_progress(Session *session);
