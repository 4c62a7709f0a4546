#include "audit/game.h"

#include "map/atlas.h"

// A region into which a walker can come from another map, or in which one starts.
typedef struct {
    uint32_t part;
    uint32_t region;
} Entrance;

typedef struct {
    Level *level;
    const Atlas *atlas;
    unsigned how;     // the kind of access that counts
    Tiles approached; // the set of tiles that a walker can get to or next to, among those that part
                      // regions
    Interner entrances;
    bool *is_entered; // by part
    Word *can_open;   // two bits for each Name: its locks, and its gates

    uint32_t *visits; // by region: the number of the last search that came there
    uint32_t search_count;
    Numbers queue;
} GameCheck;

static uint32_t part_at(const GameCheck *check, Point point)
{
    return (uint32_t)(atlas_part_at(check->atlas, point) - check->atlas->parts.items);
}

static bool is_reached(const GameCheck *check, uint32_t region)
{
    return check->level->access[region] & check->how;
}

static bool add_entrance(GameCheck *check, Tile tile)
{
    const Level *level = check->level;
    Entrance entrance = {part_at(check, map_point(level->map, tile)),
                         regions_at(&level->regions, tile)};
    check->is_entered[entrance.part] |= is_reached(check, entrance.region);
    return interner_add_bytes(&check->entrances, &entrance, sizeof entrance) != NOT_INTERNED;
}

static bool list_entrances(GameCheck *check)
{
    const Level *level = check->level;
    check->is_entered = memory_zeroed(check->atlas->parts.count, sizeof(bool));
    bool ok = check->is_entered != NULL;
    EACH(const Tile, start, &level->starts)
        ok = ok && add_entrance(check, *start);
    EACH(const Tile, tile, &level->table.fixtures) {
        Tile far = map_partner(level->map, *tile);
        ok = ok && (!far || add_entrance(check, far));
    }
    return ok;
}

static bool is_about_reach(FindingKind kind)
{
    return kind == FINDING_KEY_OUT_OF_REACH || kind == FINDING_GOAL_OUT_OF_REACH ||
           kind == FINDING_SEALED_AREA || kind == FINDING_PORTAL_OUT_OF_REACH;
}

static bool report_maps(const GameCheck *check)
{
    Findings *findings = &check->level->audit->findings;
    size_t kept = 0;
    EACH(Finding, finding, findings) {
        if (is_about_reach(finding->kind) && !check->is_entered[part_at(check, finding->at)])
            finding_free(finding);
        else
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
    for (size_t i = 0;
         level_wants(check->level, FINDING_MAP_OUT_OF_REACH) && i < check->atlas->parts.count;
         i++) {
        const MapPart *part = &check->atlas->parts.items[i];
        if (!check->is_entered[i] &&
            !findings_add(findings, FINDING_MAP_OUT_OF_REACH, part->box.low,
                          "no start can get into %.100s; lead a portal to it, or " SETTING_EXCLUDE
                          " it",
                          part->name))
            return false;
    }
    return true;
}

// A walker that stands before a portal's own lock has got to the portal.
static bool report_lost_portals(GameCheck *check)
{
    Level *level = check->level;
    const Map *map = level->map;
    EACH(const Crossing, edge, &level->regions.crossings)
        if (is_reached(check, edge->from) &&
            !array_push(&check->approached,
                        step_target(map, edge->step.from, edge->step.direction)))
            return false;
    tiles_make_set(&check->approached);
    EACH(const MapPortal, portal, &check->atlas->portals) {
        bool is_lost = portal->tiles.count > 0;
        EACH(const Point, at, &portal->tiles)
            is_lost &= !tiles_contain(&check->approached, map_tile(map, *at)) &&
                       !level_has_access(level, map_tile(map, *at), check->how);
        if (is_lost &&
            !findings_add(&level->audit->findings, FINDING_PORTAL_OUT_OF_REACH, portal->at,
                          "nobody can get to this portal to %.100s; make a way to it, or move it",
                          portal->target))
            return false;
    }
    return true;
}

static size_t opening_bit(const Kind *kind)
{
    return 2 * kind->name + (kind->feature == SWITCH || kind->feature == GATE);
}

static bool list_openings(GameCheck *check)
{
    const Level *level = check->level;
    check->can_open = bits_new(2 * ((size_t)level->map->name_count + 1));
    if (!check->can_open)
        return false;
    EACH(const Name, held, &level->options->held)
        bits_set(check->can_open, opening_bit(&(Kind){KEY, .name = *held}));
    EACH(const Tile, tile, &level->table.fixtures)
        EACH_KIND(kind, level->map, map_kind(level->map, *tile))
            if ((kind->feature == KEY || kind->feature == SWITCH) &&
                level_has_access(level, *tile, check->how))
                bits_set(check->can_open, opening_bit(kind));
    return true;
}

// Whether any walker ever could, so that what is found is so however the game is played.
static bool may_cross(const GameCheck *check, const Crossing *edge)
{
    bool is_open = is_reached(check, edge->to);
    EACH_BARRIER(door, check->level->map, edge->step)
        is_open &= door.kind->open || bits_test(check->can_open, opening_bit(door.kind));
    return is_open;
}

// Breadth first, since the way back is nearly always beside the landing.
static bool find_way_back(GameCheck *check, Tile landing, uint32_t part, bool *found)
{
    const Regions *regions = &check->level->regions;
    Numbers *queue = &check->queue;
    uint32_t search = ++check->search_count;
    queue->count = 0;
    bool ok = array_push(queue, regions_at(regions, landing));
    *found = false;
    for (size_t i = 0; ok && !*found && i < queue->count; i++) {
        Entrance entrance = {part, queue->items[i]};
        *found = interner_find_bytes(&check->entrances, &entrance, sizeof entrance) != NOT_INTERNED;
        EACH_EXIT(number, regions, entrance.region) {
            const Crossing *edge = &regions->crossings.items[number];
            if (check->visits[edge->to] == search || !may_cross(check, edge))
                continue;
            check->visits[edge->to] = search;
            ok = ok && array_push(queue, edge->to);
        }
    }
    return ok;
}

static bool is_taken(const GameCheck *check, const MapPortal *portal)
{
    const Level *level = check->level;
    EACH(const Point, at, &portal->tiles)
        if (!map_is_wall(level->map, map_tile(level->map, *at)) &&
            is_reached(check, regions_in_portal(&level->regions, map_tile(level->map, *at))))
            return !portal->fault;
    return false;
}

static bool report_one_way_portals(GameCheck *check)
{
    Level *level = check->level;
    check->visits = memory_zeroed(level->regions.count, sizeof *check->visits);
    if (!check->visits || !list_openings(check))
        return false;
    EACH(const MapPortal, portal, &check->atlas->portals) {
        uint32_t part = part_at(check, portal->at);
        bool returns = true;
        if (is_taken(check, portal) && part_at(check, portal->to) != part &&
            !find_way_back(check, map_tile(level->map, portal->to), part, &returns))
            return false;
        if (!returns &&
            !findings_add(&level->audit->findings, FINDING_NO_WAY_BACK, portal->at,
                          "after this portal to %s, the map %.100s can never be entered "
                          "again; add a way back",
                          atlas_text(check->atlas, portal->to).text,
                          check->atlas->parts.items[part].name))
            return false;
    }
    return true;
}

static bool check_reach(GameCheck *check)
{
    const Level *level = check->level;
    if (level_wants(level, FINDING_PORTAL_OUT_OF_REACH) && !report_lost_portals(check))
        return false;
    if (!atlas_is_game(check->atlas))
        return true;
    bool has_aim = level->marked_goals.count > 0 || level->collects;
    return list_entrances(check) && report_maps(check) &&
           (has_aim || !level_wants(level, FINDING_NO_WAY_BACK) || report_one_way_portals(check));
}

bool game_check(Level *level)
{
    const Atlas *atlas = level->map->atlas;
    if (!atlas)
        return true;
    EACH(const MapPortal, portal, &atlas->portals)
        if (portal->fault && level_wants(level, FINDING_BROKEN_PORTAL) &&
            !findings_add(&level->audit->findings, FINDING_BROKEN_PORTAL, portal->at,
                          "this portal leads nowhere: %s", portal->fault))
            return false;
    GameCheck check = {level, atlas, level->unknown & WITH_KEYS ? WITH_DOORS_OPEN : WITH_KEYS};
    bool ok = level->starts.count == 0 || check_reach(&check);
    free(check.approached.items);
    interner_free(&check.entrances);
    free(check.is_entered);
    free(check.can_open);
    free(check.visits);
    free(check.queue.items);
    return ok;
}
