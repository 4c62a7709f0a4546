// A level as a designer draws it: areas, the locks and gates between them, and what lies in each.
// Unlocked doors are part of their area, and one-way tiles and warps are arrows.
#pragma once

#include "audit/level.h"

// Call it once the audit has all its findings.
bool level_graph_build(LevelGraph *graph, const Level *level);
