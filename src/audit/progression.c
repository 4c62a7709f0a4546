#include "audit/progression.h"

static bool is_key_of(const Map *map, Tile tile, Name name)
{
    return map_kind(map, tile)->feature == KEY && map_kind(map, tile)->name == name;
}

static bool list_keys(const Level *level, Name name, Tiles *keys)
{
    EACH(const Tile, tile, &level->table.fixtures)
        if (is_key_of(level->map, *tile, name) && !array_push(keys, *tile))
            return false;
    return true;
}

// Whether the level's walker can get to one of these tiles and never stand on a key of that name,
// nor with `stops` leave a goal. Getting to the level's goals means winning.
static bool reach_avoiding(Level *level, Name avoided, const Tiles *targets, bool stops,
                           bool *found)
{
    *found = false;
    if (is_key_of(level->map, level->walker.at, avoided))
        return true;
    level_close(level, KEY, avoided);
    for (size_t i = 0; stops && i < level->regions.portals.count; i++)
        if (bits_test(level->at_goal, level->regions.portals.items[i].from))
            bits_set(level->closed, i);
    ReachRequest request = {&level->walker, .until = targets, .closed = level->closed,
                            .collects = level->collects && targets == &level->goals};
    if (!reach_search(&level->reach, &level->regions, request, level->error))
        return false;
    *found = level->reach.found;
    return true;
}

// Gives a finding the way that the last search found.
static bool prove(Level *level, Finding *finding, Name key)
{
    if (!finding)
        return false;
    finding->key = key;
    finding->from = map_point(level->map, level->walker.at);
    finding->has_path = true;
    return trail_retrace(&level->trail, &level->reach, &level->walker, level->closed,
                         &finding->path);
}

static bool check_required(Level *level, Name name)
{
    bool wins = false;
    if (!reach_avoiding(level, name, &level->goals, false, &wins))
        return false;
    if (!wins)
        return true;
    Tile at = level->walker.at;
    for (size_t i = level->table.fixtures.count; i-- > 0;)
        if (is_key_of(level->map, level->table.fixtures.items[i], name))
            at = level->table.fixtures.items[i];
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_NOT_REQUIRED, map_point(level->map, at),
        "the level can be won without the %s key; put its lock on every way to the goal",
        map_name(level->map, name));
    return prove(level, finding, name);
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

// Whether the level's walker has won before the last step of a path.
static bool wins_on_the_way(Level *level, const Path *path, bool *wins)
{
    Walker walker = {0};
    if (!walker_copy(&walker, &level->walker))
        return false;
    *wins = false;
    for (size_t i = 0; i < path->count && !*wins; walker_step(&walker, path->items[i++]))
        *wins = level_has_won(level, &walker);
    walker_free(&walker);
    return true;
}

// A walker that has keys left to collect may pass a goal. So where keys are collected, the goals
// are closed only if the first way found wins too soon.
static bool find_break(Level *level, Name avoided, const Tiles *keys, Path *path, bool *found)
{
    for (bool stops = !level->collects;; stops = true) {
        bool wins = false;
        path->count = 0;
        if (!reach_avoiding(level, avoided, keys, stops, found))
            return false;
        if (*found &&
            !(trail_retrace(&level->trail, &level->reach, &level->walker, level->closed, path) &&
              wins_on_the_way(level, path, &wins)))
            return false;
        if (!wins || stops)
            return true;
    }
}

static bool check_order(Level *level, KeyOrder order)
{
    const Map *map = level->map;
    if (walker_key_count(&level->walker, order.first) > 0)
        return true;
    Tiles keys = {0};
    Path path = {0};
    bool found = false;
    bool ok = list_keys(level, order.second, &keys) &&
              find_break(level, order.first, &keys, &path, &found);
    free(keys.items);
    const char *first = map_name(map, order.first);
    Finding *finding =
        !ok || !found
            ? NULL
            : findings_add(&level->audit->findings, FINDING_SEQUENCE_BREAK,
                           map_point(map, level->trail.walker.at),
                           "the %s key can be picked up before the %s key; put it behind a %s lock",
                           map_name(map, order.second), first, first);
    if (!finding) {
        free(path.items);
        return ok && !found;
    }
    finding->key = order.second;
    finding->expected = order.first;
    finding->from = map_point(map, level->walker.at);
    finding->path = path;
    finding->has_path = true;
    return true;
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

bool progression_list_required(Level *level)
{
    AuditSummary *summary = &level->audit->summary;
    const Points *starts = level->options->starts;
    for (Name name = 1; name <= (Name)level->map->name_count; name++) {
        bool needless = !level->mechanics.names[name].has_key;
        for (size_t i = 0; !needless && i < starts->count; i++)
            if (!level_start(level, starts->items[i]) ||
                !reach_avoiding(level, name, &level->goals, false, &needless))
                return false;
        if (!needless && !insert_name(level->map, &summary->required, 0, name))
            return false;
    }
    summary->has_required = true;
    return true;
}

typedef struct {
    Word *taken;        // by Name: the keys of the waves so far
    uint8_t *by_region; // the first wave that gets there
} Waves;

// Marks where the keys of the waves so far lead, from any start.
static bool spread_wave(Level *level, Waves *waves, uint8_t wave)
{
    EACH(const Point, start, level->options->starts) {
        if (!walker_init(&level->walker, &level->mechanics, &level->options->held))
            return false;
        level->walker.at = map_tile(level->map, *start);
        ReachRequest request = {&level->walker, .takes = waves->taken};
        if (!reach_search(&level->reach, &level->regions, request, level->error))
            return false;
        for (uint32_t region = 0; region < level->regions.count; region++) {
            if (waves->by_region[region] || !reach_has_region(&level->reach, region))
                continue;
            waves->by_region[region] = wave;
            level->audit->wave_count = wave;
        }
    }
    return true;
}

static bool list_waves(Level *level, Waves *waves)
{
    Names *names = &level->audit->summary.waves;
    for (int wave = 1;; wave++) {
        size_t first = names->count;
        if (!spread_wave(level, waves, (uint8_t)MIN(wave, UINT8_MAX)))
            return false;
        EACH(const Tile, tile, &level->table.fixtures) {
            const Kind *kind = map_kind(level->map, *tile);
            if (kind->feature != KEY || bits_test(waves->taken, kind->name) ||
                !waves->by_region[regions_at(&level->regions, *tile)])
                continue;
            bits_set(waves->taken, kind->name);
            if (!insert_name(level->map, names, first, kind->name))
                return false;
        }
        if (names->count == first)
            return true;
        if (!array_push(names, NO_NAME))
            return false;
    }
}

bool progression_find_waves(Level *level)
{
    const Map *map = level->map;
    Audit *audit = level->audit;
    Waves waves = {bits_new((size_t)map->name_count + 1), memory_zeroed(level->regions.count, 1)};
    bool ok = waves.taken && waves.by_region && list_waves(level, &waves);
    audit->summary.has_waves = ok && level->options->starts->count > 0;
    if (ok && level->options->wants_waves) {
        audit->waves = memory_zeroed(map->size, 1);
        ok = audit->waves != NULL;
        for (Tile tile = 0; ok && tile < map->size; tile++)
            if (!map_is_wall(map, tile))
                audit->waves[tile] = waves.by_region[regions_at(&level->regions, tile)];
    }
    free(waves.taken);
    free(waves.by_region);
    return ok;
}
