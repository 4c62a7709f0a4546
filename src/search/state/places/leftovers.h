// Once a walker has paid for all the doors of a name that lead anywhere, it no longer matters which
// of those keys it took, or which closets it opened to get them. Forgetting that makes one state of
// all the ways through a dungeon, so that those of several dungeons add up and do not multiply.
#pragma once

#include "search/state/places/task_graph.h"

// For one name that doors spend: three inventories, as masks.
typedef struct {
    Name name;
    Word *doors; // that lead somewhere
    Word *closets;
    Word *keys;
} NameLeftovers;
typedef ARRAY(NameLeftovers) Leftovers;

// `leftovers` starts zeroed, and is to be freed even after a failure.
bool leftovers_find(Leftovers *leftovers, const TaskGraph *graph);
void leftovers_free(Leftovers *leftovers);

// Where a walker has just paid for the last door of a name: it takes the keys that are left, drops
// them all, and the closets shut.
void leftovers_forget(const Leftovers *leftovers, const Word *before, Walker *walker);
