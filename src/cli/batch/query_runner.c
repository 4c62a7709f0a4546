#include "cli/batch/query_runner.h"

#include "base/number.h"
#include "cli/options/remedy.h"

enum { ROWS_IN_A_BATCH = 256, ROUTES_IN_A_BATCH = 64 };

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

static bool find_range(const LoadedMap *loaded, const RouteQuery *query, const Names *held,
                       Worker *worker, Error *error)
{
    if (loaded->options->format != FORMAT_JSON)
        return fail(error, ERROR_USAGE, "a range is answered only in JSON; add -f json");
    FieldQuestion question = {true, query->range, &query->from, held};
    const FieldSearch *field = solver_field(loaded->solver, worker->workspace, &question, error);
    return field && field_list(field, &worker->range);
}

static bool find_answer(QueryRunner *runner, const RouteQuery *query, const char *keys,
                        Worker *worker, Error *error)
{
    const LoadedMap *loaded = &runner->loaded;
    const Names *held = query->keys.data ? &worker->keys : NULL;
    if (!worker->workspace)
        worker->workspace = workspace_new();
    if (!worker->workspace || (held && !find_keys(&loaded->map, span_of(keys), &worker->keys)))
        return false;
    if (query->is_range)
        return find_range(loaded, query, held, worker, error);
    RouteQuestion question = {query->from, runner->list ? &query->to : NULL, held,
                              runner->searched};
    return solver_route(loaded->solver, worker->workspace, &question, &worker->route, error) &&
           ends_check_route(&loaded->ends, &worker->route, error);
}

// Not note_at(), since a list may need a note for every line and printf would slow it.
static void note_route(const QueryRunner *runner, size_t line, const Route *route, Notes *notes)
{
    const LoadedMap *loaded = &runner->loaded;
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

// Sets the result's route or range, or else its error.
static void answer(QueryRunner *runner, const RouteQuery *query, const char *keys, Worker *worker,
                   Report *report, Result *result, Error *error)
{
    if (!find_answer(runner, query, keys, worker, error)) {
        if (runner->list && error->code)
            error_finish(error, (Place){runner->list, query->line});
        result->error = report_error(report, error, runner->loaded.title);
        return;
    }
    if (query->is_range) {
        result->done = true;
        result->range = &worker->range;
        report->tally.changes++;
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
    const LoadedMap *loaded = &runner->loaded;
    Format format = runner->session->options->format;
    Result result = {.name = loaded->name,
                     .map = &loaded->map,
                     .source = &loaded->source,
                     .notes = buffer_span(&loaded->notes),
                     .changed = runner->is_open ? solver_changed_tiles(loaded->solver) : NULL,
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

static bool start_picture(QueryRunner *runner, Error *error)
{
    const LoadedMap *loaded = &runner->loaded;
    const Options *options = loaded->options;
    if (!options->draws)
        return true;
    if (options->show_search && !(runner->searched = bits_new(loaded->map.size)))
        return false;
    runner->picture = loaded_map_picture(loaded, &loaded->source, error);
    return runner->picture != NULL;
}

bool query_runner_open(QueryRunner *runner, const MapInput *source, Error *error)
{
    LoadedMap *loaded = &runner->loaded;
    Buffer own_bytes = {0};
    Buffer *bytes = runner->worker ? &runner->worker->bytes : &own_bytes;
    bool usable = loaded_map_load(loaded, runner->session, source, bytes, runner->report, error);
    buffer_free(&own_bytes);
    usable = usable &&
             (runner->list ? loaded_map_name_held_keys(loaded, error)
                           : loaded_map_find_ends(loaded, ENDS_REQUIRED, runner->report, error));
    runner->is_open =
        usable && loaded_map_open_solver(loaded, error) && start_picture(runner, error);
    return catch_up(runner) && runner->is_open;
}

bool query_runner_close(QueryRunner *runner)
{
    bool going = catch_up(runner);
    const LoadedMap *loaded = &runner->loaded;
    if (runner->picture) {
        picture_add_ends(runner->picture, &loaded->ends.starts, &loaded->ends.goals);
        if (runner->searched)
            picture_add_search(runner->picture, runner->searched);
        Error error = {0};
        if (!report_picture(runner->report, loaded, runner->picture, &error))
            report_error(runner->report, &error, loaded->title);
    }
    if (loaded->solver)
        runner->report->tally.work += solver_work(loaded->solver);
    free(runner->searched);
    buffer_free(&runner->texts);
    loaded_map_free(&runner->loaded);
    runner->loaded = (LoadedMap){0};
    runner->picture = NULL;
    runner->searched = NULL;
    runner->is_open = false;
    return going && catch_up(runner);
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

static bool refuse_line(QueryRunner *runner, Error *error, size_t line, Span id)
{
    error_finish(error, (Place){runner->list, line});
    return query_runner_refuse(runner, remedy_word_error(error, runner->list), false, id);
}

bool query_runner_ask(QueryRunner *runner, RouteQuery query)
{
    Solver *solver = runner->loaded.solver;
    Pool *pool = runner->pool;
    bool pauses = solver_needs_pause(solver);
    if (pauses && pool && !pool_drain(pool))
        return false;
    if (pauses && runner->list) {
        solver_expect(solver, runner->forecast);
        runner->forecast = (Forecast){0};
    }
    Error error;
    error.code = ERROR_NONE;
    if (!solver_admit(solver, &error))
        return error.code && refuse_line(runner, &error, query.line, query.id);
    if (pauses && pool)
        pool->serial = !solver_takes_threads(solver);
    runner->has_asked = true;
    return add(runner, ITEM_ROUTE, query, query.keys.data ? query.keys : span_of(""));
}

bool query_runner_change(QueryRunner *runner, const MapChange *change, size_t line, Span id)
{
    // The answers to changes do not read the map, so a run of changes need not wait for them.
    if ((runner->has_asked || !runner->pool->serial) && !pool_drain(runner->pool))
        return false;
    runner->pool->serial = true;
    runner->has_asked = false;

    Place place = {runner->list, line};
    Error error;
    error.code = ERROR_NONE;
    if (!solver_change(runner->loaded.solver, change, &error))
        return error.code && refuse_line(runner, &error, line, id);
    map_change_note(&runner->loaded.map, change, place, &runner->report->notes);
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
