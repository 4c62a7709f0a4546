#include "search/reach/regions.h"

// While they are being joined, each run points to an earlier one of its region, or to itself.
static ALWAYS_INLINE uint32_t find_root(uint32_t *parents, uint32_t run)
{
    while (parents[run] != run)
        run = parents[run] = parents[parents[run]];
    return run;
}

static ALWAYS_INLINE void unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    uint32_t first = find_root(parents, a);
    uint32_t second = find_root(parents, b);
    parents[MAX(first, second)] = MIN(first, second);
}

static ALWAYS_INLINE void join(Regions *regions, size_t a, size_t b)
{
    unite(regions->run_regions, ranked_before(&regions->run_starts, a + 1) - 1,
          ranked_before(&regions->run_starts, b + 1) - 1);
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
    if (!move_table_allows(table, step.from, step.direction))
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

// What it takes to list the crossings.
typedef struct {
    Regions *regions;
    const MoveTable *table;
    const Tiles *apart; // the whole set of plain tiles that are regions
    Transfers transfers;
} CrossingFinder;

static uint32_t region_of(const CrossingFinder *finder, Spot spot)
{
    Tile tile = spot_tile(finder->table, spot);
    return tile == spot ? regions_at(finder->regions, tile)
                        : regions_in_portal(finder->regions, tile);
}

static bool can_take(const CrossingFinder *finder, Spot from, Direction direction)
{
    return direction == USE ? spot_destination(finder->table, from) != 0
                            : spot_moves(finder->table, from) >> direction & 1;
}

static bool can_step_back(const CrossingFinder *finder, Spot from, Direction direction)
{
    const MoveTable *table = finder->table;
    Spot to = spot_after(table, spot_tile(table, from), direction);
    Direction back = direction == USE ? USE : opposite(direction);
    if (!can_take(finder, to, back))
        return false;
    Spot end = spot_after(table, spot_tile(table, to), back);
    if (direction == USE)
        return region_of(finder, end) == region_of(finder, from);
    // A walker that arrives on a door need not have what opens it.
    return end == from &&
           !(transfers_lead_to(&finder->transfers, from) && is_door(map_kind(table->map, from)));
}

// The first switch that a walker flips on coming from one tile to another, or NO_NAME.
static Name find_flip(const Map *map, Tile from, Tile to)
{
    EACH_KIND(kind, map, map_kind(map, to))
        if (kind->feature == SWITCH && step_flips(map, from, kind))
            return kind->name;
    return NO_NAME;
}

static bool add_crossing(CrossingFinder *finder, Spot from, Direction direction)
{
    if (!can_take(finder, from, direction))
        return true;
    const Map *map = finder->table->map;
    Step step = {spot_tile(finder->table, from), direction};
    Spot to = spot_after(finder->table, step.from, direction);
    Crossing crossing = {region_of(finder, from), region_of(finder, to), step,
                         find_flip(map, step.from, spot_tile(finder->table, to))};
    if (crossing.from == crossing.to && !crossing.flips && !step_can_be_barred(map, step))
        return true;
    crossing.has_door = is_door(step_entry(map, step.from, direction)) ||
                        is_door(step_edge(map, step.from, direction));
    crossing.two_way = can_step_back(finder, from, direction);
    return array_push(&finder->regions->crossings, crossing);
}

// The plain steps off a tile that is a region, and onto it from tiles that are not.
static bool add_crossings_around(CrossingFinder *finder, Tile tile)
{
    const Map *map = finder->table->map;
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Tile next = map_step(map, tile, way);
        if (!step_is_plain(map, tile, way))
            continue;
        if (!add_crossing(finder, tile, way) ||
            (!tiles_contain(finder->apart, next) && !add_crossing(finder, next, opposite(way))))
            return false;
    }
    return true;
}

static bool list_crossings(CrossingFinder *finder)
{
    EACH(const Step, step, &finder->table->passages)
        if (!add_crossing(finder, step->from, step->direction))
            return false;
    EACH(const Tile, tile, finder->apart)
        if (!add_crossings_around(finder, *tile))
            return false;
    EACH(const Transfer, transfer, &finder->transfers.all)
        if (!add_crossing(finder, transfer->from, USE))
            return false;
    return true;
}

static Direction find_way_off(const CrossingFinder *finder, Tile tile)
{
    const Map *map = finder->table->map;
    int switches = 0;
    EACH_KIND(kind, map, map_kind(map, tile))
        switches += kind->feature == SWITCH;
    for (Moves moves = switches == 1 ? spot_moves(finder->table, tile) : 0; moves;) {
        Direction way = moves_take(&moves);
        Tile next = map_step(map, tile, way);
        if (!step_can_be_barred(map, (Step){tile, way}) && !can_bar(map_kind(map, tile)) &&
            can_step_back(finder, tile, way) && !tiles_contain(finder->apart, next))
            return way;
    }
    return USE;
}

Direction regions_way_off_switch(const Regions *regions, Tile tile)
{
    const Steps *switches = &regions->switches;
    const Step *step =
        switches->count ? bsearch(&tile, switches->items, switches->count, sizeof *step, tile_order)
                        : NULL;
    return step ? step->direction : USE;
}

// Whether going from one tile to the other flips what cannot be flipped back on the spot.
static bool flips_for_good(const Regions *regions, Tile from, Tile to)
{
    return find_flip(regions->map, from, to) && regions_way_off_switch(regions, to) == USE;
}

static bool list_switches(const CrossingFinder *finder)
{
    Regions *regions = finder->regions;
    const Map *map = regions->map;
    Tiles flipped = {0};
    bool ok = true;
    EACH(const Crossing, crossing, &regions->crossings)
        ok =
            ok && (!crossing->flips || array_push(&flipped, step_target(map, crossing->step.from,
                                                                        crossing->step.direction)));
    tiles_make_set(&flipped);
    EACH(const Tile, tile, &flipped)
        ok = ok && array_push(&regions->switches, (Step){*tile, find_way_off(finder, *tile)});
    free(flipped.items);
    for (size_t i = 0; regions->switches.count > 0 && i < regions->crossings.count; i++) {
        Crossing *crossing = &regions->crossings.items[i];
        Tile from = crossing->step.from;
        Tile to = step_target(map, from, crossing->step.direction);
        crossing->two_way &=
            !flips_for_good(regions, from, to) && !flips_for_good(regions, to, from);
    }
    return ok;
}

// Turns a count for each region into where its entries end. Filling backwards from there leaves
// where they begin.
static void accumulate(uint32_t *counts, uint32_t regions)
{
    for (uint32_t region = 1; region <= regions; region++)
        counts[region] += counts[region - 1];
}

static bool sort_crossings(Regions *regions)
{
    size_t count = regions->crossings.count;
    regions->first_out = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    Crossing *sorted = regions->first_out ? memory_alloc(count, sizeof *sorted) : NULL;
    if (!sorted)
        return false;
    Crossing *crossings = regions->crossings.items;
    for (size_t i = 0; i < count; i++)
        regions->first_out[crossings[i].from]++;
    accumulate(regions->first_out, regions->count);
    for (size_t i = count; i-- > 0;)
        sorted[--regions->first_out[crossings[i].from]] = crossings[i];
    free(crossings);
    regions->crossings.items = sorted;
    regions->crossings.room = count;
    return true;
}

// Inside a wide switch there is nothing to do.
static bool is_item(const Regions *regions, Tile tile)
{
    const Steps *switches = &regions->switches;
    return map_find(regions->map, tile, KEY) ||
           (switches->count > 0 &&
            bsearch(&tile, switches->items, switches->count, sizeof(Step), tile_order));
}

// Counts an item in each region of its tile, or once those are counted lists it.
static void place_item(Regions *regions, Tile tile)
{
    uint32_t holders[] = {regions_at(regions, tile), regions_in_portal(regions, tile)};
    for (size_t i = holders[0] == holders[1]; i < LENGTH(holders); i++) {
        if (regions->items)
            regions->items[--regions->first_item[holders[i]]] = tile;
        else
            regions->first_item[holders[i]]++;
    }
}

static bool list_items(Regions *regions, const Tiles *fixtures)
{
    regions->first_item = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    if (!regions->first_item)
        return false;
    EACH(const Tile, tile, fixtures)
        if (is_item(regions, *tile))
            place_item(regions, *tile);
    accumulate(regions->first_item, regions->count);
    regions->items = memory_alloc(regions->first_item[regions->count], sizeof(Tile));
    for (size_t i = fixtures->count; regions->items && i-- > 0;)
        if (is_item(regions, fixtures->items[i]))
            place_item(regions, fixtures->items[i]);
    return regions->items != NULL;
}

static bool find_crossings(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    regions->first_in_portal = regions->count;
    regions->count += (uint32_t)regions->portal_tiles.count;
    CrossingFinder finder = {regions, table, apart};
    bool ok = transfers_find(&finder.transfers, table) && list_crossings(&finder) &&
              list_switches(&finder);
    transfers_free(&finder.transfers);
    if (!ok || regions->crossings.count == 0)
        return ok;
    return sort_crossings(regions) && list_items(regions, &table->fixtures);
}

static bool list_apart(Regions *regions, Tiles *apart, const MoveTable *table, const Tiles *given)
{
    const Map *map = table->map;
    EACH(const Tile, tile, &table->fixtures) {
        bool is_portal = map_find(map, *tile, PORTAL);
        if (is_portal && !array_push(&regions->portal_tiles, *tile))
            return false;
        if ((is_portal || map_find(map, *tile, SWITCH) || map_find(map, *tile, WARP)) &&
            !array_push(apart, *tile))
            return false;
    }
    for (size_t i = 0; given && i < given->count; i++)
        if (!map_is_wall(map, given->items[i]) && !array_push(apart, given->items[i]))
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
    bool ok = list_apart(regions, &apart, table, cuts.apart) && step_planes_init(&planes, table);
    ok = ok && label_regions(regions, table, &planes, (RegionCuts){&apart, cuts.at_all_doors});
    step_planes_free(&planes);
    ok = ok && find_crossings(regions, table, &apart);
    free(apart.items);
    return ok;
}

bool regions_init_walking_areas(Regions *regions, const MoveTable *table)
{
    const Map *map = table->map;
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
        join_diagonals(regions, table, &(Tiles){0});
        number_regions(regions);
    }
    step_planes_free(&planes);
    return ok;
}

uint32_t *regions_group(const Regions *regions, bool (*joins)(const Regions *, const Crossing *))
{
    uint32_t *groups = memory_alloc(regions->count, sizeof *groups);
    if (!groups)
        return NULL;
    for (uint32_t region = 0; region < regions->count; region++)
        groups[region] = region;
    EACH(const Crossing, crossing, &regions->crossings)
        if (joins(regions, crossing))
            unite(groups, crossing->from, crossing->to);
    for (uint32_t region = 0; region < regions->count; region++)
        groups[region] = groups[groups[region]];
    return groups;
}

uint32_t *regions_measure(const Regions *regions)
{
    uint32_t *sizes = memory_zeroed(regions->count, sizeof *sizes);
    // Each run adds the position past its end, and takes off that of its start.
    const uint32_t *starting = regions->run_regions;
    const uint32_t *ending = regions->run_regions;
    for (size_t w = 0; sizes && w < regions->map->size / WORD_BITS; w++) {
        for (Word starts = regions->run_starts.bits[w]; starts;)
            sizes[*starting++] -= (uint32_t)(w * WORD_BITS + word_take_lowest(&starts));
        for (Word ends = regions->run_ends[w]; ends;)
            sizes[*ending++] += (uint32_t)(w * WORD_BITS + word_take_lowest(&ends) + 1);
    }
    return sizes;
}

void regions_free(Regions *regions)
{
    ranked_free(&regions->run_starts);
    free(regions->run_ends);
    free(regions->run_regions);
    interner_free(&regions->patched);
    free(regions->patches.items);
    free(regions->west_ends);
    free(regions->crossings.items);
    free(regions->first_out);
    free(regions->first_item);
    free(regions->items);
    free(regions->switches.items);
    free(regions->portal_tiles.items);
    *regions = (Regions){0};
}
