#include "search/reach/reach.h"

bool reach_fail_over_budget(Error *error)
{
    return fail(error, ERROR_BUDGET,
                "the search over sets of keys is past its limit of %d states; hold some keys from "
                "the start with " SETTING_HELD_KEYS ", or let several locks share a name",
                KEY_STATE_BUDGET);
}

void reach_free(Reach *reach)
{
    free(reach->visits);
    free(reach->ahead.items);
    free(reach->behind.items);
    free(reach->branches.items);
    *reach = (Reach){0};
}

// Going backwards, a walk keeps to the regions that lie ahead.
static bool enters(void *context, const Portal *portal, uint32_t region)
{
    Reach *reach = context;
    RegionVisit *visit = &reach->visits[region];
    bool backwards = region == portal->from;
    uint32_t *mark = backwards ? &visit->behind : &visit->ahead;
    const KeySet *needs = reach->query.needs;
    KeySet needed = needs ? needs[portal - reach->regions->portals.items] : portal->needs;
    if (*mark == reach->stamp || (needed & ~reach->keys) ||
        (backwards && visit->ahead != reach->stamp))
        return false;
    *mark = reach->stamp;
    return true;
}

static bool follow(Reach *reach, Branch branch)
{
    const KeySet *lying = reach->regions->keys;
    KeySet keys = reach->keys = branch.keys;
    reach->visits[branch.region].ahead = reach->visits[branch.region].behind = ++reach->stamp;
    if (!regions_walk(reach->regions, branch.region, false, enters, reach, &reach->ahead))
        return false;
    EACH(const uint32_t, region, &reach->ahead) {
        RegionVisit *visit = &reach->visits[*region];
        if (visit->reached != reach->answer_stamp || (keys & ~visit->keys))
            visit->keys = keys;
        visit->reached = reach->answer_stamp;
    }
    if (!lying || !(reach->query.takes & ~keys))
        return true;
    if (!regions_walk(reach->regions, branch.region, true, enters, reach, &reach->behind))
        return false;
    EACH(const uint32_t, region, &reach->behind)
        keys |= lying[*region] & reach->query.takes;
    if (keys != branch.keys)
        return array_push(&reach->branches, (Branch){branch.region, keys});
    // The nearest is followed first: it can still go on to the others, and so outdo them.
    for (size_t i = reach->ahead.count; i-- > 0;) {
        uint32_t region = reach->ahead.items[i];
        KeySet more = keys | (lying[region] & reach->query.takes);
        if (more != keys && !array_push(&reach->branches, (Branch){region, more}))
            return false;
    }
    return true;
}

static bool begin(Reach *reach, const Regions *regions)
{
    if (regions->count > reach->room || reach->stamp > UINT32_MAX - 2 * KEY_STATE_BUDGET) {
        free(reach->visits);
        reach->stamp = 0;
        reach->visits = memory_zeroed(regions->count, sizeof *reach->visits);
        reach->room = reach->visits ? regions->count : 0;
    }
    reach->regions = regions;
    reach->answer_stamp = ++reach->stamp;
    reach->branches.count = 0;
    return reach->visits != NULL;
}

bool reach_explore(Reach *reach, const Regions *regions, ReachQuery query, Error *error)
{
    reach->query = query;
    if (!begin(reach, regions) || !array_push(&reach->branches, (Branch){query.region, query.held}))
        return false;
    for (size_t states = 0; reach->branches.count > 0;) {
        Branch branch = reach->branches.items[--reach->branches.count];
        if (reach_has_region(reach, branch.region) &&
            !(branch.keys & ~reach->visits[branch.region].keys))
            continue;
        if (++states > KEY_STATE_BUDGET)
            return reach_fail_over_budget(error);
        if (!follow(reach, branch))
            return false;
    }
    return true;
}

bool reach_has_any(const Reach *reach, const Tiles *tiles)
{
    EACH(const Tile, tile, tiles)
        if (reach_has(reach, *tile))
            return true;
    return false;
}

typedef struct {
    const Reach *reach;
    Point goal;
    int64_t least; // squared
    Tiles *tiles;
} NearestTiles;

static bool consider(NearestTiles *nearest, size_t tile)
{
    if (tile == SIZE_MAX)
        return true;
    Point point = map_point(nearest->reach->regions->map, (Tile)tile);
    int64_t distance = squared_distance(point, nearest->goal);
    if (distance < nearest->least) {
        nearest->least = distance;
        nearest->tiles->count = 0;
    }
    return distance > nearest->least || array_push(nearest->tiles, (Tile)tile);
}

// Away from the goal's column, only the near end of a run can be nearest.
static bool consider_row(NearestTiles *nearest, int y)
{
    const Reach *reach = nearest->reach;
    const Regions *regions = reach->regions;
    const Map *map = regions->map;
    if (y < 0 || y >= map->height)
        return true;
    Tile middle = map_tile(map, (Point){nearest->goal.x, y});
    if (reach_has(reach, middle))
        return consider(nearest, middle);

    int spread = (int)sqrt((double)nearest->least) + 1;
    size_t east = middle;
    size_t west = middle;
    size_t east_end = middle + (size_t)MIN(spread, map->width - 1 - nearest->goal.x);
    size_t west_end = middle - (size_t)MIN(spread, nearest->goal.x);
    do
        east = bits_next(regions->run_starts.bits, east + 1, east_end);
    while (east != SIZE_MAX && !reach_has(reach, (Tile)east));
    do
        west = bits_previous(regions->run_ends, west - 1, west_end);
    while (west != SIZE_MAX && !reach_has(reach, (Tile)west));
    return consider(nearest, east) && consider(nearest, west);
}

bool reach_closest(const Reach *reach, Tile start, const Tiles *goals, Tiles *closest)
{
    const Map *map = reach->regions->map;
    NearestTiles nearest = {.reach = reach, .least = INT64_MAX, .tiles = closest};
    EACH(const Tile, goal, goals) {
        nearest.goal = map_point(map, *goal);
        if (!consider(&nearest, start))
            return false;
        for (int dy = 0; (int64_t)dy * dy <= nearest.least; dy++)
            if (!consider_row(&nearest, nearest.goal.y - dy) ||
                !consider_row(&nearest, nearest.goal.y + dy))
                return false;
    }
    tiles_make_set(closest);
    return true;
}
