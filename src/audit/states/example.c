#include "audit/states/example.h"

bool example_pick(StateSpace *space, Bdd set)
{
    memcpy(space->example, space->transitions.start, transitions_vector_size(&space->transitions));
    return state_space_is_sound(space) &&
           bdd_move_into(&space->transitions.bdds, set, space->example);
}

// The growth that first brought a walker with this inventory to the home of a zone.
static const Growth *first_growth(StateSpace *space, uint32_t zone, const Word *vector)
{
    const Membership *member =
        homes_membership(&space->homes, space->homes.zones[zone].memberships);
    while (member->next && !bdd_has(&space->transitions.bdds, member->inventories, vector))
        member = homes_membership(&space->homes, member->next);
    const HomeStates *home = &space->at[member->home];
    size_t low = 0;
    for (size_t high = home->growths.count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (bdd_has(&space->transitions.bdds, home->growths.items[middle].reached, vector))
            high = middle;
        else
            low = middle + 1;
    }
    return &home->growths.items[low];
}

// Breadth first, by the crossings that leave an inventory as it is.
static bool walk_idly(StateSpace *space, uint32_t target, const Word *vector, bool *has_way)
{
    const Transitions *transitions = &space->transitions;
    const Regions *regions = &space->level->regions;
    Trail *trail = &space->level->trail;
    uint32_t origin = regions_of_walker(regions, &trail->walker);
    Numbers *queue = &space->queue;
    queue->count = 0;
    space->came_by[origin] = NO_CROSSING;
    bool ok = array_push(queue, origin);
    for (size_t i = 0; ok && !space->came_by[target] && i < queue->count; i++) {
        EACH_EXIT(crossing, regions, queue->items[i]) {
            uint32_t next = regions->crossings.items[crossing].to;
            uint32_t way = transitions->of_crossing[crossing];
            if (!ok || space->came_by[next] || bits_test(space->level->closed, crossing) ||
                (way != NO_NODE &&
                 !bdd_has(&space->transitions.bdds, transitions->list.items[way].idle, vector)))
                continue;
            space->came_by[next] = crossing + 1;
            ok = array_push(queue, next);
        }
    }
    size_t seen = queue->count;
    *has_way = space->came_by[target] != 0;
    for (uint32_t region = target; ok && *has_way && region != origin;
         region = regions->crossings.items[space->came_by[region] - 1].from)
        ok = array_push(queue, space->came_by[region] - 1);
    while (ok && queue->count > seen)
        ok = trail_cross(trail, queue->items[--queue->count]);
    for (size_t i = 0; i < seen; i++)
        space->came_by[queue->items[i]] = 0;
    return ok;
}

// Lists the transitions that lead to a zone with an inventory, the last first, but for those that
// take a key which was put back. The inventory becomes the start's.
static bool list_transitions_to(StateSpace *space, uint32_t zone, Word *now, Numbers *taken)
{
    Transitions *transitions = &space->transitions;
    size_t size = transitions_vector_size(transitions);
    Word *own = memory_copy(now, size, 1); // without those keys
    bool ok = own != NULL;
    while (ok && transitions->bdds.health == BDD_FINE) {
        const Growth *growth = first_growth(space, zone, now);
        if (growth->transition == NO_NODE)
            break;
        const Transition *way = &transitions->list.items[growth->transition];
        zone = way->from;
        if (growth->puts_keys_back) {
            ok = transitions_take_again(transitions, growth->sources, now);
            continue;
        }
        transitions_undo(transitions, way, growth->sources, now);
        if (!way->only_fetches || bits_test(own, transitions->changes.items[way->first_change]))
            ok = array_push(taken, growth->transition);
        for (size_t i = 0; i < size / sizeof(Word); i++)
            own[i] &= now[i];
    }
    free(own);
    return ok && state_space_is_sound(space);
}

bool example_walk(StateSpace *space, uint32_t region, Path *path, bool *has_way)
{
    Level *level = space->level;
    Transitions *transitions = &space->transitions;
    size_t size = transitions_vector_size(transitions);
    Word *now = memory_copy(space->example, size, 1);
    Numbers taken = {0};
    bool ok = now && trail_begin(&level->trail, &level->walker, NULL, false, path) &&
              list_transitions_to(space, space->zones.of_region[region], now, &taken);
    *has_way = true;
    while (ok && *has_way && taken.count > 0) {
        const Transition *way = &transitions->list.items[taken.items[--taken.count]];
        ok = walk_idly(space, level->regions.crossings.items[way->crossing].from, now, has_way);
        *has_way &=
            !space->is_widened ||
            bdd_has(&space->transitions.bdds, transitions_allowed(transitions, way, BDD_ALL), now);
        ok = ok && (!*has_way || trail_cross(&level->trail, way->crossing));
        transitions_apply(transitions, way, now);
    }
    *has_way = ok && *has_way && memcmp(now, space->example, size) == 0;
    ok = ok && (!*has_way || walk_idly(space, region, now, has_way));
    free(taken.items);
    free(now);
    return ok && state_space_is_sound(space);
}
