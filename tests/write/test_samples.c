// The samples show what samples/README.md says that they show.
#include "setting.h"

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
    Setting setting = {0};
    setting_read_sample(&setting, SAMPLES[_i].name, SAMPLES[_i].cell);
    setting_solve(&setting, WHOLE_CHAIN, NULL);
    ck_assert_int_eq(setting.route.status, SAMPLES[_i].status);
    ck_assert_uint_eq(setting.route.keys.count, SAMPLES[_i].keys);

    Audit audit = {0};
    setting_audit(&setting, &audit);
    unsigned found = 0;
    EACH(const Finding, finding, &audit.findings)
        found |= 1U << finding->kind;
    ck_assert_uint_eq(found, SAMPLES[_i].findings);
    audit_free(&audit);
    setting_free(&setting);
}

TEST(five_enemies_catch_the_player_who_flees_through_the_forest)
{
    Setting setting = {0};
    setting_read_sample(&setting, "forest.txt", 1);
    Chase chase = {0};
    setting_chase(&setting, &chase, true);
    while (!chase.caught && chase.tick < 1000)
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    ck_assert(chase.caught && chase.pursuer_count == 5);
    chase_free(&chase);
    setting_free(&setting);
}
