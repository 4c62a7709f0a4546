// The jumps from a tile to the corners in its sight, and the steps that they stand for.
#pragma once

#include "search/jump/heading.h"
#include "search/jump/jump_grid.h"

#define NO_CORNER UINT32_MAX

typedef struct {
    uint8_t arrives : 4; // a Heading
    bool winds : 1;      // along a corridor
    uint8_t enters : 3;  // the Direction into that corridor
} Course;

typedef struct {
    double weight;
    uint32_t corner;
    Headings leaves; // just one
    Course course;
    bool dead_ends; // at the face of a wall, from which no jump leads on; known only in a graph
} Jump;
typedef ARRAY(Jump) Jumps;

static inline Jump jump_in(Heading heading, uint32_t corner, double weight)
{
    return (Jump){weight, corner, (Headings)(1U << heading), (Course){heading & 15}};
}

// Enough for scan_walk() to take the jump backwards.
static inline Course course_reversed(Course course)
{
    return (Course){.winds = course.winds, .enters = opposite(course.arrives / 2U) & 7};
}

// Appends the jumps from one end of a route. One that winds to `other_end` goes to NO_CORNER.
bool scan_from_end(const JumpGrid *grid, Tile end, Tile other_end, Jumps *jumps);

// Appends the plain jumps in these directions by which a taut route can leave a corner.
bool scan_from_corner(const JumpGrid *grid, Tile corner, Moves ways, Jumps *jumps);

// Appends a corner's legal steps that are not plain, as weights_symmetric() weighs them.
bool scan_passages(const JumpGrid *grid, Tile corner, Jumps *jumps);

// The weight of the way across open ground, if plain steps lead along it; else INFINITY.
double scan_straight_to(const JumpGrid *grid, Tile from, Tile to);

// Appends the steps of a jump.
bool scan_walk(const JumpGrid *grid, Tile from, Tile to, Course course, Path *path);
