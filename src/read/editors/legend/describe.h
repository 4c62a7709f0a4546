// Tells a designer what a project holds: as an inspection that is a legend ready to edit, or as the
// advice in an error.
#pragma once

#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

// Describes all the project's maps, so that one legend serves them. The guesses without which they
// cannot be read are added to the legend.
bool describe_project(Reading *reading, const Project *project, ThingLegend *legend);

// Fails with the IntGrid values of a map that have no meaning or, if there are none, because
// nothing in it has one. Either way it offers entries that would fix that.
bool describe_failure(Reading *reading, const Project *project, size_t map, ThingLegend *legend,
                      bool has_unknown_values);
