// What every route of a task has to do: the keys to collect, and each key or door that the task
// cannot do without even if no key is ever spent and no gate shuts again. Planning calls these
// landmarks. Each is named by the inventory bit that says that it has been done.
#pragma once

#include "search/state/places/task_graph.h"

typedef ARRAY(uint32_t) InventoryBits;

// The list is never wrong, but on a very large graph it may be incomplete.
bool essentials_find(const TaskGraph *graph, InventoryBits *essentials);

// For each of at most 64 essentials, a bit for each of the others that must come before it.
bool essentials_order(const TaskGraph *graph, const InventoryBits *essentials, Word *needs);
