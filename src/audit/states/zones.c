#include "audit/states/zones.h"

#include "audit/digraph.h"

// Until it is given its number, a zone is known by its label, which is one of its regions.
typedef struct {
    Zones *zones;
    uint32_t *labels;  // by region
    uint32_t *numbers; // by label
    Digraph exits;     // into each label, from the numbers of the crossings that leave it
    Numbers stack;     // crossings
    Numbers roots;     // labels
} ZoneBuilder;

// Whether any walker can take a step, and is the same afterwards.
static bool is_free(const Zones *zones, const Crossing *crossing)
{
    const Level *level = zones->level;
    const Map *map = level->map;
    if ((zones->ends && bits_test(level->at_goal, crossing->from)) ||
        barrier_first(map, crossing->step).kind)
        return false;
    EACH_KIND(kind, map,
              map_kind(map, step_target(map, crossing->step.from, crossing->step.direction)))
        if (is_in_play(&level->mechanics, kind) &&
            (kind->feature == KEY || step_flips(map, crossing->step.from, kind)))
            return false;
    return true;
}

// For winning, a region with no choice in it, such as a ledge, is as good as the one that it leads
// to.
static bool has_no_choice(const Level *level, uint32_t crossing)
{
    const Regions *regions = &level->regions;
    const Crossing *way = &regions->crossings.items[crossing];
    return regions_first_exit(regions, way->from) + 1 ==
               regions_first_exit(regions, way->from + 1) &&
           !map_find(level->map, way->step.from, KEY);
}

static bool label_zones(ZoneBuilder *builder)
{
    const Level *level = builder->zones->level;
    const Regions *regions = &level->regions;
    Digraph free_steps = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < regions->crossings.count; i++) {
        const Crossing *crossing = &regions->crossings.items[i];
        if (!bits_test(level->closed, i) && is_free(builder->zones, crossing))
            ok = digraph_add(&free_steps, crossing->from, crossing->to) &&
                 (!builder->zones->ends || !has_no_choice(level, i) ||
                  digraph_add(&free_steps, crossing->to, crossing->from));
    }
    ok = ok && digraph_label_components(&free_steps, regions->count, builder->labels);
    digraph_free(&free_steps);
    return ok;
}

// Those that pass a door come first in each zone's list, and so leave the stack last.
static bool list_exits(ZoneBuilder *builder, bool with_doors)
{
    const Level *level = builder->zones->level;
    for (uint32_t i = 0; i < level->regions.crossings.count; i++) {
        const Crossing *crossing = &level->regions.crossings.items[i];
        uint32_t from = builder->labels[crossing->from];
        uint32_t to = builder->labels[crossing->to];
        if (crossing->has_door != with_doors || bits_test(level->closed, i) ||
            (from == to && is_free(builder->zones, crossing)))
            continue;
        if (!digraph_add(&builder->exits, i, from))
            return false;
    }
    return true;
}

static bool visit(ZoneBuilder *builder, uint32_t label)
{
    builder->numbers[label] = builder->zones->count++;
    EACH_SOURCE(exit, &builder->exits, label)
        if (!array_push(&builder->stack, exit->from))
            return false;
    return true;
}

// Depth first. A ledge or a warp tends to lead to another wing, so what lies beyond one waits.
static bool walk_from(ZoneBuilder *builder, uint32_t root)
{
    bool ok = visit(builder, root);
    while (ok && builder->stack.count > 0) {
        uint32_t number = builder->stack.items[--builder->stack.count];
        const Crossing *crossing = &builder->zones->level->regions.crossings.items[number];
        uint32_t to = builder->labels[crossing->to];
        ok = array_push(&builder->zones->exits, number);
        if (ok && builder->numbers[to] == NO_NODE)
            ok = crossing->two_way || crossing->has_door ? visit(builder, to)
                                                         : array_push(&builder->roots, to);
    }
    return ok;
}

static bool build(ZoneBuilder *builder)
{
    Zones *zones = builder->zones;
    const Level *level = zones->level;
    uint32_t count = level->regions.count;
    if (!label_zones(builder) || !list_exits(builder, false) || !list_exits(builder, true) ||
        !array_push(&builder->roots,
                    builder->labels[regions_at(&level->regions, level->walker.at)]))
        return false;
    for (uint32_t label = 0; label < count; label++)
        builder->numbers[label] = NO_NODE;
    for (size_t i = 0; i < builder->roots.count; i++)
        if (builder->numbers[builder->roots.items[i]] == NO_NODE &&
            !walk_from(builder, builder->roots.items[i]))
            return false;
    for (uint32_t region = 0; region < count; region++) {
        uint32_t zone = zones->of_region[region] = builder->numbers[builder->labels[region]];
        if (zone != NO_NODE && bits_test(level->at_goal, region))
            bits_set(zones->at_goal, zone);
    }
    return true;
}

bool zones_init(Zones *zones, const Level *level, bool ends)
{
    uint32_t count = level->regions.count;
    *zones =
        (Zones){level, ends, memory_alloc(count, sizeof(uint32_t)), .at_goal = bits_new(count)};
    ZoneBuilder builder = {zones, zones->of_region, memory_alloc(count, sizeof(uint32_t))};
    bool ok = zones->of_region && zones->at_goal && builder.numbers && build(&builder);
    free(builder.numbers);
    digraph_free(&builder.exits);
    free(builder.stack.items);
    free(builder.roots.items);
    return ok;
}

void zones_free(Zones *zones)
{
    free(zones->of_region);
    free(zones->exits.items);
    free(zones->at_goal);
}
