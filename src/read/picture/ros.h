// The YAML file of a ROS map, which names a picture and says how to read it and where it lies.
#pragma once

#include "read/picture/colours.h"
#include "system/system.h"

typedef struct {
    char picture[PATH_BYTES];
    Occupancy occupancy;
    Frame frame; // for a tile a pixel, and without its `rows`
} RosMap;

// Whether the text has the keys of one. This needs no libyaml.
bool ros_test(Span bytes);

// Reads only the file's bytes, its name and its path.
bool ros_parse(RosMap *ros, const MapFile *file, Error *error);
