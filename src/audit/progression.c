// The order in which a level gives up its keys: which must be fetched, which can be had early, and
// what each brings within reach.
#include "audit/checks.h"

#include "audit/relaxed_walk.h"
#include "audit/states/example.h"

// Some names, which are sorted by number.
typedef struct {
    const Name *items;
    size_t count;
} NameSet;

static bool has_key_of(const Map *map, Tile tile, NameSet names)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (kind->feature == KEY &&
            bsearch(&kind->name, names.items, names.count, sizeof(Name), tile_order))
            return true;
    return false;
}

static bool list_keys(const Level *level, Name name, Tiles *keys)
{
    EACH(const Tile, tile, &level->table.fixtures)
        if (has_key_of(level->map, *tile, (NameSet){&name, 1}) && !array_push(keys, *tile))
            return false;
    return true;
}

// Sets `closed` to the crossings onto keys of these names. False if the walker starts on one.
static bool avoid_keys(Level *level, NameSet names)
{
    for (size_t i = 0; i < level->regions.crossings.count; i++) {
        Step step = level->regions.crossings.items[i].step;
        bits_clear(level->closed, i);
        if (has_key_of(level->map, step_target(level->map, step.from, step.direction), names))
            bits_set(level->closed, i);
    }
    return !has_key_of(level->map, level->walker.at, names);
}

static bool wins_without(Level *level, NameSet names, bool *wins)
{
    *wins = false;
    return !avoid_keys(level, names) || level_can_win(level, &level->walker, level->closed, wins);
}

static bool retrace(Level *level, Path *path)
{
    return trail_retrace(&level->trail, &level->reach, &level->walker, level->closed, path);
}

static bool check_required(Level *level, Name name)
{
    const Map *map = level->map;
    bool wins = false;
    if (!wins_without(level, (NameSet){&name, 1}, &wins))
        return false;
    if (!wins)
        return true;
    Tile at = level->walker.at;
    for (size_t i = level->table.fixtures.count; i-- > 0;)
        if (has_key_of(map, level->table.fixtures.items[i], (NameSet){&name, 1}))
            at = level->table.fixtures.items[i];
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_NOT_REQUIRED,
        things_locate(&level->things, at, &(Kind){KEY, .name = name}),
        "the level can be won without the %s key; put its lock on every way to the goal",
        map_name(map, name));
    if (!finding)
        return false;
    finding->key = name;
    finding->from = map_point(map, level->walker.at);
    finding->has_path = true;
    return retrace(level, &finding->path);
}

bool progression_check_required(Level *level)
{
    const Names *names = &level->options->required;
    for (size_t i = 0; i < names->count; i++) {
        size_t first = 0;
        while (names->items[first] != names->items[i])
            first++;
        if (first == i && !check_required(level, names->items[i]))
            return false;
    }
    return true;
}

// Where keys are collected, whether a goal ends the walk depends on the inventory. Only the state
// space can tell.
static bool find_way_while_collecting(Level *level, const Tiles *targets, Path *path, bool *found)
{
    StateSpace space;
    bool ok = state_space_init(&space, level, true) && state_space_explore(&space);
    for (size_t i = 0; ok && !*found && i < 2 * targets->count; i++) {
        uint32_t region =
            (i % 2 ? regions_in_portal : regions_at)(&level->regions, targets->items[i / 2]);
        Bdd reached = state_space_reached(&space, region);
        *found = reached != BDD_EMPTY;
        ok = state_space_is_sound(&space) &&
             (!*found ||
              (example_pick(&space, reached) && example_walk(&space, region, path, found)));
    }
    state_space_free(&space);
    return ok;
}

// A way to one of these tiles that crosses nothing in `closed`, and does not win on the way.
static bool find_way(Level *level, const Tiles *targets, Path *path, bool *found)
{
    if (level->collects)
        return find_way_while_collecting(level, targets, path, found);
    level_avoid_goals(level, targets);
    ReachRequest request = {&level->walker, .until = targets, .closed = level->closed};
    if (!reach_search(&level->reach, &level->regions, request, level->error))
        return false;
    *found = level->reach.found;
    return !*found || retrace(level, path);
}

static bool report_break(Level *level, KeyOrder order, Path *path)
{
    const Map *map = level->map;
    const char *first = map_name(map, order.first);
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_SEQUENCE_BREAK,
        things_locate(&level->things, level->trail.walker.at, &(Kind){KEY, .name = order.second}),
        "the %s key can be picked up before the %s key; put it behind a %s lock",
        map_name(map, order.second), first, first);
    if (!finding)
        return false;
    finding->key = order.second;
    finding->expected = order.first;
    finding->from = map_point(map, level->walker.at);
    finding->has_path = true;
    finding->path = *path;
    *path = (Path){0};
    return true;
}

static bool check_order(Level *level, KeyOrder order)
{
    if (walker_key_count(&level->walker, order.first) > 0 ||
        !avoid_keys(level, (NameSet){&order.first, 1}))
        return true;
    Tiles keys = {0};
    Path path = {0};
    bool found = false;
    bool ok = list_keys(level, order.second, &keys) && find_way(level, &keys, &path, &found) &&
              (!found || report_break(level, order, &path));
    free(keys.items);
    free(path.items);
    return ok;
}

bool progression_check_order(Level *level)
{
    EACH(const KeyOrder, order, &level->options->order)
        if (!check_order(level, *order))
            return false;
    return true;
}

// Keeps the names from `first` on sorted by their text.
static bool insert_name(const Map *map, Names *names, size_t first, Name name)
{
    size_t low = first;
    for (size_t high = names->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(map_name(map, names->items[middle]), map_name(map, name)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (!array_push(names, name))
        return false;
    memmove(names->items + low + 1, names->items + low, (names->count - 1 - low) * sizeof name);
    names->items[low] = name;
    return true;
}

// The relaxed walk may take every key but these. One win without them all shows that none is
// required, and is searched for only if the relaxed walk wins. Otherwise each half is tried.
static bool find_required(Level *level, RelaxedWalk *walk, NameSet names)
{
    bool wins = false;
    EACH(const Point, start, level->options->starts)
        if (walk->at_goal && !wins &&
            !(level_start(level, *start) && wins_without(level, names, &wins)))
            return false;
    if (wins || names.count == 0)
        return true;
    if (names.count == 1)
        return insert_name(level->map, &level->audit->summary.required, 0, names.items[0]);
    size_t half = names.count / 2;
    NameSet halves[] = {{names.items, half}, {names.items + half, names.count - half}};
    size_t before = walk->log.count;
    for (int i = 0; i < 2; i++) {
        if (!relaxed_walk_allow(walk, halves[i].items, halves[i].count) ||
            !find_required(level, walk, halves[1 - i]))
            return false;
        relaxed_walk_undo(walk, before);
    }
    return true;
}

bool progression_list_required(Level *level)
{
    Names names = {0};
    RelaxedWalk walk;
    bool ok = relaxed_walk_init(&walk, level, true);
    for (Name name = 1; name <= (Name)level->map->name_count; name++)
        ok = ok && (!level->mechanics.names[name].has_key || array_push(&names, name));
    ok = ok &&
         (names.count == 0 || find_required(level, &walk, (NameSet){names.items, names.count}));
    level->audit->summary.has_required = ok;
    relaxed_walk_free(&walk);
    free(names.items);
    return ok;
}

typedef struct {
    Level *level;
    RelaxedWalk walk;
    size_t walked;      // how many of its regions have been marked
    Word *taken;        // by Name: the keys of the earlier waves
    Word *listed;       // and of this one
    uint8_t *by_region; // the first wave that gets there
    int wave;
    size_t first; // of this wave's names
    Digraph keys; // into each region, from the Names of its keys
} Waves;

static bool mark_region(Waves *waves, uint32_t region)
{
    Audit *audit = waves->level->audit;
    if (waves->by_region[region])
        return true;
    audit->wave_count = waves->by_region[region] = (uint8_t)MIN(waves->wave, UINT8_MAX);
    EACH_SOURCE(key, &waves->keys, region) {
        if (!bits_test(waves->listed, key->from) &&
            !insert_name(waves->level->map, &audit->summary.waves, waves->first, key->from))
            return false;
        bits_set(waves->listed, key->from);
    }
    return true;
}

// Marks where the keys of the waves so far lead, from any start. As long as the relaxed walk is
// exact, that takes no search.
static bool spread_wave(Waves *waves)
{
    Level *level = waves->level;
    while (waves->walk.is_exact && waves->walked < waves->walk.reached.count)
        if (!mark_region(waves, waves->walk.reached.items[waves->walked++]))
            return false;
    for (size_t i = 0; !waves->walk.is_exact && i < level->starts.count; i++) {
        if (!walker_init(&level->walker, &level->mechanics, &level->options->held))
            return false;
        level->walker.at = level->starts.items[i];
        ReachRequest request = {&level->walker, .takes = waves->taken};
        if (!reach_search(&level->reach, &level->regions, request, level->error))
            return false;
        for (uint32_t region = 0; region < level->regions.count; region++)
            if (reach_has_region(&level->reach, region) && !mark_region(waves, region))
                return false;
    }
    return true;
}

static bool list_waves(Waves *waves)
{
    Level *level = waves->level;
    Names *names = &level->audit->summary.waves;
    EACH(const Tile, tile, &level->table.fixtures)
        EACH_KIND(key, level->map, map_kind(level->map, *tile))
            if (key->feature == KEY &&
                !(digraph_add(&waves->keys, key->name, regions_at(&level->regions, *tile)) &&
                  digraph_add(&waves->keys, key->name, regions_in_portal(&level->regions, *tile))))
                return false;
    for (waves->wave = 1; spread_wave(waves); waves->wave++) {
        if (names->count == waves->first)
            return true;
        for (size_t i = waves->first; i < names->count; i++)
            bits_set(waves->taken, names->items[i]);
        if (!relaxed_walk_allow(&waves->walk, names->items + waves->first,
                                names->count - waves->first) ||
            !array_push(names, NO_NAME))
            return false;
        waves->first = names->count;
    }
    return false;
}

static bool paint_waves(const Waves *waves)
{
    const Level *level = waves->level;
    uint8_t *by_tile = level->audit->waves = memory_zeroed(level->map->size, 1);
    for (Tile tile = 0; by_tile && tile < level->map->size; tile++)
        if (!map_is_wall(level->map, tile))
            by_tile[tile] = waves->by_region[regions_at(&level->regions, tile)];
    EACH(const Tile, tile, &level->regions.portal_tiles) {
        uint8_t inside = waves->by_region[regions_in_portal(&level->regions, *tile)];
        if (by_tile && inside && (!by_tile[*tile] || inside < by_tile[*tile]))
            by_tile[*tile] = inside;
    }
    return by_tile != NULL;
}

bool progression_find_waves(Level *level)
{
    size_t name_count = (size_t)level->map->name_count + 1;
    Waves waves = {level, .taken = bits_new(name_count), .listed = bits_new(name_count),
                   .by_region = memory_zeroed(level->regions.count, 1)};
    bool ok = waves.taken && waves.listed && waves.by_region &&
              relaxed_walk_init(&waves.walk, level, false) && list_waves(&waves);
    level->audit->summary.has_waves = ok && level->starts.count > 0;
    ok = ok && (!level->options->wants_waves || paint_waves(&waves));
    relaxed_walk_free(&waves.walk);
    free(waves.taken);
    free(waves.listed);
    free(waves.by_region);
    digraph_free(&waves.keys);
    return ok;
}
