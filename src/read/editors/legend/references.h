// Gives the objects of one map their meanings, and follows the references between them: what an
// `opens` refers to becomes its lock, and what a link or a warp refers to becomes its other end.
//
// References may cross levels. A lock whose button is in another map stays a lock; a link to
// another map becomes floor, with a note.
#pragma once

#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

typedef struct {
    const EditorObject *object;
    ThingMeaning own;
    Meaning meaning; // once references have been followed
    bool has_meaning;
    const EditorObject *partner; // what opens it, or leads to it
    size_t lock_count;           // of an `opens`
} ObjectRole;

// In the order of the project's objects.
typedef ARRAY(ObjectRole) ObjectRoles;

// Gives a role to each member of the map. The caller frees them, also after a failure.
bool references_follow(ObjectRoles *roles, const Project *project, size_t map, ThingLegend *legend,
                       Reading *reading);

// The object must be a member of the map.
ObjectRole *references_role(const ObjectRoles *roles, const EditorObject *object);
