// The samples show what samples/README.md says that they show.
#include "fixture.h"

#define KIND(kind) (1U << FINDING_##kind)

static const struct {
    const char *name;
    int cell;
    Status status;
    size_t keys;
    unsigned findings;
} SAMPLES[] = {
    {"keep.txt", 1, REACHED, 2},
    {"house.txt", 1, REACHED, 1},
    {"island.png", 1, REACHED, 1},
    {"scene.png", 1, REACHED},
    {"scene.png", 8, REACHED},
    {"terrain.csv", 1, REACHED},
    {"forest.txt", 1, REACHED},
    {"reached.txt", 1, REACHED, 1},
    {"locked.txt", 1, LOCKED, 0, KIND(LOCKED_OUT) | KIND(KEY_OUT_OF_REACH)},
    {"closest.txt", 1, CLOSEST, 0, KIND(NO_ROUTE)},
    {"dungeon.txt", 1, REACHED, 3},
    {"dungeon-broken.txt", 1, LOCKED, 0,
     KIND(LOCKED_OUT) | KIND(LOCK_WITHOUT_KEY) | KIND(KEY_OUT_OF_REACH) | KIND(LOCK_BYPASSED) |
         KIND(DOOR_TO_NOWHERE) | KIND(SEALED_AREA)},
    {"soft-lock.txt", 1, REACHED, 1, KIND(SOFT_LOCK)},
};

TEST_EACH(a_sample_has_its_route_and_its_findings, LENGTH(SAMPLES))
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, SAMPLES[_i].name, SAMPLES[_i].cell);
    fixture_solve(&fixture, WHOLE_CHAIN, NULL);
    ck_assert_int_eq(fixture.route.status, SAMPLES[_i].status);
    ck_assert_uint_eq(fixture.route.keys.count, SAMPLES[_i].keys);

    Audit audit = {0};
    fixture_audit(&fixture, &audit);
    unsigned found = 0;
    EACH(const Finding, finding, &audit.findings)
        found |= 1U << finding->kind;
    ck_assert_uint_eq(found, SAMPLES[_i].findings);
    audit_free(&audit);
    fixture_free(&fixture);
}

TEST(five_enemies_catch_the_player_who_waits_in_the_forest)
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, "forest.txt", 1);
    Chase chase = {0};
    fixture_chase(&fixture, &chase);
    while (!chase.caught && chase.tick < 1000)
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    ck_assert(chase.caught && chase.pursuer_count == 5);
    chase_free(&chase);
    fixture_free(&fixture);
}
