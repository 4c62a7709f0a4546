#include "cli/batch/query_runner.h"

#include "base/number.h"
#include "write/result.h"

enum { CHECKPOINT_GROWTH = 4, ROWS_IN_A_BATCH = 256, ROUTES_IN_A_BATCH = 64 };

// What one result is made from.
typedef struct {
    RouteQuery query;
    bool follows;
    bool repeats_error;
} QueryItem;

static void write_answer(const QueryRunner *runner, const QueryItem *item, Result result,
                         Buffer *out)
{
    Format format = runner->session->options->format;
    result.name = runner->loaded.name;
    result.listed = runner->list != NULL;
    result.follows = item->follows;
    if (item->query.has_expected && format == FORMAT_JSON)
        result.expected = &item->query.expected;
    if (format != FORMAT_PNG)
        write_result(out, format, &result, &runner->session->write);
}

static bool find_route(QueryRunner *runner, const RouteQuery *query, Worker *worker, Error *error)
{
    const LoadedMap *loaded = &runner->loaded;
    RouteRequest request = {.from = query->from,
                            .goals = runner->list ? &query->to : loaded->ends.goals.items,
                            .goal_count = runner->list ? 1 : loaded->ends.goals.count,
                            .vias = runner->vias.items,
                            .via_count = runner->vias.count,
                            .searched = runner->searched};
    if (runner->list && !(ends_check(&loaded->map, query->from, "start", error) &&
                          ends_check(&loaded->map, query->to, "goal", error)))
        return false;
    if (!worker->workspace)
        worker->workspace = workspace_new();
    return worker->workspace &&
           planner_route(&runner->planner, worker->workspace, &request, &worker->route, error);
}

// Not note_at(), since a list may need a note for every line and printf would slow it.
static void note_fallback(const QueryRunner *runner, size_t line, const Route *route, Notes *notes)
{
    buffer_text(notes, runner->list ? runner->list : runner->loaded.title);
    if (runner->list) {
        buffer_char(notes, ':');
        number_write_whole(notes, (long long)line);
    }
    buffer_text(notes, ": ");
    write_fallback_note(notes, &runner->loaded.map, route);
    buffer_char(notes, '\0');
}

static void answer(QueryRunner *runner, const QueryItem *item, Worker *worker, Report *report)
{
    const LoadedMap *loaded = &runner->loaded;
    Error error;
    error.code = ERROR_NONE; // zeroing all of it would show in the time of a quick query
    bool found = find_route(runner, &item->query, worker, &error);
    if (worker->workspace)
        report->tally.work += workspace_take_work(worker->workspace);
    if (!found) {
        if (runner->list && error.code)
            error_finish(&error, (Place){runner->list, item->query.line});
        const char *message = report_error(report, &error, loaded->title);
        write_answer(runner, item, (Result){.error = message}, &report->out);
        return;
    }

    const Route *route = &worker->route;
    report->tally.results[route->status]++;
    if (route->status != REACHED && !report->quiet)
        note_fallback(runner, item->query.line, route, &report->notes);
    if (runner->picture)
        picture_add_route(runner->picture, route);
    Result result = {.map = &loaded->map, .source = &loaded->source, .route = route};
    write_answer(runner, item, result, &report->out);
}

static void run_item(void *runner, const void *bytes, const char *error, Worker *worker,
                     Report *report)
{
    const QueryItem *item = bytes;
    if (!error[0]) {
        answer(runner, item, worker, report);
        return;
    }
    report->tally.results[FAILED]++;
    if (!item->repeats_error)
        report_say(report, error);
    write_answer(runner, item, (Result){.error = error}, &report->out);
}

Job query_runner_job(QueryRunner *runner)
{
    Format format = runner->session->options->format;
    return (Job){.run = run_item,
                 .context = runner,
                 .item_size = sizeof(QueryItem),
                 .largest_batch = format == FORMAT_TSV ? ROWS_IN_A_BATCH : ROUTES_IN_A_BATCH,
                 .jobs = format == FORMAT_PNG ? 1 : runner->session->jobs};
}

// Waits for the answers so far, and prints what the caller has reported since.
static bool catch_up(QueryRunner *runner)
{
    Pool *pool = runner->pool;
    return !pool || (pool_drain(pool) && session_emit(pool->session, runner->report));
}

static uint64_t work_so_far(const QueryRunner *runner)
{
    return runner->pool ? runner->session->tally.work : runner->report->tally.work;
}

static bool start_planner(QueryRunner *runner, Error *error)
{
    const Options *options = runner->session->options;
    const LoadedMap *loaded = &runner->loaded;
    EACH(const Point, typed, &options->vias) {
        Point via;
        if (!ends_place(&loaded->map, *typed, "via", &via, error) ||
            !array_push(&runner->vias, via))
            return false;
    }
    bool draws = options->format == FORMAT_PNG;
    if (draws && options->show_search && !(runner->searched = bits_new(loaded->map.size)))
        return false;
    Method tuned = runner->searched ? METHOD_TILES : METHOD_AUTO;
    PlanOptions plan = {.rules = options->rules,
                        .held = loaded->keys,
                        .method = options->plain_astar ? METHOD_ASTAR : tuned,
                        .fallback = options_fallback(options),
                        .clearance = options->clearance,
                        .smooth = options->smooth,
                        .costs_only = options->format == FORMAT_TSV};
    if (!planner_init(&runner->planner, ends_map(&loaded->ends, &loaded->map), &plan, error))
        return false;
    if (draws)
        runner->picture = picture_new(&loaded->map, &loaded->source, options->scale, error);
    return !draws || runner->picture;
}

bool query_runner_open(QueryRunner *runner, const MapInput *source, Error *error)
{
    const Session *session = runner->session;
    LoadedMap *loaded = &runner->loaded;
    runner->asked = runner->next_checkpoint = 0;
    runner->earlier_work = work_so_far(runner);

    Buffer own_bytes = {0};
    Buffer *bytes = runner->worker ? &runner->worker->bytes : &own_bytes;
    bool usable = loaded_map_load(loaded, session, source, bytes, runner->report, error);
    buffer_free(&own_bytes);
    if (usable && !runner->list)
        usable = loaded_map_require_ends(loaded, session->options, runner->report, error);
    runner->is_open = usable && start_planner(runner, error);
    return catch_up(runner) && runner->is_open;
}

bool query_runner_close(QueryRunner *runner)
{
    bool going = catch_up(runner);
    LoadedMap *loaded = &runner->loaded;
    if (runner->picture) {
        picture_add_ends(runner->picture, &loaded->ends.starts, &loaded->ends.goals);
        if (runner->searched)
            picture_add_search(runner->picture, runner->searched);
        if (!report_picture(runner->report, runner->picture))
            report_error(runner->report, &(Error){0}, loaded->title);
    }
    free(runner->searched);
    planner_free(&runner->planner);
    array_free(&runner->vias);
    loaded_map_free(loaded);
    *loaded = (LoadedMap){0};
    runner->picture = NULL;
    runner->searched = NULL;
    runner->is_open = false;
    return going && catch_up(runner);
}

static bool pass_checkpoint(QueryRunner *runner)
{
    Forecast forecast = runner->forecast;
    runner->forecast = (Forecast){0};
    // Should a file grow under us, its second query still meets a planner fit for sharing.
    runner->next_checkpoint = forecast.count == 1 ? 1 : MAX(runner->asked, 1) * CHECKPOINT_GROWTH;
    if (!catch_up(runner))
        return false;
    if (forecast.count == 1)
        return true;
    Workload workload = {work_so_far(runner) - runner->earlier_work, forecast.squared_spans};
    bool threaded = runner->pool && runner->pool->job.jobs > 1;
    return planner_prepare(&runner->planner, workload) &&
           (!threaded || planner_share(&runner->planner));
}

static bool add(QueryRunner *runner, QueryItem item, const char *error)
{
    item.follows = runner->follows;
    runner->follows = true;
    if (runner->pool)
        return pool_add(runner->pool, &item, error);
    run_item(runner, &item, error, runner->worker, runner->report);
    return true;
}

bool query_runner_ask(QueryRunner *runner, RouteQuery query)
{
    if (runner->asked == runner->next_checkpoint && !pass_checkpoint(runner))
        return false;
    runner->asked++;
    return add(runner, (QueryItem){query}, "");
}

bool query_runner_refuse(QueryRunner *runner, const char *error, bool repeated)
{
    return add(runner, (QueryItem){.repeats_error = repeated}, error);
}

bool query_runner_give_up(QueryRunner *runner, const MapInput *source, Error *error)
{
    if (!catch_up(runner))
        return false;
    report_bad_map(runner->report, runner->session, source, error);
    return catch_up(runner);
}
