#include "map/walker.h"

Name walker_start(Walker *walker, Tile at)
{
    KeySet key = key_given(map_kind(walker->map, at)) & ~walker->keys;
    walker->at = at;
    walker->keys |= key;
    return key_set_first(key);
}

static DoorMet meet(const Walker *walker, const Kind *kind)
{
    if (kind->feature != LOCK)
        return (DoorMet){is_door(kind) ? kind : NULL, DOOR_UNLOCKED};
    return (DoorMet){kind, key_needed(kind) & walker->keys ? DOOR_OPENED : DOOR_LOCKED};
}

const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction)
{
    const Map *map = walker->map;
    const Kind *edge = step_edge(map, from, direction);
    const Kind *tile = map_kind(map, map_step(map, from, direction));
    if (meet(walker, edge).state == DOOR_LOCKED)
        return edge;
    return meet(walker, tile).state == DOOR_LOCKED ? tile : NULL;
}

bool walker_can_step(const Walker *walker, Direction direction)
{
    return !map_is_wall(walker->map, walker->at) &&
           rules_judge(walker->map, walker->rules, walker->at, direction) == STEP_LEGAL &&
           !walker_barred_by(walker, walker->at, direction);
}

StepEffect walker_step(Walker *walker, Direction direction)
{
    const Map *map = walker->map;
    Tile next = map_step(map, walker->at, direction);
    StepEffect effect = {.cost = step_cost(map, walker->rules, walker->at, direction),
                         .doors = {meet(walker, step_edge(map, walker->at, direction)),
                                   meet(walker, map_kind(map, next))}};
    effect.taken = walker_start(walker, next);
    return effect;
}
