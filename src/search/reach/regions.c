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

// A diagonal adds nothing where a way round it is linked, but squeezing has no such way, and
// neither has a step between two tiles that are apart.
static void join_diagonals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    const Map *map = table->map;
    for (Tile tile = 0; tile < map->size; tile++) {
        Moves moves = table->moves[tile] & (move_of(SOUTHEAST) | move_of(SOUTHWEST));
        while (moves) {
            Tile next = map_step(map, tile, moves_take(&moves));
            if (!apart || !(tiles_contain(apart, tile) || tiles_contain(apart, next)))
                join(regions, tile, next);
        }
    }
}

static void join_open_doors(Regions *regions, const MoveTable *table)
{
    EACH(const Step, step, &table->passages) {
        Tile to = map_step(table->map, step->from, step->direction);
        if (move_table_allows(table, step->from, step->direction) &&
            move_table_allows(table, to, opposite(step->direction)))
            join(regions, step->from, to);
    }
}

static void number_regions(Regions *regions)
{
    uint32_t *labels = regions->run_regions;
    for (uint32_t run = 0; run < regions->run_starts.total; run++)
        labels[run] = labels[run] == run ? regions->count++ : labels[labels[run]];
}

static bool add_portal(Regions *regions, Tile from, Direction direction)
{
    const Map *map = regions->map;
    Portal portal = {regions_at(regions, from), regions_at(regions, map_step(map, from, direction)),
                     (Step){from, direction}, step_needs(map, from, direction)};
    return portal.from == portal.to || array_push(&regions->portals, portal);
}

static bool find_portals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    const Map *map = table->map;
    EACH(const Step, step, &table->passages)
        if (!add_portal(regions, step->from, step->direction))
            return false;
    for (size_t i = 0; apart && i < apart->count; i++) {
        Tile tile = apart->items[i];
        for (Moves moves = table->moves[tile]; moves;) {
            Direction way = moves_take(&moves);
            Tile next = map_step(map, tile, way);
            if (step_is_plain(map, tile, way) &&
                (!add_portal(regions, tile, way) ||
                 (!tiles_contain(apart, next) && !add_portal(regions, next, opposite(way)))))
                return false;
        }
    }
    return true;
}

static int portal_order(const void *a, const void *b)
{
    const Portal *p = a;
    const Portal *q = b;
    if (p->from != q->from)
        return p->from < q->from ? -1 : 1;
    int by_tile = tile_order(&p->step.from, &q->step.from);
    return by_tile ? by_tile : (int)p->step.direction - (int)q->step.direction;
}

static bool index_portals(Regions *regions, const MoveTable *table)
{
    if (regions->portals.count == 0)
        return true;
    regions->first_out = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    regions->first_in = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    regions->inward = memory_alloc(regions->portals.count, sizeof(uint32_t));
    regions->keys = memory_zeroed(regions->count, sizeof(KeySet));
    if (!regions->first_out || !regions->first_in || !regions->inward || !regions->keys)
        return false;

    array_sort(&regions->portals, portal_order);
    EACH(const Portal, portal, &regions->portals) {
        regions->first_out[portal->from + 1]++;
        regions->first_in[portal->to]++;
    }
    for (uint32_t region = 1; region <= regions->count; region++) {
        regions->first_out[region] += regions->first_out[region - 1];
        regions->first_in[region] += regions->first_in[region - 1];
    }
    for (uint32_t i = 0; i < regions->portals.count; i++)
        regions->inward[--regions->first_in[regions->portals.items[i].to]] = i;
    EACH(const Tile, fixture, &table->fixtures)
        regions->keys[regions_at(regions, *fixture)] |= key_given(map_kind(table->map, *fixture));
    return true;
}

bool regions_init(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    *regions = (Regions){.map = table->map};
    StepPlanes planes = {0};
    bool ok = step_planes_init(&planes, table);
    for (size_t i = 0; ok && apart && i < apart->count; i++)
        for (Direction side = NORTH; side <= NORTHWEST; side += 2)
            step_planes_cut(&planes, table->map, apart->items[i], side);
    ok = ok && find_runs(regions, &planes);
    if (ok) {
        join_rows(regions, &planes);
        if (!table->rules.four_moves && (table->rules.corners == CUT_BOTH || apart))
            join_diagonals(regions, table, apart);
        if (!apart)
            join_open_doors(regions, table);
        number_regions(regions);
    }
    step_planes_free(&planes);
    return ok && find_portals(regions, table, apart) && index_portals(regions, table);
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

bool regions_walk(const Regions *regions, uint32_t first, bool backwards, RegionFilter *enters,
                  void *context, RegionList *order)
{
    const uint32_t *starts = backwards ? regions->first_in : regions->first_out;
    order->count = 0;
    if (!array_push(order, first))
        return false;
    for (size_t i = 0; starts && i < order->count; i++) {
        for (uint32_t n = starts[order->items[i]]; n < starts[order->items[i] + 1]; n++) {
            const Portal *portal = &regions->portals.items[backwards ? regions->inward[n] : n];
            uint32_t next = backwards ? portal->from : portal->to;
            if (enters(context, portal, next) && !array_push(order, next))
                return false;
        }
    }
    return true;
}

void regions_free(Regions *regions)
{
    ranked_free(&regions->run_starts);
    free(regions->run_ends);
    free(regions->run_regions);
    free(regions->portals.items);
    free(regions->first_out);
    free(regions->first_in);
    free(regions->inward);
    free(regions->keys);
    *regions = (Regions){0};
}
