// Gives the objects of one map their meanings, and follows the references between them: what an
// `opens` refers to becomes its lock, and what a link or a warp refers to becomes its other end.
//
// References may cross levels. A lock whose button is in another map stays a lock; a link to
// another map becomes floor, with a note.
#pragma once

#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

typedef struct {
    ThingMeaning own;
    Meaning meaning; // once references have been followed
    bool has_meaning;
    const EditorObject *partner; // what opens it, or leads to it
    size_t lock_count;           // of an `opens`
} ObjectRole;

// `roles` is zeroed, and has an item for each of the project's objects.
bool references_follow(ObjectRole *roles, const Project *project, size_t map, ThingLegend *legend,
                       Reading *reading);
