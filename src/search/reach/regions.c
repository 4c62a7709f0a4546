#include "search/reach/regions.h"

// While they are being joined, each run points to an earlier one of its region, or to itself.
static ALWAYS_INLINE uint32_t find_root(uint32_t *parents, uint32_t run)
{
    while (parents[run] != run)
        run = parents[run] = parents[parents[run]];
    return run;
}

static ALWAYS_INLINE void join(Regions *regions, size_t a, size_t b)
{
    uint32_t *parents = regions->run_regions;
    uint32_t first = find_root(parents, ranked_before(&regions->run_starts, a + 1) - 1);
    uint32_t second = find_root(parents, ranked_before(&regions->run_starts, b + 1) - 1);
    parents[MAX(first, second)] = MIN(first, second);
}

static bool find_runs(Regions *regions, const StepPlanes *planes)
{
    size_t size = regions->map->size;
    Word *starts = bits_from_bytes(regions->map->tiles, size, UINT8_MAX);
    regions->run_ends = bits_new(size);
    for (size_t w = 0; starts && regions->run_ends && w < size / WORD_BITS; w++) {
        regions->run_ends[w] = starts[w] & ~planes->east[w];
        starts[w] &= ~west_of(planes->east, w);
    }
    if (!ranked_init(&regions->run_starts, starts, size) || !regions->run_ends)
        return false;
    regions->run_regions = memory_alloc(regions->run_starts.total, sizeof(uint32_t));
    for (uint32_t run = 0; regions->run_regions && run < regions->run_starts.total; run++)
        regions->run_regions[run] = run;
    return regions->run_regions != NULL;
}

CPU_DISPATCHED static void join_rows(Regions *regions, const StepPlanes *planes)
{
    const Map *map = regions->map;
    size_t row = map->stride / WORD_BITS;
    for (size_t w = row; w < map->size / WORD_BITS - row; w++) {
        Word joined_to_the_west =
            west_of(planes->south, w) & west_of(planes->east, w) & west_of(planes->east, w + row);
        for (Word down = planes->south[w] & ~joined_to_the_west; down;) {
            size_t tile = w * WORD_BITS + word_take_lowest(&down);
            join(regions, tile, tile + map->stride);
        }
    }
}

// Joins two tiles if a walker can go freely from one to the other and back.
static void join_step(Regions *regions, const MoveTable *table, const Tiles *apart, Step step)
{
    const Map *map = table->map;
    if (step.direction == USE || !move_table_allows(table, step.from, step.direction))
        return;
    Step back = {map_step(map, step.from, step.direction), opposite(step.direction)};
    if (move_table_allows(table, back.from, back.direction) && !step_can_be_barred(map, step) &&
        !step_can_be_barred(map, back) && !tiles_contain(apart, step.from) &&
        !tiles_contain(apart, back.from))
        join(regions, step.from, back.from);
}

// A diagonal adds nothing where a way round it is joined. It has no such way if it squeezes
// between two corners, or passes a tile that is apart.
static void join_diagonals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    const Map *map = table->map;
    for (Tile tile = 0; table->rules.corners == CUT_BOTH && tile < map->size; tile++) {
        for (Moves moves = table->moves[tile] & (move_of(SOUTHEAST) | move_of(SOUTHWEST)); moves;) {
            Tile next = map_step(map, tile, moves_take(&moves));
            if (apart->count == 0 || !(tiles_contain(apart, tile) || tiles_contain(apart, next)))
                join(regions, tile, next);
        }
    }
    EACH(const Tile, tile, apart)
        for (Direction side = NORTH; side <= NORTHWEST; side += 2)
            join_step(regions, table, apart, (Step){map_step(map, *tile, side), turned(side, 3)});
}

static void number_regions(Regions *regions)
{
    uint32_t *labels = regions->run_regions;
    for (uint32_t run = 0; run < regions->run_starts.total; run++)
        labels[run] = labels[run] == run ? regions->count++ : labels[labels[run]];
}

static bool is_legal(const MoveTable *table, Tile from, Direction direction)
{
    return !map_is_wall(table->map, from) &&
           rules_judge(table->map, table->rules, from, direction) == STEP_LEGAL;
}

static bool can_step_back(const MoveTable *table, Step step)
{
    const Map *map = table->map;
    Tile to = step_target(map, step.from, step.direction);
    if (step.direction == USE)
        return map_kind(map, to)->feature == LINK;
    return map_kind(map, to)->feature != WARP &&
           move_table_allows(table, to, opposite(step.direction));
}

static Direction find_way_off(const MoveTable *table, const Tiles *apart, Tile tile)
{
    for (Moves moves = table->moves[tile]; moves;) {
        Step step = {tile, moves_take(&moves)};
        if (!step_can_be_barred(table->map, step) && can_step_back(table, step) &&
            !tiles_contain(apart, map_step(table->map, tile, step.direction)))
            return step.direction;
    }
    return USE;
}

Direction regions_way_off_switch(const Regions *regions, Tile tile)
{
    const Steps *switches = &regions->switches;
    const Step *step = bsearch(&tile, switches->items, switches->count, sizeof *step, tile_order);
    return step->direction;
}

static bool is_stuck_switch(const Regions *regions, Tile tile)
{
    return map_kind(regions->map, tile)->feature == SWITCH &&
           regions_way_off_switch(regions, tile) == USE;
}

static bool add_portal(Regions *regions, const MoveTable *table, Step step)
{
    const Map *map = regions->map;
    Tile to = step_target(map, step.from, step.direction);
    const Kind *entered = map_kind(map, to);
    Portal portal = {regions_at(regions, step.from), regions_at(regions, to), step};
    if (portal.from == portal.to && !step_can_be_barred(map, step))
        return true;
    portal.flips = entered->feature == SWITCH ? entered->name : NO_NAME;
    portal.has_door = is_door(entered) || is_door(step_edge(map, step.from, step.direction));
    portal.two_way = can_step_back(table, step) && !is_stuck_switch(regions, step.from) &&
                     !is_stuck_switch(regions, to);
    return array_push(&regions->portals, portal);
}

// The plain steps off a tile that is a region, and onto it from tiles that are not.
static bool add_portals_around(Regions *regions, const MoveTable *table, const Tiles *apart,
                               Tile tile)
{
    const Map *map = table->map;
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Tile next = map_step(map, tile, way);
        if (!step_is_plain(map, tile, way))
            continue;
        if (is_legal(table, tile, way) && !add_portal(regions, table, (Step){tile, way}))
            return false;
        if (!tiles_contain(apart, next) && is_legal(table, next, opposite(way)) &&
            !add_portal(regions, table, (Step){next, opposite(way)}))
            return false;
    }
    return true;
}

static bool list_portals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    EACH(const Step, step, &table->passages)
        if (step->direction != USE && !add_portal(regions, table, *step))
            return false;
    EACH(const Tile, tile, apart)
        if (!add_portals_around(regions, table, apart, *tile))
            return false;
    EACH(const Tile, tile, &table->fixtures)
        if (is_legal(table, *tile, USE) && !add_portal(regions, table, (Step){*tile, USE}))
            return false;
    return true;
}

// Turns a count for each region into where its entries end. Filling backwards from there leaves
// where they begin.
static void accumulate(uint32_t *counts, uint32_t regions)
{
    for (uint32_t region = 1; region <= regions; region++)
        counts[region] += counts[region - 1];
}

static bool sort_portals(Regions *regions)
{
    size_t count = regions->portals.count;
    regions->first_out = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    Portal *sorted = regions->first_out ? memory_alloc(count, sizeof *sorted) : NULL;
    if (!sorted)
        return false;
    Portal *portals = regions->portals.items;
    for (size_t i = 0; i < count; i++)
        regions->first_out[portals[i].from]++;
    accumulate(regions->first_out, regions->count);
    for (size_t i = count; i-- > 0;)
        sorted[--regions->first_out[portals[i].from]] = portals[i];
    free(portals);
    regions->portals.items = sorted;
    regions->portals.room = count;
    return true;
}

static bool is_item(const Map *map, Tile tile)
{
    return map_kind(map, tile)->feature == KEY || map_kind(map, tile)->feature == SWITCH;
}

static bool list_items(Regions *regions, const Tiles *fixtures)
{
    regions->first_item = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    if (!regions->first_item)
        return false;
    EACH(const Tile, tile, fixtures)
        if (is_item(regions->map, *tile))
            regions->first_item[regions_at(regions, *tile)]++;
    accumulate(regions->first_item, regions->count);
    regions->items = memory_alloc(regions->first_item[regions->count], sizeof(Tile));
    for (size_t i = fixtures->count; regions->items && i-- > 0;) {
        Tile tile = fixtures->items[i];
        if (is_item(regions->map, tile))
            regions->items[--regions->first_item[regions_at(regions, tile)]] = tile;
    }
    return regions->items != NULL;
}

// `apart` is the whole set of plain tiles that are regions.
static bool find_portals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    EACH(const Tile, tile, &table->fixtures)
        if (map_kind(table->map, *tile)->feature == SWITCH &&
            !array_push(&regions->switches, (Step){*tile, find_way_off(table, apart, *tile)}))
            return false;
    if (!list_portals(regions, table, apart))
        return false;
    if (regions->portals.count == 0)
        return true;
    return sort_portals(regions) && list_items(regions, &table->fixtures);
}

static bool list_apart(Tiles *apart, const MoveTable *table, const Tiles *given)
{
    EACH(const Tile, tile, &table->fixtures) {
        Feature feature = map_kind(table->map, *tile)->feature;
        if ((feature == SWITCH || feature == WARP) && !array_push(apart, *tile))
            return false;
    }
    for (size_t i = 0; given && i < given->count; i++)
        if (!map_is_wall(table->map, given->items[i]) && !array_push(apart, given->items[i]))
            return false;
    tiles_make_set(apart);
    return true;
}

static bool label_regions(Regions *regions, const MoveTable *table, StepPlanes *planes,
                          RegionCuts cuts)
{
    EACH(const Tile, tile, cuts.apart)
        for (Direction side = NORTH; side <= NORTHWEST; side += 2)
            step_planes_cut(planes, table->map, *tile, side);
    if (!find_runs(regions, planes))
        return false;
    join_rows(regions, planes);
    if (!table->rules.four_moves)
        join_diagonals(regions, table, cuts.apart);
    for (size_t i = 0; !cuts.at_all_doors && i < table->passages.count; i++)
        join_step(regions, table, cuts.apart, table->passages.items[i]);
    number_regions(regions);
    return true;
}

bool regions_build(Regions *regions, const MoveTable *table, RegionCuts cuts)
{
    *regions = (Regions){.map = table->map};
    StepPlanes planes = {0};
    Tiles apart = {0};
    bool ok = list_apart(&apart, table, cuts.apart) && step_planes_init(&planes, table);
    ok = ok && label_regions(regions, table, &planes, (RegionCuts){&apart, cuts.at_all_doors});
    step_planes_free(&planes);
    ok = ok && find_portals(regions, table, &apart);
    free(apart.items);
    return ok;
}

bool regions_init_areas(Regions *regions, const Map *map)
{
    *regions = (Regions){.map = map};
    StepPlanes planes = {bits_new(map->size), bits_from_bytes(map->tiles, map->size, UINT8_MAX)};
    bool ok = planes.east && planes.south;
    size_t row = map->stride / WORD_BITS;
    for (size_t w = 0; ok && w + row < map->size / WORD_BITS; w++) {
        const Word *walkable = planes.south; // from this word on
        planes.east[w] = walkable[w] & east_of(walkable, w);
        planes.south[w] = walkable[w] & walkable[w + row];
    }
    ok = ok && find_runs(regions, &planes);
    if (ok) {
        join_rows(regions, &planes);
        number_regions(regions);
    }
    step_planes_free(&planes);
    return ok;
}

bool regions_find_largest(const Regions *regions, uint32_t *largest)
{
    uint32_t *sizes = memory_zeroed(regions->count, sizeof *sizes);
    if (!sizes)
        return false;
    // Each run adds the position past its end, and takes off that of its start.
    const uint32_t *starting = regions->run_regions;
    const uint32_t *ending = regions->run_regions;
    for (size_t w = 0; w < regions->map->size / WORD_BITS; w++) {
        for (Word starts = regions->run_starts.bits[w]; starts;)
            sizes[*starting++] -= (uint32_t)(w * WORD_BITS + word_take_lowest(&starts));
        for (Word ends = regions->run_ends[w]; ends;)
            sizes[*ending++] += (uint32_t)(w * WORD_BITS + word_take_lowest(&ends) + 1);
    }
    *largest = 0;
    for (uint32_t region = 1; region < regions->count; region++)
        *largest = sizes[region] > sizes[*largest] ? region : *largest;
    free(sizes);
    return true;
}

void regions_free(Regions *regions)
{
    ranked_free(&regions->run_starts);
    free(regions->run_ends);
    free(regions->run_regions);
    interner_free(&regions->patched);
    free(regions->patches.items);
    free(regions->west_ends);
    free(regions->portals.items);
    free(regions->first_out);
    free(regions->first_item);
    free(regions->items);
    free(regions->switches.items);
    *regions = (Regions){0};
}
