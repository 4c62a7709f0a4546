#include "map/rules.h"

static bool goes_against(const Map *map, Tile tile, Direction direction)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (kind->feature == ONEWAY && kind->way != direction)
            return true;
    return false;
}

// One of a diagonal's two ways round: `first`, then `second`.
static bool way_is_open(const Map *map, Rules rules, Tile from, Direction first, Direction second)
{
    Tile side = map_step(map, from, first);
    return map_edge(map, from, first)->feature == FLOOR &&
           map_edge(map, side, second)->feature == FLOOR &&
           (rules.corners == CUT_BOTH || is_plain(map, side));
}

StepVerdict rules_judge(const Map *map, Rules rules, Tile from, Direction direction)
{
    Tile to = step_target(map, from, direction);
    if (direction == USE)
        return map_is_wall(map, to) ? STEP_NOTHING_TO_USE : STEP_LEGAL;
    if (is_diagonal(direction) && rules.four_moves)
        return STEP_DIAGONAL_FORBIDDEN;
    if (step_edge(map, from, direction)->feature == WALL)
        return STEP_THROUGH_THIN_WALL;
    if (map_is_wall(map, to))
        return map_contains(map, map_point(map, to)) ? STEP_INTO_WALL : STEP_OFF_MAP;
    if (goes_against(map, from, direction) || goes_against(map, to, direction))
        return STEP_AGAINST_ONEWAY;
    if (!is_diagonal(direction))
        return STEP_LEGAL;

    if (!is_plain(map, from) || !is_plain(map, to))
        return STEP_DIAGONAL_AT_DOOR;
    if (rules.corners == CUT_NEVER && map_has_post(map, from, direction))
        return STEP_CUTS_CORNER;
    Direction left = turned(direction, -1);
    Direction right = turned(direction, 1);
    int open_ways =
        way_is_open(map, rules, from, left, right) + way_is_open(map, rules, from, right, left);
    return open_ways >= (rules.corners == CUT_NEVER ? 2 : 1) ? STEP_LEGAL : STEP_CUTS_CORNER;
}

bool step_sets_off_portal(const Map *map, Tile from, Direction direction)
{
    if (direction == USE || !map_has(map, PORTAL))
        return false;
    const Kind *portal = map_find(map, map_step(map, from, direction), PORTAL);
    return portal && !map_holds(map, from, portal);
}

bool step_flips(const Map *map, Tile from, const Kind *lever)
{
    return !lever->object || !map_holds(map, from, lever);
}

const char *verdict_text(StepVerdict verdict)
{
    static const char *const TEXTS[] = {
        [STEP_LEGAL] = "nothing",
        [STEP_OFF_MAP] = "the edge of the map",
        [STEP_INTO_WALL] = "a wall",
        [STEP_THROUGH_THIN_WALL] = "a thin wall",
        [STEP_AGAINST_ONEWAY] = "a one-way tile that goes another way",
        [STEP_DIAGONAL_FORBIDDEN] = (SETTING_MOVE_COUNT " 4, which has no diagonals"),
        [STEP_DIAGONAL_AT_DOOR] = "a door, which takes no diagonal step",
        [STEP_CUTS_CORNER] = "a corner that it may not cut",
        [STEP_OFF_WARP] = "a warp, from which the only step is USE",
        [STEP_NOTHING_TO_USE] = "a tile with no link, warp or portal that leads anywhere",
        [STEP_OFF_PORTAL] = "a portal, from which the only step is USE",
        [STEP_BACK_THROUGH_PORTAL] = "a portal that is set off only by walking into it",
    };
    return TEXTS[verdict];
}
