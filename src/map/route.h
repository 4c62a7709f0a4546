// A route, and what a walker meets along it.
#pragma once

#include "map/walker.h"

typedef enum { REACHED, LOCKED, CLOSEST, NO_ROUTE, FAILED } Status;
enum { STATUS_COUNT = FAILED + 1 };
const char *status_name(Status status);

// Steps count from 1; a key under the start is picked up at step 0.
typedef struct {
    size_t step;
    Point from;
    Point to;
    bool on_edge;
    DoorState state;
    Name key;
} DoorPassed;

typedef struct {
    size_t step;
    Point at;
    Name key;
} KeyTaken;

typedef struct {
    Point at;
    size_t step;
} Waypoint;

typedef struct {
    Status status;
    bool smoothed; // whether the waypoints are joined at any angle
    Point from;
    Point to; // the goal reached or approached
    Path path;
    ARRAY(size_t) via_steps;

    // Filled in by route_replay().
    double cost;
    Point end;
    Point stop; // where a walker ends up
    size_t stop_steps;
    KeySet keys_at_stop;
    ARRAY(DoorPassed) doors;
    ARRAY(KeyTaken) keys;

    ARRAY(Waypoint) waypoints; // the ends and the turns
} Route;

// Empties the route but keeps its memory.
void route_restart(Route *route, Point from);
void route_free(Route *route);

// Walks the path, which must be legal but for locks, starting with the keys `held`.
bool route_replay(Route *route, const Map *map, Rules rules, KeySet held);
bool route_mark_turns(Route *route);

// The lock that stops the walker, or NULL.
const DoorPassed *route_barring_door(const Route *route);
