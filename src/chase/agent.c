#include "chase/agent.h"

static bool remove_name(Names *names, Name name)
{
    EACH(Name, known, names) {
        if (*known == name) {
            *known = names->items[--names->count];
            return true;
        }
    }
    return false;
}

static bool record_keys(Agent *agent)
{
    const Map *map = agent->walker.mechanics->map;
    Tile at = agent->walker.at;
    EACH_KIND(key, map, map_kind(map, at)) {
        bool is_new = key->feature == KEY;
        EACH(const UsedFixture, used, &agent->used)
            is_new &= used->kind.feature != KEY || used->kind.name != key->name ||
                      used->kind.object != key->object || (!key->object && used->tile != at);
        if (is_new && !(array_push(&agent->used, (UsedFixture){at, NO_HEADING, *key}) &&
                        array_push(&agent->keys, key->name)))
            return false;
    }
    return true;
}

static bool record_encounter(Agent *agent, const Encounter *met, Tile from, Direction way)
{
    Name name = met->kind->name;
    if (met->kind->feature == SWITCH)
        return remove_name(&agent->flipped, name) || array_push(&agent->flipped, name);
    for (uint32_t i = 0; i < met->spent; i++)
        (void)remove_name(&agent->keys, name);
    UsedFixture door = {met->on_edge ? from : agent->walker.at, met->on_edge ? way : NO_HEADING,
                        *met->kind};
    return !met->spent || array_push(&agent->used, door);
}

static bool record_jump(Agent *agent)
{
    return !agent->keeps_trail ||
           array_push(&agent->jumps, (TrailJump){agent->trail.count, agent->at});
}

bool agent_init(Agent *agent, const Mechanics *mechanics, const Names *held, Point at)
{
    agent->from = agent->at = at;
    EACH(const Name, name, held)
        if (!array_push(&agent->keys, *name))
            return false;
    if (!walker_init(&agent->walker, mechanics, held))
        return false;
    walker_start(&agent->walker, map_tile(mechanics->map, at));
    return record_keys(agent);
}

void agent_free(Agent *agent)
{
    walker_free(&agent->walker);
    free(agent->trail.items);
    free(agent->jumps.items);
    free(agent->keys.items);
    free(agent->flipped.items);
    free(agent->used.items);
    free(agent->met.items);
}

bool agent_step(Agent *agent, Direction way)
{
    Walker *walker = &agent->walker;
    Tile from = walker->at;
    double cost;
    if (!walker_step_noting(walker, way, &agent->met, &cost))
        return false;
    agent->resting = MAX(lround(cost), 1) - 1;
    agent->at = map_point(walker->mechanics->map, walker->at);

    bool ok = true;
    EACH(const Encounter, met, &agent->met)
        ok &= record_encounter(agent, met, from, way);
    ok &= record_keys(agent);
    if (way == USE)
        ok &= record_jump(agent);
    else if (agent->keeps_trail)
        ok &= array_push(&agent->trail, (uint8_t)way);
    return ok;
}

bool agent_jump(Agent *agent, Point to)
{
    if (point_equals(agent->at, to))
        return true;
    agent->at = to;
    walker_start(&agent->walker, map_tile(agent->walker.mechanics->map, to));
    return record_keys(agent) && record_jump(agent);
}

static bool is_still_there(const UsedFixture *used, const Map *map, const MapChange *change)
{
    bool on_edge = used->side != NO_HEADING;
    bool is_there = false;
    EACH_KIND(kind, map,
              on_edge ? map_edge(map, used->tile, used->side) : map_kind(map, used->tile))
        is_there |= kind->feature == used->kind.feature && kind->name == used->kind.name &&
                    kind->spends == used->kind.spends && kind->object == used->kind.object;
    if (!is_there)
        return false;
    if (!on_edge)
        return !map_change_covers(change, map_point(map, used->tile));
    return change->type != CHANGE_EDGE ||
           map_wide_edge_index(map, used->tile, used->side) !=
               map_wide_edge_index(map, map_tile(map, change->box.low), change->side);
}

void agent_see_change(Agent *agent, const Map *map, const MapChange *change)
{
    size_t kept = 0;
    EACH(const UsedFixture, used, &agent->used)
        if (is_still_there(used, map, change))
            agent->used.items[kept++] = *used;
    agent->used.count = kept;
}

bool agent_restore(Agent *agent, const Mechanics *mechanics)
{
    Walker *walker = &agent->walker;
    Direction heading = walker->heading;
    bool in_portal = walker->in_portal;
    if (!walker_init(walker, mechanics, &agent->keys))
        return false;
    walker->at = map_tile(mechanics->map, agent->at);
    walker->heading = heading;
    EACH(const Name, name, &agent->flipped)
        bits_set(walker->inventory, mechanics->first_switch_bit + *name - 1);
    EACH(const UsedFixture, used, &agent->used) {
        const Kind *kind = &used->kind;
        if (kind->feature == LOCK)
            bits_set(walker->inventory,
                     mechanics_door_bit(mechanics, kind, used->tile, used->side));
        else if (mechanics_tracks(mechanics, kind->name))
            bits_set(walker->inventory, mechanics_key_bit(mechanics, kind, used->tile));
    }
    // A key may have been dropped at its feet.
    walker_start(walker, walker->at);
    walker->in_portal = in_portal && map_find(mechanics->map, walker->at, PORTAL);
    return record_keys(agent);
}
