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

static bool record_key(Agent *agent)
{
    Tile at = agent->walker.at;
    const Kind *kind = map_kind(agent->walker.mechanics->map, at);
    if (kind->feature != KEY)
        return true;
    EACH(const UsedFixture, used, &agent->used)
        if (used->tile == at && used->feature == KEY)
            return true;
    return array_push(&agent->used, (UsedFixture){at, NO_HEADING, KEY, kind->name}) &&
           array_push(&agent->keys, kind->name);
}

static bool record_door(Agent *agent, DoorMet door, Tile tile, Direction side)
{
    for (uint32_t i = 0; i < door.spent; i++)
        (void)remove_name(&agent->keys, door.kind->name);
    return !door.spent ||
           array_push(&agent->used, (UsedFixture){tile, side, LOCK, door.kind->name});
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
    return record_key(agent);
}

void agent_free(Agent *agent)
{
    walker_free(&agent->walker);
    free(agent->trail.items);
    free(agent->jumps.items);
    free(agent->keys.items);
    free(agent->flipped.items);
    free(agent->used.items);
}

bool agent_step(Agent *agent, Direction way)
{
    Walker *walker = &agent->walker;
    Tile from = walker->at;
    StepEffect effect = walker_step(walker, way);
    agent->resting = MAX(lround(effect.cost), 1) - 1;
    agent->at = map_point(walker->mechanics->map, walker->at);

    bool ok = record_door(agent, effect.doors[0], from, way);
    ok &= record_door(agent, effect.doors[1], walker->at, NO_HEADING);
    ok &= record_key(agent);
    if (effect.flipped && !remove_name(&agent->flipped, effect.flipped))
        ok &= array_push(&agent->flipped, effect.flipped);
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
    return record_key(agent) && record_jump(agent);
}

static bool is_still_there(const UsedFixture *used, const Map *map, const MapChange *change)
{
    bool on_edge = used->side != NO_HEADING;
    const Kind *kind = on_edge ? map_edge(map, used->tile, used->side) : map_kind(map, used->tile);
    if (kind->feature != used->feature || kind->name != used->name ||
        kind->spends != (used->feature == LOCK))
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
    if (!walker_init(walker, mechanics, &agent->keys))
        return false;
    walker->at = map_tile(mechanics->map, agent->at);
    walker->heading = heading;
    EACH(const Name, name, &agent->flipped)
        bits_set(walker->inventory, mechanics->first_switch_bit + *name - 1);
    EACH(const UsedFixture, used, &agent->used) {
        bool on_edge = used->side != NO_HEADING;
        Tile from = on_edge ? used->tile : map_step(mechanics->map, used->tile, WEST);
        if (used->feature == LOCK)
            bits_set(walker->inventory,
                     mechanics_door_bit(mechanics, from, on_edge ? used->side : EAST, on_edge));
        else if (mechanics_tracks(mechanics, used->name))
            bits_set(walker->inventory, mechanics_key_bit(mechanics, used->tile));
    }
    // A key may have been dropped at its feet.
    walker_start(walker, walker->at);
    return record_key(agent);
}
