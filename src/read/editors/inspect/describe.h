// Tells a designer what a project holds: as an inspection that is a legend ready to edit, or as the
// advice in an error.
#pragma once

#include "read/editors/paint/ground.h"

// Describes all the project's maps, so that one legend serves them, or in a game this one. The
// guesses without which they cannot be read are added to the legend.
bool describe_project(const Project *project, size_t map, ThingLegend *legend);

// Fails with the IntGrid values of a map that have no meaning or, if there are none, because
// nothing in it has one. Either way it offers entries that would fix that.
bool describe_failure(const Painter *painter);
