// From the bytes of a file to a Map, whichever format they are in.
#pragma once

#include "map/source.h"
#include "read/draft/map_file.h"

// Fills a zeroed map and source, or leaves them zeroed and fails. They keep no pointer into `file`.
// Threads may share the options and the legends.
bool map_read(Map *map, MapSource *source, const MapFile *file, const ReadOptions *options,
              Notes *notes, Error *error);
