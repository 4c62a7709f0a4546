// The table of commands: what each is called, takes and can print. Parsing and --help read it.
#pragma once

#include "map/route.h"
#include "write/format.h"

typedef struct Session Session;

// Says its results and its errors through the session. False if the session has stopped, or must
// stop because memory is out.
typedef bool CommandRun(Session *session);
CommandRun command_solve, command_walk, command_check, command_chase, command_field,
    command_inspect;

typedef struct {
    const char *name;
    CommandRun *run;
    const char *operands;
    bool takes_many;
    bool joins; // it takes --join
    Format default_format;
    unsigned formats; // a bit for each Format
    const char *summary;
    const char *description;
    const char *exits;
    const char *outcomes[STATUS_COUNT]; // what the closing count calls each Status
} Command;

typedef enum {
    COMMAND_SOLVE,
    COMMAND_WALK,
    COMMAND_CHECK,
    COMMAND_CHASE,
    COMMAND_FIELD,
    COMMAND_INSPECT,
} CommandId;
enum { COMMAND_COUNT = COMMAND_INSPECT + 1 };
extern const Command COMMANDS[COMMAND_COUNT];

// NULL if there is none.
const Command *command_named(const char *name);
