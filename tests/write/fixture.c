#include "fixture.h"

#include "read/read.h"

#include <stdio.h>

void fixture_read(Fixture *fixture, Span bytes, int cell)
{
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.keep_look = true;
    options.cell = cell;
    Notes notes = {0};
    Error error = {0};
    bool read = map_read(&fixture->map, &fixture->source, &(MapFile){bytes, "map"}, &options,
                         &notes, &error);
    ck_assert_msg(read, "%s", error.text);
    buffer_free(&notes);
}

void fixture_read_sample(Fixture *fixture, const char *name, int cell)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/samples/%s", getenv("DOORPATH_SOURCE"), name);
    FILE *file = fopen(buffer_string(&path), "rb");
    ck_assert_ptr_nonnull(file);
    char bytes[1 << 14];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    ck_assert(feof(file) && fclose(file) == 0);
    fixture_read(fixture, (Span){bytes, size}, cell);
    buffer_free(&path);
}

void fixture_solve(Fixture *fixture, PlanOptions options, const Point *via)
{
    const Map *map = &fixture->map;
    RouteRequest request = {map->starts.items[0], map->goals.items, map->goals.count, via,
                            via != NULL};
    Planner planner = {0};
    Error error = {0};
    Workspace *workspace = workspace_new();
    ck_assert(workspace && planner_init(&planner, map, &options));
    ck_assert(planner_route(&planner, workspace, &request, &fixture->route, &error));
    planner_free(&planner);
    workspace_free(workspace);
}

void fixture_solve_text(Fixture *fixture, const char *text)
{
    fixture_read(fixture, span_of(text), 1);
    fixture_solve(fixture, WHOLE_CHAIN, NULL);
}

void fixture_replay(Fixture *fixture, const char *text, const char *directions)
{
    fixture_read(fixture, span_of(text), 1);
    Route *route = &fixture->route;
    route_restart(route, fixture->map.starts.items[0]);
    route->to = fixture->map.goals.items[0];
    Span rest = span_of(directions);
    for (Span word; (word = span_next_word(&rest, " ")).size > 0;) {
        Direction step = NORTH;
        ck_assert(notation_parse(&(Notation){0}, word, &step));
        ck_assert(path_add(&route->path, step, 1));
    }
    Mechanics mechanics = {0};
    Walker walker = {0};
    ck_assert(mechanics_init(&mechanics, &fixture->map, (Rules){0}, NULL));
    ck_assert(walker_init(&walker, &mechanics, NULL));
    ck_assert(route_replay(route, &walker));
    ck_assert(route_mark_turns(route));
    route->status = route_barring_door(route) ? LOCKED : REACHED;
    walker_free(&walker);
    mechanics_free(&mechanics);
}

void fixture_audit(const Fixture *fixture, Audit *audit)
{
    const Map *map = &fixture->map;
    AuditOptions options = {.starts = &map->starts, .goals = &map->goals, .wants_waves = true};
    ck_assert(audit_level(audit, map, &options, &(Error){0}));
}

void fixture_chase(Fixture *fixture, Chase *chase)
{
    Map *map = &fixture->map;
    SolverOptions wanted = {{.fallback = {true, true}}, .starts = map->starts, .goals = map->goals};
    ChaseOptions options = {.replan = 5, .stagger = true, .keep_trails = true};
    fixture->solver = solver_open(map, &wanted, &(Error){0});
    ck_assert(fixture->solver && solver_chase(fixture->solver, &options, chase, &(Error){0}));
}

void fixture_free(Fixture *fixture)
{
    solver_close(fixture->solver);
    map_free(&fixture->map);
    map_source_free(&fixture->source);
    route_free(&fixture->route);
    buffer_free(&fixture->out);
}
