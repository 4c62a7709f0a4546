// A game: many maps made into one, so that searches and checks need no second kind of map.
//
// Add the maps, open the game, read each map (on any thread), and join them. The
// result is a Map whose atlas says where each lies. A lone map with portals is joined too, by
// itself: those that lead back into it work, and the rest are floor.
#pragma once

#include "game/names.h"
#include "map/map.h"
#include "read/draft/exits.h"

// A zeroed Game is an empty one. It must not move once it is open.
typedef struct {
    Atlas atlas;
    MapNames names;

    // By part, from game_open() to game_join(), for the readers to fill. So is each part's source.
    Map *maps;
    Exits *exits;
} Game;

// `path` is what results call the map, and `inner` its name if it is one of several in its file.
// A map that was added before is passed over.
bool game_add(Game *game, const char *path, const char *file, const char *inner);

// There is at least one map.
bool game_open(Game *game);

// Fills a zeroed map, which refers to the game. Free it even after a failure.
bool game_join(Game *game, Map *map, Error *error);

// Refuses a joined map that has a start in a wall.
bool game_check_starts(const Map *map, Error *error);

// Replaces a map that was read alone. The game has just that one, and the exits are cleared.
bool game_join_alone(Game *game, Map *map, MapSource *source, Exits *exits, Notes *notes,
                     Error *error);

// Gives the box, in the joined Map, of the map with this name, or with none of the first. The Error
// has no place.
bool game_find_box(const Game *game, Span name, Box *box, Error *error);

// Likewise for a map that was read alone, which answers to its own name and those of its levels.
bool game_find_box_alone(const Map *map, const MapSource *source, const char *file,
                         const char *inner, Span name, Box *box, bool *found, Error *error);

// Frees the maps and exits as they were read, if joining has not.
void game_free_pieces(Game *game);
void game_free(Game *game);
