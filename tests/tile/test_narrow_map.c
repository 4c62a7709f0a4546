#include "map/move_table.h"
#include "painter.h"
#include "plan/narrow_map.h"
#include "support/test.h"

// A table for each view, kept up only by what the listener hears.
static struct {
    NarrowView *view;
    MoveTable table;
} followers[3];

static bool follow(NarrowView *view, MapDelta delta)
{
    for (size_t i = 0; i < LENGTH(followers); i++)
        if (followers[i].view == view)
            return move_table_update(&followers[i].table, delta.box);
    return true;
}

static void check_follower(NarrowView *view)
{
    size_t i = 0;
    while (followers[i].view && followers[i].view != view)
        i++;
    MoveTable fresh;
    REQUIRE(move_table_build(&fresh, &view->map, (Rules){0}), "no table");
    REQUIRE(!followers[i].view || !memcmp(fresh.moves, followers[i].table.moves, view->map.size),
            "the listener missed a change");
    move_table_free(&followers[i].table);
    followers[i].view = view;
    followers[i].table = fresh;
}

static bool is_closed(const Map *map, Point at, double radius, const Points *ends)
{
    EACH(const Point, end, ends)
        if ((double)squared_distance(at, *end) <= radius * radius)
            return false;
    int reach = (int)MIN(radius, 50);
    for (int y = MAX(at.y - reach, 0); y <= MIN(at.y + reach, map->height - 1); y++)
        for (int x = MAX(at.x - reach, 0); x <= MIN(at.x + reach, map->width - 1); x++)
            if (map_is_wall(map, map_tile(map, (Point){x, y})) &&
                (double)squared_distance(at, (Point){x, y}) <= radius * radius)
                return !is_door(map_kind(map, map_tile(map, at)));
    return false;
}

TEST_EACH(a_view_closes_what_is_near_a_wall_and_far_from_the_ends, 14)
{
    static const double RADII[] = {0.5, 1, 1.5, 2, 2.3, 5, 1e9};
    double radius = RADII[_i / 2];
    TestMap painter = {.seed = (uint64_t)_i, .costs = (double[]){1, 2, 0}};
    const Map *map = &painter.map;
    painter_start(&painter, 50, 37, false);
    painter_scatter(&painter, 20, 20);
    NarrowMap *narrow = narrow_map_new(map, radius, follow);
    int shared = 0;
    for (int round = 0; round < 60; round++) {
        if (round % 3 == 2) {
            Kind kinds[] = {{WALL}, painter_floor(&painter), painter_fixture(&painter)};
            Box box = painter_patch(&painter, 3, kinds[round / 3 % 3]);
            REQUIRE(narrow_map_update(narrow, (MapDelta){box}), "no update");
        }
        Point points[] = {painter_point(&painter), painter_point(&painter),
                          painter_point(&painter)};
        Points ends = {points, 1 + (size_t)round % 3};
        NarrowView *view = narrow_map_view(narrow, &followers[round % 2], &ends);
        shared += view == &narrow->shared;
        check_follower(view);
        for (int i = 0; i < map->width * map->height; i++) {
            Point at = {i % map->width, i / map->width};
            Tile tile = map_tile(map, at);
            REQUIRE(view->map.tiles[tile] ==
                        (is_closed(map, at, radius, &ends) ? KIND_WALL : map->tiles[tile]),
                    "round %d is wrong at %d,%d", round, at.x, at.y);
        }
    }
    ck_assert(radius > 2 || shared > 0);
    for (size_t i = 0; i < LENGTH(followers); i++) {
        move_table_free(&followers[i].table);
        followers[i].view = NULL;
    }
    narrow_map_free(narrow);
    map_free(&painter.map);
}
