#include "cli/batch/map_batch.h"

enum { MAPS_IN_A_BATCH = 32 };

typedef struct {
    Session *session;
    MapJob *chore;
    Assigner *assign;
    BatchRunner crew;
    size_t sources;
} Survey;

static void run_source(void *context, const void *item, const char *path, Worker *worker,
                       Report *report)
{
    const Survey *survey = context;
    MapInput source = *(const MapInput *)item;
    source.path = path;
    if (survey->session->options->out_dir && !source.failure) {
        buffer_text(&report->file, source_mirrored(&source));
        buffer_char(&report->file, '\0');
    }
    survey->chore(survey->session, &source, worker, report);
}

bool map_batch_queue(BatchRunner *crew, MapInput *source)
{
    return batch_add(crew, source, source->path);
}

static bool visit_source(void *context, MapInput *source)
{
    Survey *survey = context;
    Session *session = survey->session;
    source->follows = survey->sources++ > 0 && !session->options->out_dir;
    return folder_legends_find(&session->folder_legends, source->path, &source->legend) &&
           survey->assign(&survey->crew, source);
}

static bool refuse_emptiness(Session *session)
{
    Error error;
    error_set(&error, ERROR_USAGE, (Place){.file = session->options->operands.items[0]},
              "no maps are in this folder; their names must end in .txt, .map, .maze, .lay, .csv, "
              ".tsv or .png");
    return session_stop(session, &error);
}

bool map_batch_run(Session *session, MapJob *chore, Assigner *assign)
{
    const Options *options = session->options;
    Survey survey = {session, chore, assign};
    // A report goes to one file, so under --out-dir it holds one map.
    Job work = {.run = run_source,
                .context = &survey,
                .item_size = sizeof(MapInput),
                .largest_batch = options->out_dir ? 1 : MAPS_IN_A_BATCH,
                .jobs = session->one_map ? 1 : session->jobs};
    bool finished = batch_init(&survey.crew, session, work) &&
                    sources_visit(&options->operands, destination_skipped(&session->destination),
                                  visit_source, &survey);
    batch_free(&survey.crew);
    return finished && (survey.sources > 0 || refuse_emptiness(session));
}
