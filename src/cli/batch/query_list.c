#include "cli/batch/query_list.h"

#include "cli/options/remedy.h"
#include "read/change_line.h"
#include "read/queries.h"
#include "read/stream/lines.h"

enum { LOOK_AHEAD = 4096, MOST_TITLE_BYTES = 1 << 14 };

typedef struct {
    QueryRunner *runner;
    const MapInput *source;
    int descriptor; // -1 if the source has its bytes
    bool names_maps;
    Buffer titles; // the errors, each with a NUL, of lines that are titles if a header follows

    Buffer map_name; // as the scenario last gave it
    Buffer map_path;
    Error map_error; // why that map cannot be used
    bool map_error_said;
} QueryList;

static void start_reading(const QueryList *list, LineReader *lines)
{
    if (list->descriptor < 0)
        lines_from_memory(lines, list->source->bytes, list->runner->list);
    else
        lines_from_descriptor(lines, list->descriptor, list->runner->list);
}

static bool changes_only_doors(Span line)
{
    MapChange change;
    Error error = {0};
    return change_line_parse(line, (Place){0}, &change, &error) && is_door(&change.kind);
}

// Stops where a scenario turns to another map, or a change may undo an index. Faults are left for
// the real reading to report.
static bool read_forecast(const QueryList *list, Forecast *forecast)
{
    LineReader lines;
    start_reading(list, &lines);
    QueryParser parser = {0};
    Buffer map_name = {0};
    Error error = {0};
    LineStatus status = LINE_READ;
    while (forecast->count < LOOK_AHEAD && status != LINE_END && status != LINE_FAILED) {
        Span line;
        ListedQuery query;
        status = lines_next(&lines, &line, &error);
        QueryStatus kind = status == LINE_READ
                               ? query_parse(&parser, line, lines.place, &query, &error)
                               : QUERY_BAD;
        if (kind == QUERY_CHANGE && !changes_only_doors(query.change))
            break;
        if (kind != QUERY_READ)
            continue;
        if (forecast->count == 0)
            buffer_add(&map_name, query.map_name.data, query.map_name.size);
        if (list->names_maps && !span_equals(buffer_span(&map_name), query.map_name))
            break;
        forecast->count++;
        double dx = (double)query.from.x - query.to.x;
        double dy = (double)query.from.y - query.to.y;
        forecast->squared_spans += dx * dx + dy * dy;
    }
    bool starved = map_name.failed || lines.raw.failed || lines.text.failed ||
                   (status == LINE_FAILED && !error.code);
    buffer_free(&map_name);
    lines_free(&lines);
    return !starved;
}

// Only what can be read twice is looked at ahead.
static bool look_ahead(const QueryList *list)
{
    Forecast *forecast = &list->runner->forecast;
    if (list->descriptor < 0)
        return read_forecast(list, forecast);
    int64_t start = system_tell(list->descriptor);
    return start < 0 || (read_forecast(list, forecast) && system_seek(list->descriptor, start));
}

// At the path that the scenario names, from its own folder; else beside it; else from here.
static bool find_map(QueryList *list)
{
    const char *name = list->map_name.items;
    Span folder = path_folder(list->source->path);
    const struct {
        size_t folder_size;
        const char *rest;
    } places[] = {{path_is_absolute(name) ? 0 : folder.size, name},
                  {folder.size, path_base(name)},
                  {0, name}};
    for (size_t i = 0; i < LENGTH(places); i++) {
        list->map_path.count = 0;
        buffer_add(&list->map_path, folder.data, places[i].folder_size);
        buffer_text(&list->map_path, places[i].rest);
        if (path_is_regular(buffer_string(&list->map_path)))
            return true;
    }
    return false;
}

static bool open_named_map(QueryList *list, Place place)
{
    QueryRunner *runner = list->runner;
    Session *session = runner->pool->session;
    runner->loaded.name = list->source->path;
    if (!find_map(list)) {
        error_set(&list->map_error, ERROR_INPUT, place,
                  "the map %s is not there, nor beside the scenario; put it beside it, or run "
                  "doorpath MAP --queries SCENARIO",
                  list->map_name.items);
        return !list->map_path.failed;
    }
    MapInput map = {.path = list->map_path.items};
    list->map_error = (Error){0};
    if (!folder_legends_find(&session->folder_legends, map.path, &map.legend) ||
        !destination_protect(&session->destination, &map))
        return false;
    if (!query_runner_open(runner, &map, &list->map_error)) {
        remedy_word_error(&list->map_error, map.path);
        session->tally.out_of_memory |= list->map_error.code == ERROR_MEMORY;
    }
    return true;
}

static bool turn_to_map(QueryList *list, Span name, Place place)
{
    QueryRunner *runner = list->runner;
    if (span_equals(buffer_span(&list->map_name), name))
        return true;
    if (runner->picture) {
        Error error;
        error_set(&error, ERROR_USAGE, place,
                  "a picture holds one map, and here comes another; split the list");
        return session_stop(runner->pool->session, &error);
    }
    if (list->map_name.count > 0)
        runner->forecast = (Forecast){0};
    list->map_error_said = false;
    list->map_name.count = 0;
    buffer_add(&list->map_name, name.data, name.size);
    buffer_string(&list->map_name);
    if (list->map_name.failed || !query_runner_close(runner))
        return false;
    return open_named_map(list, place);
}

static bool refuse(const QueryList *list, Error *error, Span id)
{
    QueryRunner *runner = list->runner;
    return query_runner_refuse(runner, remedy_word_error(error, runner->list), false, id);
}

static bool ask_query(QueryList *list, const ListedQuery *query, Place place)
{
    QueryRunner *runner = list->runner;
    if (list->names_maps && !turn_to_map(list, query->map_name, place))
        return false;
    if (!runner->is_open) {
        bool repeated = list->map_error_said;
        list->map_error_said = true;
        return query_runner_refuse(runner, list->map_error.text, repeated, query->id);
    }

    const LoadedMap *loaded = &runner->loaded;
    bool in_scenario = query->map_name.size > 0;
    if (in_scenario &&
        !point_equals(query->map_size, (Point){loaded->map.width, loaded->map.height})) {
        Error error;
        error_set(&error, ERROR_INPUT, place,
                  "this line is for a map of %d by %d, but %s is %d by %d; use the scenario's own "
                  "map",
                  query->map_size.x, query->map_size.y, loaded->title, loaded->map.width,
                  loaded->map.height);
        return query_runner_refuse(runner, error.text, false, query->id);
    }
    RouteQuery route = {{0},         {0},       place.line,      query->expected, in_scenario,
                        query->keys, query->id, query->is_range, query->range};
    Error error;
    error.code = ERROR_NONE;
    if (loaded_map_locate(loaded, (Location){query->from_map, query->from}, "start", &route.from,
                          &error) &&
        loaded_map_locate(loaded, (Location){query->to_map, query->to}, "goal", &route.to, &error))
        return query_runner_ask(runner, route);
    (void)error_finish(&error, place);
    return refuse(list, &error, query->id);
}

static bool make_change(const QueryList *list, const ListedQuery *query, Place place, Error *error)
{
    MapChange change;
    if (!list->runner->is_open)
        error_set(error, ERROR_INPUT, place,
                  "no map is open to change; put a query about it first");
    else if (change_line_parse(query->change, place, &change, error) &&
             loaded_map_locate_change(&list->runner->loaded, &change, place, error))
        return query_runner_change(list->runner, &change, place.line, query->id);
    return refuse(list, error, query->id);
}

// No header came, so the lines that might have been titles were bad queries.
static bool refuse_titles(QueryList *list)
{
    Buffer *titles = &list->titles;
    bool going = !titles->failed;
    for (size_t at = 0; going && at < titles->count; at += strlen(titles->items + at) + 1)
        going = query_runner_refuse(list->runner, titles->items + at, false, (Span){0});
    titles->count = 0;
    return going;
}

static bool take_line(QueryList *list, QueryParser *parser, Span line, Place place, Error *error)
{
    ListedQuery query;
    const Frame *frame = &list->runner->loaded.source.frame;
    parser->frame = list->runner->is_open && frame->tile > 0 ? frame : NULL;
    QueryStatus status = query_parse(parser, line, place, &query, error);
    if (parser->has_header || parser->scenario)
        list->titles.count = 0;
    if (status == QUERY_SKIPPED)
        return true;
    if (status == QUERY_TITLE && list->titles.count < MOST_TITLE_BYTES) {
        const char *message = remedy_word_error(error, list->runner->list);
        buffer_add(&list->titles, message, strlen(message) + 1);
        return true;
    }
    parser->past_titles = true;
    if (!refuse_titles(list))
        return false;
    if (status == QUERY_READ)
        return ask_query(list, &query, place);
    return status == QUERY_CHANGE ? make_change(list, &query, place, error)
                                  : refuse(list, error, query.id);
}

static bool ask_lines(QueryList *list, LineReader *lines)
{
    QueryParser parser = {0};
    Error error;
    for (bool going = true; going;) {
        if (!lines_ready(lines))
            pool_flush(list->runner->pool);
        Span line;
        error.code = ERROR_NONE;
        LineStatus status = lines_next(lines, &line, &error);
        if (status == LINE_READ) {
            going = take_line(list, &parser, line, lines->place, &error);
            continue;
        }
        if (!refuse_titles(list))
            return false;
        if (status != LINE_TOO_LONG)
            return status == LINE_END || query_runner_give_up(list->runner, list->source, &error);
        going = refuse(list, &error, (Span){0});
    }
    return false;
}

static bool ask_list(QueryRunner *runner, const MapInput *source, bool names_maps)
{
    QueryList list = {runner, source, -1, names_maps};
    Error error = {0};
    if (!source->bytes.data && !input_open(source->path, &list.descriptor, &error))
        return session_stop(runner->pool->session, &error);
    runner->pool->session->counts_results = true;

    LineReader lines;
    start_reading(&list, &lines);
    bool finished = look_ahead(&list) && ask_lines(&list, &lines);
    finished &= query_runner_close(runner);
    lines_free(&lines);
    buffer_free(&list.titles);
    buffer_free(&list.map_name);
    buffer_free(&list.map_path);
    if (list.descriptor >= 0)
        input_close(list.descriptor);
    return finished;
}

bool query_list_run(QueryRunner *runner, const MapInput *map)
{
    MapInput list = {.path = runner->session->options->queries};
    Error error = {0};
    runner->list = input_title(list.path);
    return query_runner_open(runner, map, &error) ? ask_list(runner, &list, false)
                                                  : query_runner_give_up(runner, map, &error);
}

bool query_list_run_scenario(QueryRunner *runner, const MapInput *scenario)
{
    const Options *options = runner->session->options;
    if (options->queries || options->from.count + options->to.count > 0) {
        Error error = {0};
        error_set(&error, ERROR_USAGE, (Place){0},
                  "a scenario gives its own ends; leave out --from, --to and --queries");
        return query_runner_give_up(runner, scenario, &error);
    }
    runner->loaded.name = scenario->path;
    runner->list = input_title(scenario->path);
    return ask_list(runner, scenario, true);
}
