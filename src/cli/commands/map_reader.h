// Reads an input by the session's options: one map, or all the maps of a game, side by side on
// several threads and then joined.
#pragma once

#include "cli/io/session.h"
#include "cli/options/map_options.h"
#include "game/game.h"

// Where to put what is read. All is zeroed at first, and is to be freed even after a failure.
typedef struct {
    Map *map;
    MapSource *source;
    Game *game;
    MapOptions **options; // stays NULL unless a header or a legend has options
} ReadTarget;

// `bytes` is scratch.
bool map_reader_read(ReadTarget target, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error);
