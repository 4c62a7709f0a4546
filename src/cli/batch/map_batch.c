#include "cli/batch/map_batch.h"

enum { MAPS_IN_A_BATCH = 32 };

typedef struct {
    Session *session;
    MapJob *job;
    MapDispatcher *assign;
    Pool runner;
    size_t count;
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

static bool visit_input(void *context, MapInput *input)
{
    MapBatch *batch = context;
    Session *session = batch->session;
    input->follows = batch->count++ > 0 && !options_split_results(session->options);
    return folder_legends_find(&session->folder_legends, input->path, &input->legend) &&
           batch->assign(&batch->runner, input);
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
    bool finished = pool_init(&batch.runner, session, work) && map_inputs_visit(&listing);
    pool_free(&batch.runner);
    if (!finished || batch.count > 0)
        return finished;
    Error error;
    error_set(&error, ERROR_INPUT, (Place){.file = options->operands.items[0]},
              options->include.count + options->exclude.count > 0
                  ? "no maps in this folder match; check --include and --exclude"
                  : "no maps are in this folder; their names must end in .txt, .map, .maze, .lay, "
                    ".csv, .tsv, .png, .tmx, .tmj or .ldtk, or match --include GLOB");
    return session_stop(session, &error);
}
