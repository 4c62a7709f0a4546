// Walking to and fro makes no new states. So the zones among which a walker can do that, with its
// inventory as it is, keep their states at one of them: the walker's home.
//
// For one inventory those zones are a strongly connected component. They are found for all
// inventories at once, and only as walkers come to need them.
#pragma once

#include "audit/digraph.h"
#include "audit/states/transitions.h"

// The inventories with which a walker in some zone has this home.
typedef struct {
    uint32_t home;
    Bdd inventories;
    uint32_t next; // of the zone's others, plus one
} Membership;

typedef struct {
    uint32_t memberships; // the first, plus one
    Bdd homeless;         // the inventories for which it has no home yet
    Bdd flooded[2]; // while a home is made: those that get here from it, and those that also get
                    // back
} ZoneHomes;

typedef enum { WAY_OUT, WAY_IN } Way;

typedef struct {
    Transitions *transitions;
    Digraph
        ways[2]; // into each zone: from the transitions that leave it, and from those that enter it
    bool are_whole; // else there were too many ways round, and a component may have several homes
    Numbers newest; // the zones of the last home that was made

    ZoneHomes *zones;
    ARRAY(Membership) memberships;
    uint32_t *components; // by zone, as if every idle transition were open
} Homes;

// Free them even after a failure.
bool homes_init(Homes *homes, Transitions *transitions);
void homes_free(Homes *homes);

// Whether a zone has a home for each of a set of inventories.
bool homes_cover(const Homes *homes, uint32_t zone, Bdd set);

// Makes a zone the home of all the inventories for which it has none.
bool homes_add(Homes *homes, uint32_t home);

// The inventories with which a walker in a zone has this home.
Bdd homes_members(const Homes *homes, uint32_t home, uint32_t zone);

// The part of a set that belongs to one of a zone's homes, which together cover it.
Bdd homes_share(const Homes *homes, uint32_t zone, const Membership *membership, Bdd set);

static inline const Membership *homes_membership(const Homes *homes, uint32_t link)
{
    return link ? &homes->memberships.items[link - 1] : NULL;
}

// for each home of a zone: EACH_HOME(membership, &homes, zone) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_HOME(member, homes, zone)                                                         \
    for (const Membership *member = homes_membership(homes, (homes)->zones[zone].memberships); \
         member; member = homes_membership(homes, member->next))
// NOLINTEND(bugprone-macro-parentheses)
