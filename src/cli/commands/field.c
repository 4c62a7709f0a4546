// doorpath field: the cost from every tile to the goal, or outward from the starts.
#include "write/text/field.h"
#include "cli/batch/pool.h"
#include "cli/commands/loaded_map.h"
#include "write/text/json.h"

// The text is larger than the field, so it is printed in parts of about this many tiles.
enum { TILES_IN_A_PART = 1 << 15 };

typedef struct {
    Session *session;
    const LoadedMap *loaded;
    const FieldSearch *search;
} FieldRun;

static bool draw(const FieldRun *run, const Field *field, Error *error)
{
    const LoadedMap *loaded = run->loaded;
    Picture *picture = loaded_map_picture(loaded, &loaded->source, error);
    if (!picture)
        return false;
    picture_add_field(picture, field);
    if (!field->is_outward)
        picture_add_ends(picture, NULL, &loaded->ends.goals);
    return report_picture(&run->session->report, loaded, picture, error);
}

static bool show_on_map(const FieldRun *run, Error *error)
{
    const LoadedMap *loaded = run->loaded;
    bool is_text = run->session->options->format == FORMAT_ASCII;
    Field field;
    bool ok = field_read(run->search, is_text, &field);
    if (ok && is_text)
        write_field_ascii(&run->session->report.out, &loaded->map, &loaded->source, &field,
                          &loaded->write);
    ok = ok && (is_text || draw(run, &field, error));
    field_free(&field);
    return ok;
}

static void print_band(void *context, const void *item, const char *text, Worker *worker,
                       Report *report)
{
    (void)text;
    const FieldRun *run = context;
    const Map *map = &run->loaded->map;
    int band = *(const int *)item;
    size_t width = (size_t)map->width;
    size_t rows = (size_t)MIN(FIELD_BAND_ROWS, map->height - band * FIELD_BAND_ROWS);
    worker->bytes.count = 0;
    if (!array_reserve(&worker->bytes, rows * width * sizeof(double))) {
        report->out.failed = true;
        return;
    }
    double *costs = (void *)worker->bytes.items;
    field_read_band(run->search, band, costs, width);
    for (size_t y = 0; y < rows; y++)
        write_field_csv_line(&report->out, costs + y * width, width);
}

// Filling in the blocks and printing them is most of the work, and threads share it.
static bool print_csv(FieldRun *run)
{
    Session *session = run->session;
    const Map *map = &run->loaded->map;
    bool is_small = (size_t)map->width * (size_t)map->height <= TILES_IN_A_PART;
    Job job = {.run = print_band,
               .context = run,
               .item_size = sizeof(int),
               .largest_batch = 1 + TILES_IN_A_PART / FIELD_BAND_ROWS / (size_t)map->width,
               .jobs = is_small ? 1 : session->jobs};
    if (!session_emit(session, &session->report))
        return false;
    Pool pool;
    bool ok = pool_init(&pool, session, job);
    for (int band = 0; ok && band * FIELD_BAND_ROWS < map->height; band++)
        ok = pool_add(&pool, &band, "");
    ok = ok && pool_drain(&pool);
    pool_free(&pool);
    return ok;
}

static bool print_json(const FieldRun *run)
{
    const LoadedMap *loaded = run->loaded;
    Report *report = &run->session->report;
    FieldTiles tiles = {0};
    bool ok = field_list(run->search, &tiles);
    buffer_char(&report->out, '{');
    json_text(&report->out, "map", loaded->name);
    json_count(&report->out, "width", (uint64_t)loaded->map.width);
    json_count(&report->out, "height", (uint64_t)loaded->map.height);
    json_open(&report->out, "tiles", '[');
    for (size_t first = 0; ok && first < tiles.count; first += TILES_IN_A_PART) {
        ok = first == 0 || session_emit(run->session, report);
        json_field_tiles(&report->out, &loaded->map, &tiles, first,
                         MIN(first + TILES_IN_A_PART, tiles.count));
    }
    buffer_char(&report->out, ']');
    json_notes(&report->out, buffer_span(&loaded->notes));
    buffer_text(&report->out, "}\n");
    array_free(&tiles);
    return ok;
}

static bool show(FieldRun *run, Error *error)
{
    Format format = run->session->options->format;
    return format == FORMAT_CSV    ? print_csv(run)
           : format == FORMAT_JSON ? print_json(run)
                                   : show_on_map(run, error);
}

// Only the command line chooses the way: a legend's `from` just says where the start is.
static bool make_question(const Options *typed, const LoadedMap *loaded, FieldQuestion *question,
                          Error *error)
{
    double range = loaded->options->range;
    bool is_outward = typed->from.count > 0 || (range < INFINITY && typed->to.count == 0);
    *question = (FieldQuestion){is_outward, range};
    if (is_outward && (typed->to.count > 0 || typed->within > 0))
        return fail(error, ERROR_USAGE,
                    "%s is about goals, and this field is outward from starts; leave it out, or %s",
                    typed->to.count > 0 ? "--to" : "--within",
                    typed->from.count > 0 ? "leave out --from" : "give --to X,Y");
    return (is_outward ? loaded->ends.starts : loaded->ends.goals).count > 0 ||
           fail(error, ERROR_USAGE, "%s",
                is_outward ? "the map has no start; mark one with S, or give --from X,Y"
                           : "the map has no goal; mark one with G, or give --to X,Y");
}

static bool field_of_map(Session *session, LoadedMap *loaded, Error *error)
{
    FieldQuestion question;
    if (!loaded_map_find_ends(loaded, ENDS_GIVEN, &session->report, error) ||
        !make_question(session->options, loaded, &question, error) ||
        !loaded_map_open_solver(loaded, error) || !loaded_map_check_margin(loaded, error))
        return false;
    Workspace *workspace = workspace_new();
    FieldRun run = {session, loaded,
                    workspace ? solver_field(loaded->solver, workspace, &question, error) : NULL};
    bool shown = run.search && show(&run, error);
    session->report.tally.results[REACHED] += shown;
    workspace_free(workspace);
    return shown;
}

bool command_field(Session *session)
{
    return loaded_map_run_single(session, field_of_map);
}
