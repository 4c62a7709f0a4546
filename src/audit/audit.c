#include "audit/audit.h"

#include "audit/locked_out.h"
#include "audit/soft_lock.h"

// How a region can be reached, from any start.
enum { WITH_LOCKS_OPEN = 1, WITH_KEYS = 2, PAST_NO_LOCK = 4 };

typedef struct {
    Level level;
    Audit *audit;
    uint8_t *access; // by region
    Tiles beside;    // scratch
} Auditor;

const char *finding_kind_name(FindingKind kind)
{
    static const char *const NAMES[] = {"no-route",         "locked-out",    "lock-without-key",
                                        "key-out-of-reach", "lock-bypassed", "door-to-nowhere",
                                        "sealed-area",      "soft-lock"};
    return NAMES[kind];
}

static bool wants(const Auditor *auditor, FindingKind kind)
{
    bool needs_start = kind != FINDING_LOCK_WITHOUT_KEY && kind != FINDING_DOOR_TO_NOWHERE;
    const AuditOptions *options = auditor->level.options;
    return !(options->ignored >> kind & 1) && (!needs_start || options->starts->count > 0);
}

static bool has_access(const Auditor *auditor, Tile tile, unsigned how)
{
    return !map_is_wall(auditor->level.map, tile) &&
           auditor->access[regions_at(&auditor->level.regions, tile)] & how;
}

static bool mark_access(Auditor *auditor, ReachQuery query, uint8_t how, bool *wins)
{
    Level *level = &auditor->level;
    if (!reach_explore(&level->reach, &level->regions, query, level->error))
        return false;
    for (uint32_t region = 0; region < level->regions.count; region++)
        auditor->access[region] |= reach_has_region(&level->reach, region) ? how : 0;
    *wins = reach_has_any(&level->reach, &level->goals);
    return true;
}

static bool report_no_route(Auditor *auditor, Point start)
{
    const Map *map = auditor->level.map;
    Tile goal = tiles_nearest(&auditor->level.goals, map, map_tile(map, start));
    Finding *finding = audit_add(auditor->audit, FINDING_NO_ROUTE, map_point(map, goal),
                                 "the goal cannot be reached from the start at %d,%d, even with "
                                 "every lock open; make a way to it",
                                 start.x, start.y);
    if (finding)
        finding->from = start;
    return finding != NULL;
}

static bool audit_start(Auditor *auditor, Point start)
{
    Level *level = &auditor->level;
    uint32_t region = regions_at(&level->regions, map_tile(level->map, start));
    ReachQuery with_keys = {region, level->options->held, level->useful};
    bool wins = false;
    bool wins_unlocked = false;
    if (!mark_access(auditor, (ReachQuery){region}, PAST_NO_LOCK, &wins) ||
        !mark_access(auditor, (ReachQuery){region, ALL_KEYS}, WITH_LOCKS_OPEN, &wins_unlocked) ||
        !mark_access(auditor, with_keys, WITH_KEYS, &wins))
        return false;
    if (level->goals.count == 0)
        return true;
    if (!wins_unlocked)
        return !wants(auditor, FINDING_NO_ROUTE) || report_no_route(auditor, start);
    if (!wins)
        return !wants(auditor, FINDING_LOCKED_OUT) || locked_out_find(level, start, auditor->audit);
    return !wants(auditor, FINDING_SOFT_LOCK) || soft_locks_find(level, start, auditor->audit);
}

// Lists the walkable tiles beside a door, and counts the sides that they are on.
static bool find_sides(Auditor *auditor, const Door *door, size_t *sides)
{
    const Level *level = &auditor->level;
    const Map *map = level->map;
    Tiles *beside = &auditor->beside;
    beside->count = 0;
    if (door->on_edge) {
        Tile ends[] = {door->tile, map_step(map, door->tile, door->side)};
        for (int i = 0; i < 2; i++)
            if (!map_is_wall(map, ends[i]) && !array_push(beside, ends[i]))
                return false;
        *sides = beside->count;
        return true;
    }
    uint32_t cluster = level_cluster_at(level, door->tile);
    for (size_t i = level->fixtures.first[cluster]; i < level->fixtures.first[cluster + 1]; i++) {
        Tile tile = level->fixtures.tiles.items[i];
        for (Direction side = NORTH; side <= NORTHWEST; side += 2) {
            Tile next = map_step(map, tile, side);
            bool walkable = map_edge(map, tile, side)->feature != WALL && !map_is_wall(map, next);
            if (walkable && map_kind(map, next) != door->kind && !array_push(beside, next))
                return false;
        }
    }
    tiles_make_set(beside);
    Clusters clusters;
    bool ok = clusters_init(&clusters, map, beside, TOUCH_BY_SIDE);
    *sides = clusters.count;
    clusters_free(&clusters);
    return ok;
}

// What a finding is about, such as "the lock red on the east edge".
typedef struct {
    Point at;
    const Kind *kind;
    const char *edge;
} Fixture;

static bool report(Auditor *auditor, FindingKind kind, Fixture fixture, const char *what)
{
    if (!wants(auditor, kind))
        return true;
    Name key = fixture.kind->name;
    const char *noun = fixture.kind->feature == KEY ? "key " : key ? "lock " : "door";
    Finding *finding = audit_add(auditor->audit, kind, fixture.at, "the %s%s%s %s", noun,
                                 key ? map_name(auditor->level.map, key) : "", fixture.edge, what);
    if (finding)
        finding->key = key;
    return finding != NULL;
}

static const char SEALED[] = "is in an area that cannot be entered even with every lock open; "
                             "connect the area";

static const char *edge_words(const Level *level, const Door *door)
{
    if (!door->on_edge)
        return "";
    if (map_contains(level->map, map_point(level->map, door->tile)))
        return door->side == EAST ? " on the east edge" : " on the south edge";
    return door->side == EAST ? " on the west edge" : " on the north edge";
}

static bool audit_door(Auditor *auditor, const Door *door, KeySet keys_to_be_had)
{
    const Level *level = &auditor->level;
    Fixture fixture = {level_door_point(level, door), door->kind, edge_words(level, door)};
    size_t sides = 0;
    if (!find_sides(auditor, door, &sides))
        return false;
    bool bypassed = door->kind->feature == LOCK && sides >= 2;
    EACH(const Tile, tile, &auditor->beside)
        bypassed = bypassed && has_access(auditor, *tile, PAST_NO_LOCK);
    Tile other = door->on_edge ? map_step(level->map, door->tile, door->side) : door->tile;
    bool sealed = !has_access(auditor, door->tile, WITH_LOCKS_OPEN) &&
                  !has_access(auditor, other, WITH_LOCKS_OPEN);

    bool ok = true;
    if (key_needed(door->kind) & ~keys_to_be_had)
        ok &= report(auditor, FINDING_LOCK_WITHOUT_KEY, fixture,
                     "has no key on the map; place one, or name it in " SETTING_HELD_KEYS
                     " if it is held");
    if (bypassed)
        ok &= report(auditor, FINDING_LOCK_BYPASSED, fixture,
                     "can be walked round without passing any lock; close the other way");
    if (sides < 2)
        ok &= report(auditor, FINDING_DOOR_TO_NOWHERE, fixture,
                     "does not join two walkable tiles; open its far side, or make it a wall");
    return ok && (!sealed || report(auditor, FINDING_SEALED_AREA, fixture, SEALED));
}

static bool audit_fixtures(Auditor *auditor)
{
    const Level *level = &auditor->level;
    const Clusters *clusters = &level->fixtures;
    KeySet keys_to_be_had = level->options->held;
    for (size_t cluster = 0; cluster < clusters->count; cluster++) {
        Tile tile = clusters->tiles.items[clusters->first[cluster]];
        Fixture key = {map_point(level->map, tile), map_kind(level->map, tile), ""};
        if (key.kind->feature != KEY)
            continue;
        keys_to_be_had |= key_given(key.kind);
        if ((!has_access(auditor, tile, WITH_KEYS) &&
             !report(auditor, FINDING_KEY_OUT_OF_REACH, key,
                     "can never be picked up; move it to where a walker can get")) ||
            (!has_access(auditor, tile, WITH_LOCKS_OPEN) &&
             !report(auditor, FINDING_SEALED_AREA, key, SEALED)))
            return false;
    }
    EACH(const Door, door, &level->doors)
        if (!audit_door(auditor, door, keys_to_be_had))
            return false;
    return true;
}

// Gives the next wave the regions that these keys open, and adds the keys that lie there.
static bool add_wave(Auditor *auditor, uint8_t *waves, KeySet *keys)
{
    Level *level = &auditor->level;
    int wave = auditor->audit->wave_count + 1;
    KeySet held = *keys;
    EACH(const Point, start, level->options->starts) {
        ReachQuery query = {regions_at(&level->regions, map_tile(level->map, *start)), held};
        if (!reach_explore(&level->reach, &level->regions, query, level->error))
            return false;
        EACH(const uint32_t, region, &level->reach.ahead) {
            if (waves[*region] || !(auditor->access[*region] & WITH_KEYS))
                continue;
            waves[*region] = (uint8_t)wave;
            auditor->audit->wave_count = wave;
            *keys |= level->regions.keys ? level->regions.keys[*region] : 0;
        }
    }
    return true;
}

static bool find_waves(Auditor *auditor)
{
    const Level *level = &auditor->level;
    uint8_t *by_region = memory_zeroed(level->regions.count, 1);
    uint8_t *by_tile = auditor->audit->waves = memory_zeroed(level->map->size, 1);
    bool ok = by_region && by_tile;
    for (KeySet keys = level->options->held, before = ~keys; ok && keys != before;) {
        before = keys;
        ok = add_wave(auditor, by_region, &keys);
    }
    for (Tile tile = 0; ok && tile < level->map->size; tile++)
        if (!map_is_wall(level->map, tile))
            by_tile[tile] = by_region[regions_at(&level->regions, tile)];
    free(by_region);
    return ok;
}

static int finding_order(const void *a, const void *b)
{
    const Finding *p = a;
    const Finding *q = b;
    if (p->kind != q->kind)
        return (int)p->kind - (int)q->kind;
    int order = point_reading_order(&p->at, &q->at);
    order = order ? order : point_reading_order(&p->from, &q->from);
    return order ? order : strcmp(p->message, q->message);
}

bool audit_level(Audit *audit, const Map *map, const AuditOptions *options, Error *error)
{
    Auditor auditor = {.audit = audit};
    if (level_init(&auditor.level, map, options, error))
        auditor.access = memory_zeroed(auditor.level.regions.count, 1);
    bool ok = auditor.access != NULL;
    EACH(const Point, start, options->starts)
        ok = ok && audit_start(&auditor, *start);
    ok = ok && audit_fixtures(&auditor) && (!options->wants_waves || find_waves(&auditor));
    array_sort(&audit->findings, finding_order);
    level_free(&auditor.level);
    free(auditor.access);
    free(auditor.beside.items);
    return ok;
}

void audit_free(Audit *audit)
{
    EACH(Finding, finding, &audit->findings) {
        free(finding->doors.items);
        free(finding->path.items);
    }
    free(audit->findings.items);
    free(audit->waves);
    *audit = (Audit){0};
}
