#include "setting.h"

#include "read/read.h"

#include <stdio.h>

void setting_read(Setting *setting, Span bytes, int cell)
{
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.keep_look = true;
    options.cell = cell;
    Notes notes = {0};
    Error error = {0};
    bool read = map_read(&setting->map, &setting->source, &(MapFile){bytes, "map"}, &options,
                         &notes, &error);
    ck_assert_msg(read, "%s", error.text);
    buffer_free(&notes);
}

void setting_read_sample(Setting *setting, const char *name, int cell)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/samples/%s", getenv("DOORPATH_SOURCE"), name);
    FILE *file = fopen(buffer_string(&path), "rb");
    ck_assert_ptr_nonnull(file);
    char bytes[1 << 14];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    ck_assert(feof(file) && fclose(file) == 0);
    setting_read(setting, (Span){bytes, size}, cell);
    buffer_free(&path);
}

void setting_solve(Setting *setting, PlanOptions options, const Point *via)
{
    const Map *map = &setting->map;
    RouteRequest request = {map->starts.items[0], map->goals.items, map->goals.count, via,
                            via != NULL};
    Planner planner = {0};
    Error error = {0};
    Workspace *workspace = workspace_new();
    ck_assert(workspace && planner_init(&planner, map, &options, &error));
    ck_assert(planner_route(&planner, workspace, &request, &setting->route, &error));
    planner_free(&planner);
    workspace_free(workspace);
}

void setting_solve_text(Setting *setting, const char *text)
{
    setting_read(setting, span_of(text), 1);
    setting_solve(setting, WHOLE_CHAIN, NULL);
}

void setting_audit(const Setting *setting, Audit *audit)
{
    const Map *map = &setting->map;
    AuditOptions options = {.starts = &map->starts, .goals = &map->goals, .wants_waves = true};
    ck_assert(audit_level(audit, map, &options, &(Error){0}));
}

void setting_chase(const Setting *setting, Chase *chase, bool flee)
{
    const Map *map = &setting->map;
    ChaseOptions options = {
        .fallback = {true, true}, .replan = 5, .stagger = true, .flee = flee, .keep_trails = true};
    ck_assert(chase_start(chase, map, &options, &map->starts, map->goals.items[0], &(Error){0}));
}

void setting_free(Setting *setting)
{
    map_free(&setting->map);
    map_source_free(&setting->source);
    route_free(&setting->route);
    buffer_free(&setting->out);
}
