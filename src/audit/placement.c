#include "audit/placement.h"

#include "plan/range.h"

// Ways round locks are traced until this many times the map's tiles have been looked at.
enum { MOST_FLOODS = 4, LEAST_TRACING_WORK = 1 << 20 };

// What a finding is about, such as "the red lock on the east edge".
typedef struct {
    Point at;
    const Kind *kind;
    const char *edge;
} Fixture;

typedef struct {
    Level *level;
    unsigned *features; // by Name: a bit for each Feature that is on the map or held
    Tiles beside;       // the walkable tiles beside a door
    size_t sides;       // how many groups those form
    Tile ends[2];       // a tile of each of the first two
    uint64_t most_work;
} Placement;

static bool lacks_access(const Level *level, Tile tile, unsigned how)
{
    return level->options->starts->count > 0 && !(level->unknown & how) &&
           !level_has_access(level, tile, how);
}

static bool report(Level *level, FindingKind kind, Fixture fixture, const char *what)
{
    static const char *const NOUNS[] = {
        [KEY] = " key", [DOOR] = "door", [GATE] = " gate", [LOCK] = " lock"};
    if (!level_wants(level, kind))
        return true;
    Name name = fixture.kind->name;
    Finding *finding = findings_add(&level->audit->findings, kind, fixture.at, "the %s%s%s %s",
                                    name ? map_name(level->map, name) : "",
                                    NOUNS[fixture.kind->feature], fixture.edge, what);
    if (finding)
        finding->key = name;
    return finding != NULL;
}

static const char SEALED[] = "is in an area that cannot be entered even with every lock open; "
                             "connect the area";

static bool list_beside(Placement *placement, const Door *door)
{
    const Level *level = placement->level;
    const Map *map = level->map;
    uint32_t cluster = level_cluster_at(level, door->tile);
    placement->beside.count = 0;
    for (size_t i = level->fixtures.first[cluster]; i < level->fixtures.first[cluster + 1]; i++) {
        Tile tile = level->fixtures.tiles.items[i];
        for (Direction side = NORTH; side <= NORTHWEST; side += 2) {
            Tile next = map_step(map, tile, side);
            bool walkable = map_edge(map, tile, side)->feature != WALL && !map_is_wall(map, next);
            if (walkable && map_kind(map, next) != door->kind &&
                !array_push(&placement->beside, next))
                return false;
        }
    }
    tiles_make_set(&placement->beside);
    return true;
}

static bool find_sides(Placement *placement, const Door *door)
{
    const Map *map = placement->level->map;
    Tiles *beside = &placement->beside;
    if (door->on_edge) {
        placement->ends[0] = door->tile;
        placement->ends[1] = map_step(map, door->tile, door->side);
        beside->count = 0;
        for (int i = 0; i < 2; i++)
            if (!map_is_wall(map, placement->ends[i]) && !array_push(beside, placement->ends[i]))
                return false;
        placement->sides = beside->count;
        return true;
    }
    Clusters sides = {0};
    bool ok = list_beside(placement, door) && clusters_init(&sides, map, beside, TOUCH_BY_SIDE);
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

static bool check_bypass(Placement *placement, Fixture door)
{
    Level *level = placement->level;
    bool bypassed = door.kind->feature == LOCK && placement->sides >= 2;
    EACH(const Tile, tile, &placement->beside)
        bypassed = bypassed && level_has_access(level, *tile, PAST_NO_LOCK);
    if (!bypassed || !level_wants(level, FINDING_LOCK_BYPASSED))
        return true;
    if (!report(level, FINDING_LOCK_BYPASSED, door,
                "can be walked around without passing any lock; close the other way"))
        return false;
    return trace_way_round(placement, &array_last(&level->audit->findings));
}

static bool check_opener(const Placement *placement, Fixture door)
{
    unsigned features = placement->features[door.kind->name];
    if (door.kind->feature == LOCK && !(features >> KEY & 1))
        return report(placement->level, FINDING_LOCK_WITHOUT_KEY, door,
                      "has no key on the map; place one, or name it in " SETTING_HELD_KEYS
                      " if it is held");
    if (door.kind->feature == GATE && !door.kind->open && !(features >> SWITCH & 1))
        return report(placement->level, FINDING_LOCK_WITHOUT_KEY, door,
                      "starts shut and has no switch on the map; place one");
    return true;
}

static const char *edge_words(const Level *level, const Door *door)
{
    if (!door->on_edge)
        return "";
    if (map_contains(level->map, map_point(level->map, door->tile)))
        return door->side == EAST ? " on the east edge" : " on the south edge";
    return door->side == EAST ? " on the west edge" : " on the north edge";
}

static bool check_door(Placement *placement, const Door *door)
{
    Level *level = placement->level;
    Fixture fixture = {level_door_point(level, door), door->kind, edge_words(level, door)};
    if (!find_sides(placement, door) || !check_opener(placement, fixture))
        return false;
    if (!level_attempt(level, check_bypass(placement, fixture), FINDING_LOCK_BYPASSED))
        return false;
    if (placement->sides < 2 &&
        !report(level, FINDING_DOOR_TO_NOWHERE, fixture,
                "does not join two walkable tiles; open its far side, or make it a wall"))
        return false;
    Tile other = door->on_edge ? map_step(level->map, door->tile, door->side) : door->tile;
    bool sealed = lacks_access(level, door->tile, WITH_DOORS_OPEN) &&
                  lacks_access(level, other, WITH_DOORS_OPEN);
    return !sealed || report(level, FINDING_SEALED_AREA, fixture, SEALED);
}

static bool check_key(const Placement *placement, Tile tile)
{
    Level *level = placement->level;
    Fixture key = {map_point(level->map, tile), map_kind(level->map, tile), ""};
    bool ok = true;
    if (lacks_access(level, tile, WITH_KEYS))
        ok &= report(level, FINDING_KEY_OUT_OF_REACH, key,
                     "can never be picked up; move it to where a walker can get");
    if (lacks_access(level, tile, WITH_DOORS_OPEN))
        ok &= report(level, FINDING_SEALED_AREA, key, SEALED);
    if (level->options->strict && !level->mechanics.names[key.kind->name].is_collected &&
        !(placement->features[key.kind->name] >> LOCK & 1))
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
           findings_add(
               &level->audit->findings, FINDING_GOAL_OUT_OF_REACH,
               map_point(level->map, goals->items[0]), "this goal can never be reached; %s",
               all_lack_access(level, range, WITH_DOORS_OPEN) ? "make a way to it"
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
    const Clusters *clusters = &level->fixtures;
    EACH(const Name, name, &level->options->held)
        placement->features[*name] |= 1U << KEY;
    EACH(const Door, door, &level->doors)
        placement->features[door->kind->name] |= 1U << door->kind->feature;
    EACH(const Tile, tile, &clusters->tiles) {
        const Kind *kind = map_kind(level->map, *tile);
        placement->features[kind->name] |= 1U << kind->feature;
    }
    for (size_t cluster = 0; cluster < clusters->count; cluster++) {
        Tile tile = clusters->tiles.items[clusters->first[cluster]];
        if (map_kind(level->map, tile)->feature == KEY && !check_key(placement, tile))
            return false;
    }
    level_close(level, LOCK, NO_NAME);
    EACH(const Door, door, &level->doors)
        if (!check_door(placement, door))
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
