#include "cli/batch/query_runner.h"

#include "base/number.h"
#include "cli/options/remedy.h"

enum { CHECKPOINT_GROWTH = 4, ROWS_IN_A_BATCH = 256, ROUTES_IN_A_BATCH = 64 };

// Making a planner fit for threads costs about as much as expanding one node in this many tiles.
enum { TILES_SHARED_FOR_A_NODE = 8 };

typedef enum { ITEM_ROUTE, ITEM_CHANGE, ITEM_ERROR, ITEM_REPEATED_ERROR } ItemType;

// What one result is made from. Its text is the keys or the error, a NUL, and the id; the query's
// own spans are gone by the time that it is answered, and tell only what there was.
typedef struct {
    ItemType type;
    RouteQuery query;
    size_t id_start;
    bool follows;
} QueryItem;

// A game may pass all that its player holds, so a name that the map lacks is no fault.
static bool find_keys(const Map *map, Span list, Names *keys)
{
    keys->count = 0;
    for (Span word; (word = span_next_word(&list, ",; ")).size > 0;) {
        Name name = map_find_name(map, word);
        if (name && !array_push(keys, name))
            return false;
    }
    return true;
}

static bool find_route(QueryRunner *runner, const RouteQuery *query, const char *keys,
                       Worker *worker, Error *error)
{
    PlannedMap *planned = &runner->planned;
    const LoadedMap *loaded = &planned->loaded;
    RouteRequest request = {.from = query->from,
                            .goals = runner->list ? &query->to : loaded->ends.goals.items,
                            .goal_count = runner->list ? 1 : loaded->ends.goals.count,
                            .goal_set = runner->list ? NULL : &planned->goals,
                            .vias = planned->vias.items,
                            .via_count = planned->vias.count,
                            .held = query->keys.data ? &worker->keys : NULL,
                            .searched = runner->searched};
    if (runner->list && !planned_map_check_ends(planned, query->from, query->to, error))
        return false;
    if (request.held && !find_keys(&loaded->map, span_of(keys), &worker->keys))
        return false;
    if (!worker->workspace)
        worker->workspace = workspace_new();
    return worker->workspace &&
           planner_route(&planned->planner, worker->workspace, &request, &worker->route, error) &&
           ends_check_route(&loaded->ends, query->from, &worker->route.path, error);
}

// Not note_at(), since a list may need a note for every line and printf would slow it.
static void note_route(const QueryRunner *runner, size_t line, const Route *route, Notes *notes)
{
    const LoadedMap *loaded = &runner->planned.loaded;
    if (route->status == REACHED && !route->approximate)
        return;
    buffer_text(notes, runner->list ? runner->list : loaded->title);
    if (runner->list) {
        buffer_char(notes, ':');
        number_write_whole(notes, (long long)line);
    }
    buffer_text(notes, ": ");
    write_fallback_note(notes, &loaded->map, route);
    buffer_char(notes, '\0');
}

// Sets the result's route, or else its error.
static void answer(QueryRunner *runner, const RouteQuery *query, const char *keys, Worker *worker,
                   Report *report, Result *result, Error *error)
{
    bool found = find_route(runner, query, keys, worker, error);
    if (worker->workspace)
        report->tally.work += workspace_take_work(worker->workspace);
    if (!found) {
        if (runner->list && error->code)
            error_finish(error, (Place){runner->list, query->line});
        result->error = report_error(report, error, runner->planned.loaded.title);
        return;
    }
    result->route = &worker->route;
    report->tally.results[result->route->status]++;
    if (!report->quiet)
        note_route(runner, query->line, result->route, &report->notes);
    if (runner->picture)
        picture_add_route(runner->picture, result->route);
}

static void run_item(void *context, const void *bytes, const char *text, Worker *worker,
                     Report *report)
{
    QueryRunner *runner = context;
    const QueryItem *item = bytes;
    const LoadedMap *loaded = &runner->planned.loaded;
    Format format = runner->session->options->format;
    Result result = {.name = loaded->name,
                     .map = &loaded->map,
                     .source = &loaded->source,
                     .notes = buffer_span(&loaded->notes),
                     .changed = runner->planned.editor.changed,
                     .expected = item->query.has_expected ? &item->query.expected : NULL,
                     .id = item->query.id.data ? text + item->id_start : NULL,
                     .listed = runner->list != NULL,
                     .follows = item->follows,
                     .done = item->type == ITEM_CHANGE};
    Error error;
    error.code = ERROR_NONE; // zeroing all of it would show in the time of a quick query
    if (item->type == ITEM_ROUTE) {
        answer(runner, &item->query, text, worker, report, &result, &error);
    } else if (item->type == ITEM_CHANGE) {
        report->tally.changes++;
    } else {
        result.error = text;
        report->tally.results[FAILED]++;
        if (item->type == ITEM_ERROR)
            report_say(report, text);
    }
    if (format != FORMAT_PNG)
        write_result(&report->out, format, &result,
                     runner->is_open ? &loaded->write : &runner->session->write);
}

Job query_runner_job(QueryRunner *runner)
{
    const Options *options = runner->session->options;
    return (Job){.run = run_item,
                 .context = runner,
                 .item_size = sizeof(QueryItem),
                 .largest_batch =
                     options->format == FORMAT_TSV ? ROWS_IN_A_BATCH : ROUTES_IN_A_BATCH,
                 .jobs = options->draws ? 1 : runner->session->jobs};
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

static bool start_picture(QueryRunner *runner, Error *error)
{
    const LoadedMap *loaded = &runner->planned.loaded;
    const Options *options = loaded->options;
    if (!options->draws)
        return true;
    if (options->show_search && !(runner->searched = bits_new(loaded->map.size)))
        return false;
    runner->picture =
        picture_create(&loaded->map, &loaded->source, loaded->title, &options->picture, error);
    return runner->picture != NULL;
}

bool query_runner_open(QueryRunner *runner, const MapInput *source, Error *error)
{
    LoadedMap *loaded = &runner->planned.loaded;
    runner->asked = runner->next_checkpoint = 0;
    runner->opening_work = work_so_far(runner);

    Buffer own_bytes = {0};
    Buffer *bytes = runner->worker ? &runner->worker->bytes : &own_bytes;
    bool usable = loaded_map_load(loaded, runner->session, source, bytes, runner->report, error);
    buffer_free(&own_bytes);
    if (usable)
        usable = planned_map_start(&runner->planned, runner->list != NULL, runner->report, error);
    runner->is_open = usable && start_picture(runner, error);
    return catch_up(runner) && runner->is_open;
}

bool query_runner_close(QueryRunner *runner)
{
    bool going = catch_up(runner);
    const LoadedMap *loaded = &runner->planned.loaded;
    if (runner->picture) {
        picture_add_ends(runner->picture, &loaded->ends.starts, &loaded->ends.goals);
        if (runner->searched)
            picture_add_search(runner->picture, runner->searched);
        if (!report_picture(runner->report, runner->picture))
            report_error(runner->report, &(Error){0}, loaded->title);
    }
    runner->report->tally.work += planner_take_shared_work(&runner->planned.planner);
    free(runner->searched);
    buffer_free(&runner->texts);
    planned_map_free(&runner->planned);
    runner->picture = NULL;
    runner->searched = NULL;
    runner->is_open = false;
    return going && catch_up(runner);
}

// While changes come fast, the calling thread answers alone.
static bool share_if_it_pays(QueryRunner *runner)
{
    Pool *pool = runner->pool;
    PlannedMap *planned = &runner->planned;
    if (!pool || pool->job.jobs == 1)
        return true;
    uint64_t quiet_work = work_so_far(runner) - runner->change_work + runner->asked;
    pool->serial =
        planned->editor.changed && quiet_work < planned->loaded.map.size / TILES_SHARED_FOR_A_NODE;
    return pool->serial || planner_share(&planned->planner);
}

static bool pass_checkpoint(QueryRunner *runner)
{
    PlannedMap *planned = &runner->planned;
    Forecast forecast = runner->forecast;
    runner->forecast = (Forecast){0};
    runner->next_checkpoint = MAX(runner->asked, 1) * CHECKPOINT_GROWTH;
    if (runner->pool && !pool_drain(runner->pool))
        return false;
    if (forecast.count == 1 && !planned->editor.changed) {
        // Should a file grow under us, its second query still meets a planner fit for sharing.
        runner->next_checkpoint = 1;
        return true;
    }
    Workload workload = {.work_done = work_so_far(runner) - runner->opening_work,
                         .squared_spans = forecast.squared_spans};
    return planned_map_prepare(planned, workload) && share_if_it_pays(runner);
}

static bool add(QueryRunner *runner, ItemType type, RouteQuery query, Span text)
{
    QueryItem item = {type, query, text.size + 1, runner->follows};
    runner->follows = true;
    if (runner->worker) {
        run_item(runner, &item, "", runner->worker, runner->report);
        return true;
    }
    if (query.id.data) {
        runner->texts.count = 0;
        buffer_add(&runner->texts, text.data, text.size);
        buffer_char(&runner->texts, '\0');
        buffer_add(&runner->texts, query.id.data, query.id.size);
        text = buffer_span(&runner->texts);
    }
    return !runner->texts.failed && pool_add_span(runner->pool, &item, text);
}

bool query_runner_ask(QueryRunner *runner, RouteQuery query)
{
    if (runner->asked == runner->next_checkpoint && !pass_checkpoint(runner))
        return false;
    runner->asked++;
    return add(runner, ITEM_ROUTE, query, query.keys.data ? query.keys : span_of(""));
}

bool query_runner_change(QueryRunner *runner, const MapChange *change, size_t line, Span id)
{
    // The answers to changes do not read the map, so a run of changes need not wait for them.
    if ((runner->asked > 0 || !runner->pool->serial) && !pool_drain(runner->pool))
        return false;
    runner->pool->serial = true;
    runner->asked = runner->next_checkpoint = 0;
    runner->change_work = work_so_far(runner);

    Place place = {runner->list, line};
    Error error;
    error.code = ERROR_NONE;
    if (!planned_map_change(&runner->planned, change, &error)) {
        if (!error.code)
            return false;
        error_finish(&error, place);
        return query_runner_refuse(runner, remedy_word_error(&error, runner->list), false, id);
    }
    map_change_note(&runner->planned.loaded.map, change, place, &runner->report->notes);
    if (runner->report->notes.count > 0 && !catch_up(runner))
        return false;
    return add(runner, ITEM_CHANGE, (RouteQuery){.id = id}, span_of(""));
}

bool query_runner_refuse(QueryRunner *runner, const char *error, bool repeated, Span id)
{
    return add(runner, repeated ? ITEM_REPEATED_ERROR : ITEM_ERROR, (RouteQuery){.id = id},
               span_of(error));
}

bool query_runner_give_up(QueryRunner *runner, const MapInput *source, Error *error)
{
    if (!catch_up(runner))
        return false;
    report_bad_map(runner->report, runner->session, source, error);
    return catch_up(runner);
}
