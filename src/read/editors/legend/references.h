// Gives the objects of one map their meanings, and follows the references between them: what an
// `opens` refers to gets a lock, and what a link or a warp refers to becomes its other end.
//
// References may cross maps. Both maps make up the same name for the two ends, so a game that joins
// them pairs them like any others. In a map read alone, a lock whose button is elsewhere stays a
// lock, and a link that leads elsewhere is left out, with a note.
#pragma once

#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

// What a thing is in the map.
typedef struct Role {
    const Thing *thing;
    const EditorObject *object; // NULL for a tile
    ThingMeaning is;
    uint32_t exit; // its number as a portal, once it has one

    // While references are followed.
    struct Role *target; // of a link or a warp
    const struct Role *other_end;
    const struct Role *landing;
    const struct Role *opener;
    size_t lock_count; // of an `opens`
} Role;

// First one for each member of the map, which is NULL if it has no meaning, and then the ends that
// references have added. They belong to the legend, and the list to the caller.
typedef ARRAY(Role *) Roles;

bool roles_find(Roles *roles, const Project *project, size_t map, ThingLegend *legend);
bool roles_follow_references(Roles *roles, const Project *project, size_t map, ThingLegend *legend);
