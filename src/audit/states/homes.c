#include "audit/states/homes.h"

enum { MOST_MEMBERSHIPS = BDD_MOST_NODES / 2 };

// The work that a flood may take before the level counts as having too many ways round.
enum { LEAST_WORK_ALLOWED = 1 << 17, WORK_FOR_A_TRANSITION = 64 };

bool homes_init(Homes *homes, Transitions *transitions)
{
    uint32_t count = transitions->zones->count;
    *homes = (Homes){transitions, .zones = memory_zeroed(count, sizeof(ZoneHomes)),
                     .components = memory_alloc(count, sizeof(uint32_t)), .are_whole = true};
    Digraph idle = {0};
    bool ok = homes->zones && homes->components;
    for (uint32_t zone = 0; ok && zone < count; zone++)
        homes->zones[zone].homeless = BDD_ALL;
    for (uint32_t number = 0; ok && number < transitions->list.count; number++) {
        const Transition *way = &transitions->list.items[number];
        ok = digraph_add(&homes->ways[WAY_OUT], number, way->from) &&
             digraph_add(&homes->ways[WAY_IN], number, way->to) &&
             (way->idle == BDD_EMPTY || digraph_add(&idle, way->from, way->to));
    }
    ok = ok && digraph_label_components(&idle, count, homes->components);
    digraph_free(&idle);
    return ok;
}

void homes_free(Homes *homes)
{
    digraph_free(&homes->ways[WAY_OUT]);
    digraph_free(&homes->ways[WAY_IN]);
    free(homes->newest.items);
    free(homes->zones);
    free(homes->memberships.items);
    free(homes->components);
}

bool homes_cover(const Homes *homes, uint32_t zone, Bdd set)
{
    return bdd_and(&homes->transitions->bdds, set, homes->zones[zone].homeless) == BDD_EMPTY;
}

// Spreads a home's inventories along idle transitions, or back against them, and adds the zones to
// `newest`. Once it has taken too long, a home gets only the zones that are next to it.
static bool flood(Homes *homes, uint32_t home, Way along)
{
    Bdds *bdds = &homes->transitions->bdds;
    Numbers *queue = &homes->newest;
    uint64_t most_work =
        bdds->work + LEAST_WORK_ALLOWED + WORK_FOR_A_TRANSITION * homes->transitions->list.count;
    homes->zones[home].flooded[along] = homes->zones[home].homeless;
    bool ok = array_push(queue, home);
    for (size_t i = queue->count - 1; ok && i < queue->count && bdds->health == BDD_FINE; i++) {
        uint32_t zone = queue->items[i];
        EACH_SOURCE(edge, &homes->ways[along], zone) {
            const Transition *way = &homes->transitions->list.items[edge->from];
            uint32_t next = along == WAY_OUT ? way->to : way->from;
            Bdd *flooded = homes->zones[next].flooded;
            if (homes->components[next] != homes->components[home] ||
                (!homes->are_whole && zone != home))
                continue;
            Bdd more = bdd_and(bdds, homes->zones[zone].flooded[along], way->idle);
            more = bdd_or(bdds, flooded[along],
                          along == WAY_OUT ? more : bdd_and(bdds, more, flooded[WAY_OUT]));
            ok = ok && (more == flooded[along] || array_push(queue, next));
            flooded[along] = more;
        }
        homes->are_whole &= bdds->work <= most_work;
    }
    return ok;
}

bool homes_add(Homes *homes, uint32_t home)
{
    Bdds *bdds = &homes->transitions->bdds;
    bool were_whole = homes->are_whole;
    homes->newest.count = 0;
    if (!flood(homes, home, WAY_OUT) || !flood(homes, home, WAY_IN))
        return false;
    if (homes->are_whole != were_whole) {
        EACH(const uint32_t, zone, &homes->newest)
            homes->zones[*zone].flooded[WAY_OUT] = homes->zones[*zone].flooded[WAY_IN] = BDD_EMPTY;
        return homes_add(homes, home);
    }
    size_t count = 0;
    EACH(const uint32_t, number, &homes->newest) {
        ZoneHomes *zone = &homes->zones[*number];
        Bdd members = bdd_and(bdds, zone->flooded[WAY_IN], zone->homeless);
        zone->flooded[WAY_OUT] = zone->flooded[WAY_IN] = BDD_EMPTY;
        if (members == BDD_EMPTY)
            continue;
        if (!array_push(&homes->memberships, (Membership){home, members, zone->memberships}))
            return false;
        zone->memberships = (uint32_t)homes->memberships.count;
        zone->homeless = bdd_minus(bdds, zone->homeless, members);
        homes->newest.items[count++] = *number;
    }
    homes->newest.count = count;
    if (homes->memberships.count > MOST_MEMBERSHIPS)
        bdds->health = BDD_OVER_BUDGET;
    return true;
}

Bdd homes_members(const Homes *homes, uint32_t home, uint32_t zone)
{
    EACH_HOME(member, homes, zone)
        if (member->home == home)
            return member->inventories;
    return BDD_EMPTY;
}

Bdd homes_share(const Homes *homes, uint32_t zone, const Membership *membership, Bdd set)
{
    bool is_only = !homes_membership(homes, homes->zones[zone].memberships)->next;
    return is_only ? set : bdd_and(&homes->transitions->bdds, set, membership->inventories);
}
