// An agent whose inventory is made again and again must behave as a walker that is left alone.
#include "chase/agent.h"
#include "read/change_line.h"
#include "support/test.h"

// Below the square of this side come a row of wall, and a row that is out of reach.
enum { SIDE = 5, STEPS = 150 };

static const char *const MEANINGS[] = {
    "key a",
    "key a",
    "key a",
    "key b",
    "key b",
    "switch g",
    "switch h",
    "link l",
    "locked a spends 1",
    "locked a spends 2",
    "locked b needs 2",
    "locked b",
    "gate g",
    "gate h open",
};

static bool ignore_delta(void *context, MapDelta delta)
{
    (void)context, (void)delta;
    return true;
}

// Returns the change, which may have been refused as a third link.
static MapChange make_change(MapEditor *editor, const char *verb, int x, int y, const char *meaning)
{
    Buffer line = {0};
    buffer_printf(&line, "%s %d,%d %s", verb, x, y, meaning);
    MapChange change;
    Error error = {0};
    REQUIRE(change_line_parse(buffer_span(&line), (Place){0}, &change, &error), "%s", error.text);
    REQUIRE(map_editor_apply(editor, &change, &error) || change.kind.feature == LINK, "%s",
            error.text);
    buffer_free(&line);
    return change;
}

static void make_level(MapEditor *editor, uint64_t seed)
{
    ck_assert(map_init(editor->map, SIDE, SIDE + 2, &(Error){0}));
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t choice = random_below(&seed, 2 * LENGTH(MEANINGS));
        make_change(editor, "set", i % SIDE, i / SIDE, "floor");
        if (i > 0 && choice < LENGTH(MEANINGS))
            make_change(editor, "set", i % SIDE, i / SIDE, MEANINGS[choice]);
        if (random_below(&seed, 6) == 0)
            make_change(editor, "edge", i % SIDE, i / SIDE,
                        i % 2 ? "E locked a spends 1" : "N locked a spends 1");
    }
}

// Each of these lays the inventory out differently.
static MapChange change_far_away(MapEditor *editor, uint64_t *seed)
{
    static const char *const FAR[] = {
        "key a", "key c", "locked a spends 1", "locked b spends 1", "switch s", "key d", "wall"};
    int x = (int)random_below(seed, SIDE);
    return make_change(editor, "set", x, SIDE + 1, FAR[random_below(seed, LENGTH(FAR))]);
}

TEST(an_agent_keeps_its_keys_doors_and_switches_across_changes)
{
    int payments = 0;
    for (uint64_t number = 0; number < 300; number++) {
        Map maps[2] = {0};
        MapEditor editors[2] = {{&maps[0], ignore_delta}, {&maps[1], ignore_delta}};
        Mechanics mechanics[2];
        for (size_t i = 0; i < 2; i++) {
            make_level(&editors[i], number);
            ck_assert(mechanics_init(&mechanics[i], &maps[i], (Rules){0}, NULL));
        }
        Walker walker = {0};
        Agent agent = {0};
        ck_assert(walker_init(&walker, &mechanics[0], NULL));
        ck_assert(agent_init(&agent, &mechanics[1], &(Names){0}, (Point){0, 0}));
        walker_start(&walker, agent.walker.at);

        uint64_t seed = number;
        for (int step = 0; step < STEPS; step++) {
            Direction way = random_below(&seed, USE + 1);
            bool can = walker_can_step(&walker, way);
            REQUIRE(can == walker_can_step(&agent.walker, way), "level %d", (int)number);
            if (!can)
                continue;
            payments += walker_preview(&walker, walker.at, way) == DOORS_TAKE_KEYS;
            walker_step(&walker, way);
            REQUIRE(agent_step(&agent, way) && agent.walker.at == walker.at, "level %d",
                    (int)number);

            MapChange change = change_far_away(&editors[1], &seed);
            agent_see_change(&agent, &maps[1], &change);
            mechanics_free(&mechanics[1]);
            REQUIRE(mechanics_init(&mechanics[1], &maps[1], (Rules){0}, NULL) &&
                        agent_restore(&agent, &mechanics[1]),
                    "no memory");
        }
        walker_free(&walker);
        agent_free(&agent);
        for (size_t i = 0; i < 2; i++) {
            mechanics_free(&mechanics[i]);
            map_editor_free(&editors[i]);
            map_free(&maps[i]);
        }
    }
    ck_assert_int_gt(payments, 100);
}
