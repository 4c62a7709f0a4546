#include "cli/commands/commands.h"

#define WITH(format) (1U << FORMAT_##format)

const Command COMMANDS[COMMAND_COUNT] = {
    {
        .name = "solve",
        .run = command_solve,
        .joins = true,
        .operands = "MAP|FOLDER|-...",
        .takes_many = true,
        .default_format = FORMAT_STEPS,
        .formats = WITH(STEPS) | WITH(WORDS) | WITH(COORDS) | WITH(ASCII) | WITH(JSON) | WITH(TSV) |
                   WITH(PNG),
        .summary = "find routes",
        .description = "Finds the cheapest route to the goal, and fetches any keys that it needs.\n"
                       "If a locked door is in the way, it shows the route and says which door.\n"
                       "If walls are in the way, it gets as close to the goal as it can.\n",
        .exits = "0 reached, 3 locked, 4 closest, 1 none",
        .outcomes = {"reached", "locked", "closest", "none", "error"},
    },
    {
        .name = "walk",
        .run = command_walk,
        .joins = true,
        .operands = "MAP",
        .default_format = FORMAT_TEXT,
        .formats = WITH(TEXT) | WITH(COORDS) | WITH(ASCII) | WITH(JSON) | WITH(PNG),
        .summary = "replay directions from standard input",
        .description = "Moves a walker from the first start by the directions on standard input,\n"
                       "and says where it ends: doorpath MAP | doorpath walk MAP\n",
        .exits = "0 reached, 3 locked, 1 blocked or short",
        .outcomes = {"reached", "locked", [NO_ROUTE] = "blocked or short", "error"},
    },
    {
        .name = "check",
        .run = command_check,
        .joins = true,
        .operands = "MAP|FOLDER...",
        .takes_many = true,
        .default_format = FORMAT_TEXT,
        .formats = WITH(TEXT) | WITH(JSON) | WITH(PNG) | WITH(GNU) | WITH(GITHUB) | WITH(DOT),
        .summary = "find faults in levels",
        .description =
            "Checks that levels can be won and cannot trap the player. Each finding is\n"
            "printed as MAP:X,Y: KIND: message.\n"
            "Errors: no-route, locked-out, soft-lock, no-start, no-goal, goal-out-of-reach,\n"
            "  not-required, sequence-break, too-short, too-long, broken-portal.\n"
            "Warnings: lock-without-key, key-out-of-reach, lock-bypassed, door-to-nowhere,\n"
            "  sealed-area, unused-key, map-out-of-reach, portal-out-of-reach, no-way-back.\n",
        .exits = "0 passed, 1 findings (see --fail-on)",
        .outcomes = {"passed", [NO_ROUTE] = "with findings", "error"},
    },
    {
        .name = "chase",
        .run = command_chase,
        .joins = true,
        .operands = "MAP",
        .default_format = FORMAT_TEXT,
        .formats = WITH(TEXT) | WITH(ASCII) | WITH(JSON) | WITH(PNG),
        .summary = "send pursuers after a moving target",
        .description = "Makes each start a pursuer and the goal their target, and plays tick by\n"
                       "tick until a catch. -f ascii animates on a terminal.\n",
        .exits = "0 caught, 1 not caught",
        .outcomes = {"caught", [NO_ROUTE] = "not caught", "error"},
    },
    {
        .name = "field",
        .run = command_field,
        .operands = "MAP",
        .default_format = FORMAT_CSV,
        .formats = WITH(CSV) | WITH(ASCII) | WITH(JSON) | WITH(PNG),
        .summary = "give the cost from every tile to the goal",
        .description =
            "Gives each tile's cost to its nearest goal, or with --from or --range its\n"
            "cost from the nearest start. Locked doors stay shut unless --keys opens them.\n",
        .exits = "0 done",
        .outcomes = {"done", [FAILED] = "error"},
    },
    {
        .name = "inspect",
        .run = command_inspect,
        .joins = true,
        .operands = "MAP",
        .default_format = FORMAT_TEXT,
        .formats = WITH(TEXT) | WITH(ASCII) | WITH(JSON) | WITH(PNG),
        .summary = "show how a map is read",
        .description = "Lists every symbol, colour, layer and name in a map with its meaning.\n"
                       "Save the text as doorpath.legend beside the map, and edit it.\n",
        .exits = "0 done",
        .outcomes = {"done", [FAILED] = "error"},
    },
};

const Command *command_named(const char *name)
{
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        if (strcmp(name, command->name) == 0)
            return command;
    return NULL;
}
