// A route, and what a walker meets along it. A planner fills in the path; replaying it gives the
// rest.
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
    Name key; // of a lock or a gate
    bool gate;
    bool spends;
    uint32_t needs; // keys, to open a lock
    uint32_t held;  // keys of that name, on coming to it
    uint32_t spent; // on this step
} DoorPassed;

// A key picked up, a switch flipped, or a link, warp or portal used. A portal has no name.
typedef struct {
    size_t step;
    Point at; // where the step ends
    Name name;
    Point from;
} RouteEvent;
typedef ARRAY(RouteEvent) RouteEvents;

typedef struct {
    Point at;
    size_t step;
} Waypoint;

typedef struct {
    Status status;
    bool smoothed;    // whether the waypoints are joined at any angle
    bool approximate; // it may not be the cheapest
    Point from;
    Point to; // the goal reached or approached
    Path path;
    ARRAY(size_t) via_steps;

    double at_least;        // if it is approximate: no route is cheaper
    size_t impassable_step; // LOCKED: the first onto a tile that no detour brings in reach; or 0
    Name walled_off_key;    // NO_ROUTE: a key to be collected that no walker gets to, if any
    Point walled_off_at;

    // Filled in by route_replay().
    double cost;
    Point end;
    Point stop; // where a walker ends up
    size_t stop_steps;
    ARRAY(DoorPassed) doors;
    RouteEvents keys;
    RouteEvents switches;
    RouteEvents links;

    ARRAY(Waypoint) waypoints; // the ends, the turns, and both ends of each link
    Encounters met;            // scratch
} Route;

// Empties the route but keeps its memory.
void route_restart(Route *route, Point from);
void route_free(Route *route);

// Moves a walker, fresh from walker_init(), from the route's start along its path, which must be
// legal but for doors.
bool route_replay(Route *route, Walker *walker);

// For a route that has been replayed.
bool route_mark_turns(Route *route);

// Where the step with this index, counted from 0, leads from `at`. Only the route knows that of
// USE, since a large walker need not stand on the link that it takes.
Point route_after_step(const Route *route, Point at, size_t index);

// The door that stops the walker, or NULL.
const DoorPassed *route_barring_door(const Route *route);

// The door that really bars the way, if that is a later one: the walker could get past the first
// by a detour, but never past this. Else NULL.
const DoorPassed *route_impassable_door(const Route *route);
