// Doors, keys and goals that are out of place: out of reach, without a partner, or of no use.
#include "audit/checks.h"

#include "plan/range.h"

// Ways round locks are traced until this many times the map's tiles have been looked at.
enum { MOST_FLOODS = 4, LEAST_TRACING_WORK = 1 << 20 };

typedef struct {
    Level *level;
    unsigned *features; // by Name: a bit for each Feature that is on the map or held
    Tiles beside;       // the walkable tiles beside a door
    size_t sides;       // how many groups those form
    Tile ends[2];       // a tile of each of the first two
    uint64_t most_work;
} Placement;

// The tile on the far side of an edge; for a tile, itself.
static Tile far_tile(const Map *map, const ThingPart *part)
{
    return part->side == NO_HEADING ? part->tile : map_step(map, part->tile, part->side);
}

static bool has_access(const Level *level, const ThingPart *part, unsigned how)
{
    return level->starts.count == 0 || level->unknown & how ||
           level_has_access(level, part->tile, how) ||
           level_has_access(level, far_tile(level->map, part), how);
}

static bool lacks_access(const Level *level, const Thing *thing, unsigned how)
{
    for (const ThingPart *part = thing->parts; part; part = part->next)
        if (has_access(level, part, how))
            return false;
    return true;
}

static const char *edge_words(const Level *level, const Thing *thing)
{
    const ThingPart *part = thing->parts;
    if (part->side == NO_HEADING)
        return "";
    if (map_tile(level->map, things_point(&level->things, thing)) == part->tile)
        return part->side == EAST ? " on the east edge" : " on the south edge";
    return part->side == EAST ? " on the west edge" : " on the north edge";
}

static bool report(Level *level, FindingKind kind, const Thing *thing, const char *what)
{
    static const char *const NOUNS[] = {
        [KEY] = " key", [DOOR] = "door", [GATE] = " gate", [LOCK] = " lock"};
    if (!level_wants(level, kind))
        return true;
    Name name = thing->kind->name;
    Finding *finding =
        findings_add(&level->audit->findings, kind, things_point(&level->things, thing),
                     "the %s%s%s %s", name ? map_name(level->map, name) : "",
                     NOUNS[thing->kind->feature], edge_words(level, thing), what);
    if (finding)
        finding->key = name;
    return finding != NULL;
}

static const char SEALED[] = "is in an area that cannot be entered even with every lock open; "
                             "connect the area";

static bool is_part_of(const Level *level, const Thing *door, Tile tile)
{
    EACH_KIND(kind, level->map, map_kind(level->map, tile))
        if (kind->feature == door->kind->feature &&
            &level->things.list.items[things_find(&level->things, kind, tile, NO_HEADING)] == door)
            return true;
    return false;
}

// Groups the walkable tiles beside a door into its sides.
static bool find_sides(Placement *placement, const Thing *door)
{
    const Map *map = placement->level->map;
    Tiles *beside = &placement->beside;
    beside->count = 0;
    if (door->parts->side != NO_HEADING) {
        placement->ends[0] = door->parts->tile;
        placement->ends[1] = far_tile(map, door->parts);
        for (int i = 0; i < 2; i++)
            if (!map_is_wall(map, placement->ends[i]) && !array_push(beside, placement->ends[i]))
                return false;
        placement->sides = beside->count;
        return true;
    }
    for (const ThingPart *part = door->parts; part; part = part->next) {
        for (Direction side = NORTH; side <= NORTHWEST; side += 2) {
            Tile next = map_step(map, part->tile, side);
            if (map_edge(map, part->tile, side)->feature != WALL && !map_is_wall(map, next) &&
                !is_part_of(placement->level, door, next) && !array_push(beside, next))
                return false;
        }
    }
    tiles_make_set(beside);
    Clusters sides;
    bool ok = clusters_init(&sides, map, beside, TOUCH_BY_SIDE);
    placement->sides = sides.count;
    for (size_t i = 0; i < MIN(sides.count, 2); i++)
        placement->ends[i] = sides.tiles.items[sides.first[i]];
    clusters_free(&sides);
    return ok;
}

static uint64_t tracing_work(const Level *level)
{
    return level->trail.tiles_flooded + level->trail.closure.work + level->reach.closure.work;
}

static bool trace_without_locks(Level *level, Point from, Tile to, Finding *finding)
{
    ReachRequest request = {&level->walker, .until = &(Tiles){&to, 1}, .closed = level->closed};
    if (!level_start(level, from) ||
        !reach_search(&level->reach, &level->regions, request, level->error))
        return false;
    if (!level->reach.found)
        return true;
    finding->from = from;
    finding->has_path = true;
    return trail_retrace(&level->trail, &level->reach, &level->walker, level->closed,
                         &finding->path) &&
           trail_to_tile(&level->trail, to);
}

// From one side to the other; or, where neither leads to the other, from a start to the second.
static bool trace_way_round(Placement *placement, Finding *finding)
{
    Level *level = placement->level;
    const Tile *ends = placement->ends;
    if (tracing_work(level) > placement->most_work)
        return true;
    for (int i = 0; i < 2 && !finding->has_path; i++)
        if (!trace_without_locks(level, map_point(level->map, ends[i]), ends[1 - i], finding))
            return false;
    EACH(const Point, start, level->options->starts)
        if (!finding->has_path && !trace_without_locks(level, *start, ends[1], finding))
            return false;
    return true;
}

static bool check_bypass(Placement *placement, const Thing *door)
{
    Level *level = placement->level;
    bool bypassed = door->kind->feature == LOCK && placement->sides >= 2;
    EACH(const Tile, tile, &placement->beside)
        bypassed = bypassed && level_has_access(level, *tile, PAST_NO_LOCK);
    if (!bypassed || !level_wants(level, FINDING_LOCK_BYPASSED))
        return true;
    if (!report(level, FINDING_LOCK_BYPASSED, door,
                "can be walked around without passing any lock; close the other way"))
        return false;
    return trace_way_round(placement, &array_last(&level->audit->findings));
}

static bool check_opener(const Placement *placement, const Thing *door)
{
    unsigned features = placement->features[door->kind->name];
    if (door->kind->feature == LOCK && !(features >> KEY & 1))
        return report(placement->level, FINDING_LOCK_WITHOUT_KEY, door,
                      "has no key on the map; place one, or name it in " SETTING_HELD_KEYS
                      " if it is held");
    if (door->kind->feature == GATE && !door->kind->open && !(features >> SWITCH & 1))
        return report(placement->level, FINDING_LOCK_WITHOUT_KEY, door,
                      "starts shut and has no switch on the map; place one");
    return true;
}

// Whether a door is there to be walked through, and not to guard a key, a switch or a way to
// somewhere else on its own tiles.
static bool is_doorway(const Map *map, const Thing *door)
{
    for (const ThingPart *part = door->parts; part; part = part->next) {
        bool guards = false;
        EACH_KIND(kind, map, map_kind(map, part->tile))
            guards |= kind->feature < ONEWAY;
        if (!guards || part->side != NO_HEADING)
            return true;
    }
    return false;
}

static bool check_doorway(Placement *placement, const Thing *door)
{
    Level *level = placement->level;
    if (!find_sides(placement, door) ||
        !level_attempt(level, check_bypass(placement, door), FINDING_LOCK_BYPASSED))
        return false;
    return placement->sides >= 2 ||
           report(level, FINDING_DOOR_TO_NOWHERE, door,
                  "does not join two walkable tiles; open its far side, or make it a wall");
}

// A chest that is sealed off is reported as its key.
static bool check_door(Placement *placement, const Thing *door)
{
    Level *level = placement->level;
    bool is_way = is_doorway(level->map, door);
    if (!check_opener(placement, door) || (is_way && !check_doorway(placement, door)))
        return false;
    return !lacks_access(level, door, WITH_DOORS_OPEN) ||
           (!is_way && map_find(level->map, door->parts->tile, KEY)) ||
           report(level, FINDING_SEALED_AREA, door, SEALED);
}

// Each tile of a patch is a key of its own, and the first that is out of reach stands for the rest.
static bool check_key_access(Level *level, const Thing *key, unsigned how, FindingKind kind,
                             const char *what)
{
    Thing lost = *key;
    while (lost.parts && has_access(level, lost.parts, how))
        lost.parts = lost.parts->next;
    return !lost.parts || (key->kind->object && !lacks_access(level, key, how)) ||
           report(level, kind, &lost, what);
}

static bool check_key(const Placement *placement, const Thing *key)
{
    Level *level = placement->level;
    Name name = key->kind->name;
    bool ok = check_key_access(level, key, WITH_KEYS, FINDING_KEY_OUT_OF_REACH,
                               "can never be picked up; move it to where a walker can get") &&
              check_key_access(level, key, WITH_DOORS_OPEN, FINDING_SEALED_AREA, SEALED);
    if (level->options->strict && !level->mechanics.names[name].is_collected &&
        !(placement->features[name] >> LOCK & 1))
        ok &= report(level, FINDING_UNUSED_KEY, key, "opens nothing; add its lock, or remove it");
    return ok;
}

static bool all_lack_access(const Level *level, const Tiles *tiles, unsigned how)
{
    EACH(const Tile, tile, tiles)
        if (level_has_access(level, *tile, how))
            return false;
    return level->starts.count > 0 && !(level->unknown & how);
}

// `range` is scratch.
static bool check_exit(Level *level, const Tiles *goals, Tiles *range)
{
    if (!range_list_entries(&level->table, goals, level->options->within, &level->starts, range))
        return false;
    return !all_lack_access(level, range, WITH_KEYS) ||
           findings_add(&level->audit->findings, FINDING_GOAL_OUT_OF_REACH,
                        things_locate(&level->things, goals->items[0], NULL),
                        "this goal can never be reached; %s",
                        all_lack_access(level, range, WITH_DOORS_OPEN)
                            ? "make a way to it"
                            : "put the keys to it within reach");
}

// Goals that touch are one exit. The loss of a level's only exit is no-route or locked-out.
static bool check_goals(Level *level)
{
    if (!level_wants(level, FINDING_GOAL_OUT_OF_REACH))
        return true;
    Tiles range = {0};
    Clusters exits;
    bool ok = clusters_init(&exits, level->map, &level->marked_goals, TOUCH_BY_SIDE);
    for (size_t i = 0; ok && exits.count > 1 && i < exits.count; i++) {
        Tiles goals = {exits.tiles.items + exits.first[i], exits.first[i + 1] - exits.first[i]};
        tiles_make_set(&goals);
        ok = check_exit(level, &goals, &range);
    }
    clusters_free(&exits);
    free(range.items);
    return ok;
}

static bool check_all(Placement *placement)
{
    Level *level = placement->level;
    EACH(const Name, name, &level->options->held)
        placement->features[*name] |= 1U << KEY;
    EACH(const Thing, thing, &level->things.list)
        placement->features[thing->kind->name] |= 1U << thing->kind->feature;
    level_close_locks(level);
    EACH(const Thing, thing, &level->things.list)
        if ((thing->kind->feature == KEY && !check_key(placement, thing)) ||
            (is_door(thing->kind) && !check_door(placement, thing)))
            return false;
    return check_goals(level);
}

bool placement_check(Level *level)
{
    Placement placement = {
        .level = level,
        .features = memory_zeroed((size_t)level->map->name_count + 1, sizeof(unsigned)),
        .most_work = tracing_work(level) + LEAST_TRACING_WORK + MOST_FLOODS * level->map->size,
    };
    bool ok = placement.features && check_all(&placement);
    free(placement.features);
    free(placement.beside.items);
    return ok;
}
