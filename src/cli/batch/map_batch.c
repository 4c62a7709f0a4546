#include "cli/batch/map_batch.h"

#include "cli/files/projects.h"

enum { MAPS_IN_A_BATCH = 32 };

typedef struct {
    Session *session;
    MapJob *job;
    MapDispatcher *assign;
    Pool runner;
    size_t count;
    ARRAY(Project *) projects; // that workers may still be reading
    FileSet games;             // the legends whose games have been dispatched
} MapBatch;

static void run_input(void *context, const void *item, const char *path, Worker *worker,
                      Report *report)
{
    const MapBatch *batch = context;
    MapInput input = *(const MapInput *)item;
    input.path = path;
    if (batch->session->options->out_dir && !input.failure)
        map_input_describe(&input, &report->file);
    batch->job(batch->session, &input, worker, report);
}

bool map_batch_queue(Pool *runner, MapInput *input)
{
    return pool_add(runner, input, input->path);
}

static bool dispatch(MapBatch *batch, MapInput *input)
{
    input->follows = batch->count++ > 0 && !options_split_results(batch->session->options);
    return batch->assign(&batch->runner, input);
}

static bool dispatch_parts(MapBatch *batch, MapInput input)
{
    Session *session = batch->session;
    if (session->one_map && !session_expect_many(session)) {
        Error error;
        error_set(&error, ERROR_USAGE, (Place){.file = input.path},
                  "this holds %zu maps, and a picture shows one; give --out-dir DIR, or pick one, "
                  "as with --level " SETTING_QUOTED("%s"),
                  project_map_count(input.project), project_map_name(input.project, 0));
        return session_stop(session, &error);
    }
    const char *file = input.path;
    input.is_operand = false;
    Buffer name = {0};
    bool going = true;
    for (; going && input.part < project_map_count(input.project); input.part++) {
        size_t maps = project_group_size(input.project, input.part);
        input.is_game = maps > 1;
        input.path = projects_name_part(&name, file, input.project, input.part);
        going = !name.failed && (maps == 0 || dispatch(batch, &input));
    }
    buffer_free(&name);
    return going;
}

static void close_projects(MapBatch *batch)
{
    EACH(Project *, project, &batch->projects)
        project_free(*project);
    batch->projects.count = 0;
}

static bool visit_project(MapBatch *batch, MapInput *input)
{
    Session *session = batch->session;
    if (batch->projects.count > session->jobs) {
        if (!pool_drain(&batch->runner))
            return false;
        close_projects(batch);
    }
    if (!array_reserve(&batch->projects, 1))
        return false;
    Project *project;
    Error error = {0};
    // A bad file is left for its command to report, so that the other maps go on.
    if (!projects_open_result(&project, input, session->options, &error) &&
        (!error.code || !path_is_regular(input->path))) {
        error_finish(&error, (Place){.file = input->path});
        return pool_drain(&batch->runner) && session_stop(session, &error);
    }
    batch->projects.items[batch->projects.count++] = project;
    bool has_many = project && project_map_count(project) > project_group_size(project, 0);
    if (has_many && session->options->queries)
        return dispatch(batch, input);
    input->project = project;
    input->is_game = project && project_group_size(project, 0) > 1;
    return has_many ? dispatch_parts(batch, *input) : dispatch(batch, input);
}

// The maps in a folder whose legend has --join are one game, which stands in the place of the
// first.
static bool visit_game(MapBatch *batch, MapInput input, const char *legend_path)
{
    uint32_t known = batch->games.count;
    uint32_t number = interner_add(&batch->games, input.legend->identity);
    if (number != known)
        return number != NOT_INTERNED;
    Span folder = path_folder(legend_path);
    folder.size -= folder.size > 1;
    char *path = span_copy(folder.size > 0 ? folder : span_of("."));
    if (!path)
        return false;
    input =
        (MapInput){path, (size_t)(path_base(path) - path), .is_game = true, .legend = input.legend};
    bool going = dispatch(batch, &input);
    free(path);
    return going;
}

static bool visit_input(void *context, MapInput *input)
{
    MapBatch *batch = context;
    Session *session = batch->session;
    if (!folder_legends_find(&session->folder_legends, input->path, &input->legend))
        return false;
    const OptionLine *join = input->legend ? legend_find_join(&input->legend->legend) : NULL;
    if (join && !input->is_operand && !input->failure)
        return visit_game(batch, *input, join->place.file);
    return projects_may_hold_many(input, session->options) ? visit_project(batch, input)
                                                           : dispatch(batch, input);
}

bool map_batch_run(Session *session, MapJob *job, MapDispatcher *assign)
{
    const Options *options = session->options;
    MapBatch batch = {session, job, assign};
    // A report goes to one file, so under --out-dir it holds one map.
    Job work = {.run = run_input,
                .context = &batch,
                .item_size = sizeof(MapInput),
                .largest_batch = options->out_dir ? 1 : MAPS_IN_A_BATCH,
                .jobs = session->one_map ? 1 : session->jobs};
    MapListing listing = {options, session->destination.outputs, visit_input, &batch,
                          &session->closing_notes};
    MapInput game = session_only_input(session);
    bool finished = pool_init(&batch.runner, session, work) &&
                    (game.is_game ? dispatch(&batch, &game) : map_inputs_visit(&listing));
    pool_free(&batch.runner);
    close_projects(&batch);
    array_free(&batch.projects);
    interner_free(&batch.games);
    if (!finished || batch.count > 0)
        return finished;
    Error error;
    (void)map_inputs_fail_without_maps(options, &error);
    return session_stop(session, &error);
}
