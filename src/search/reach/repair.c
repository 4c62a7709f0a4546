// regions_repair(). A way through the changed box enters and leaves it by the ring of tiles round
// it, whose regions are known. So nothing is joined if no two regions of the ring now meet, and
// nothing is split if the ring's tiles of each region still do. Floods in a small window tell both.
#include "search/reach/regions.h"

// The window is the box and this many tiles on each side, and its sides are at most a word.
enum { MARGIN = 8, LONGEST_SIDE = WORD_BITS };

// Regions are built again once one tile in this many is patched, which bounds their memory.
enum { TILES_FOR_A_PATCH = 512, SPARE_PATCHES = 64 };

#define NO_REGION UINT32_MAX

typedef struct {
    Regions *regions;
    const MoveTable *table;
    Box changed;
    Box ring; // with the box inside it
    Box window;
    bool may_split; // some step may have been lost
    size_t unseen;  // of the ring's and the box's tiles
    Word seen[LONGEST_SIDE];
    Point *queue;
    size_t queued;
    ARRAY(uint32_t) met; // the region of each flood so far
} Repair;

static Box grown(const Map *map, Box box, int by)
{
    return (Box){{MAX(box.low.x - by, 0), MAX(box.low.y - by, 0)},
                 {MIN(box.high.x + by, map->width - 1), MIN(box.high.y + by, map->height - 1)}};
}

static bool holds(Box box, Point at)
{
    return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y && at.y <= box.high.y;
}

// Counts the floor in the ring and the box. False if there is anything that may have a portal.
static bool count_floor(Repair *repair)
{
    const Map *map = repair->table->map;
    repair->may_split = map->east_edges != NULL;
    for (int y = repair->ring.low.y; y <= repair->ring.high.y; y++) {
        for (int x = repair->ring.low.x; x <= repair->ring.high.x; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            Feature feature = map_kind(map, tile)->feature;
            if (feature != FLOOR && feature != WALL)
                return false;
            for (Direction side = NORTH; map->east_edges && side <= WEST; side += 2)
                if (is_door(map_edge(map, tile, side)))
                    return false;
            repair->unseen += feature == FLOOR;
            repair->may_split |= feature == WALL && holds(repair->changed, (Point){x, y});
        }
    }
    return true;
}

static bool is_arrived_in(const Regions *regions, Box box)
{
    EACH(const Tile, tile, &regions->portal_tiles)
        if (holds(box, map_point(regions->map, map_find(regions->map, *tile, PORTAL)->arrival)))
            return true;
    return false;
}

// False if the tile has been seen before.
static bool visit(Repair *repair, Point at)
{
    Word *row = &repair->seen[at.y - repair->window.low.y];
    size_t column = (size_t)(at.x - repair->window.low.x);
    if (bits_test(row, column))
        return false;
    bits_set(row, column);
    repair->queue[repair->queued++] = at;
    repair->unseen -= holds(repair->ring, at);
    return true;
}

// Queues all the floor that the first queued tile is joined to within these bounds.
static void flood(Repair *repair, Box bounds)
{
    const Map *map = repair->table->map;
    for (size_t i = 0; i < repair->queued && repair->unseen > 0; i++) {
        Tile tile = map_tile(map, repair->queue[i]);
        for (Moves moves = repair->table->moves[tile]; moves;) {
            Direction way = moves_take(&moves);
            Point next = point_step(repair->queue[i], way);
            if (holds(bounds, next) && map_kind(map, map_step(map, tile, way))->feature == FLOOR &&
                step_edge(map, tile, way)->feature == FLOOR)
                (void)visit(repair, next);
        }
    }
}

// Sets the region of the queued tiles of the ring, if there are any. False if they are in two.
static bool find_region(const Repair *repair, uint32_t *region)
{
    *region = NO_REGION;
    for (size_t i = 0; i < repair->queued; i++) {
        Point at = repair->queue[i];
        if (!holds(repair->ring, at) || holds(repair->changed, at))
            continue;
        uint32_t here = regions_at(repair->regions, map_tile(repair->table->map, at));
        if (*region != NO_REGION && here != *region)
            return false;
        *region = here;
    }
    return true;
}

// Gives a list of where each region's entries begin, if there is one, a last region with none.
static bool extend(uint32_t **firsts, size_t *room, size_t count)
{
    if (!*firsts)
        return true;
    if (*room < count + 2 && !array_grow(firsts, room, count + 2, sizeof **firsts))
        return false;
    (*firsts)[count + 1] = (*firsts)[count];
    return true;
}

// One that has no portals and no items.
static bool add_region(Regions *regions, uint32_t *region)
{
    if (!extend(&regions->first_out, &regions->out_room, regions->count) ||
        !extend(&regions->first_item, &regions->item_room, regions->count))
        return false;
    *region = regions->count++;
    regions->added++;
    return true;
}

static bool patch(Regions *regions, Tile tile, uint32_t region)
{
    // A tile that was a wall reads as the run before it, if there is one.
    if (ranked_before(&regions->run_starts, (size_t)tile + 1) > 0 &&
        regions_at(regions, tile) == region)
        return true;
    uint32_t number = interner_add(&regions->patched, (Pair){tile});
    if (number == NOT_INTERNED)
        return false;
    if (number == regions->patches.count)
        return array_push(&regions->patches, region);
    regions->patches.items[number] = region;
    return true;
}

// Sets `repaired` to false if the tiles joined to this one join two regions, or are
// cut off from others of the ring in theirs.
static bool label_from(Repair *repair, Point first, bool *repaired)
{
    repair->queued = 0;
    if (!visit(repair, first))
        return true;
    flood(repair, repair->may_split ? repair->window : repair->ring);
    uint32_t region;
    *repaired = find_region(repair, &region);
    if (region == NO_REGION && !add_region(repair->regions, &region))
        return false;
    EACH(const uint32_t, earlier, &repair->met)
        *repaired &= *earlier != region;
    for (size_t i = 0; *repaired && i < repair->queued; i++)
        if (holds(repair->changed, repair->queue[i]) &&
            !patch(repair->regions, map_tile(repair->table->map, repair->queue[i]), region))
            return false;
    return !repair->may_split || array_push(&repair->met, region);
}

// Any tile of the ring or the box may now be the end of a run.
static bool mark_run_ends(Regions *regions, Box ring)
{
    const Map *map = regions->map;
    if (!regions->west_ends)
        regions->west_ends =
            memory_copy(regions->run_starts.bits, map->size / WORD_BITS + 1, sizeof(Word));
    for (int y = ring.low.y; regions->west_ends && y <= ring.high.y; y++) {
        for (int x = ring.low.x; x <= ring.high.x; x++) {
            bits_set(regions->west_ends, map_tile(map, (Point){x, y}));
            bits_set(regions->run_ends, map_tile(map, (Point){x, y}));
        }
    }
    return regions->west_ends != NULL;
}

bool regions_repair(Regions *regions, const MoveTable *table, Box changed, bool *repaired)
{
    const Map *map = table->map;
    Point queue[LONGEST_SIDE * LONGEST_SIDE];
    Repair repair = {
        regions,       table, changed, grown(map, changed, 1), grown(map, changed, MARGIN),
        .queue = queue};
    Box window = repair.window;
    *repaired =
        MAX(window.high.x - window.low.x, window.high.y - window.low.y) < LONGEST_SIDE &&
        regions->patches.count + regions->added <= map->size / TILES_FOR_A_PATCH + SPARE_PATCHES &&
        count_floor(&repair) && !is_arrived_in(regions, changed);
    bool ok = true;
    for (int y = repair.ring.low.y; y <= repair.ring.high.y; y++)
        for (int x = repair.ring.low.x; ok && *repaired && x <= repair.ring.high.x; x++)
            if (!map_is_wall(map, map_tile(map, (Point){x, y})))
                ok = label_from(&repair, (Point){x, y}, repaired);
    free(repair.met.items);
    return ok && (!*repaired || mark_run_ends(regions, repair.ring));
}
