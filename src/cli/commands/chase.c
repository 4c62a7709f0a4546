// doorpath chase: pursuers after a moving target, tick by tick.
#include "write/text/chase.h"
#include "cli/commands/loaded_map.h"
#include "cli/io/animation.h"
#include "cli/io/moves.h"

#include <unistd.h>

typedef struct {
    Session *session;
    const MapSource *source;
    Chase chase;
    MoveReader *moves; // NULL if the target has no script
    bool animated;
} ChaseRun;

static bool show_tick(ChaseRun *run)
{
    Session *session = run->session;
    Format format = session->options->format;
    Buffer *out = &session->report.out;
    if (format == FORMAT_PNG)
        return true;
    write_chase_tick(out, format, &run->chase, run->source, &session->write);
    if (!run->animated)
        return session_emit(session, &session->report);
    Span frame = buffer_span(out);
    out->count = 0;
    return !out->failed && animation_show(session, frame);
}

static bool play_tick(ChaseRun *run, Error *error)
{
    Chase *chase = &run->chase;
    if (!run->moves || !chase_wants_move(chase))
        return chase_tick(chase, NULL, error);

    Notation before = run->moves->notation;
    Point stood = chase->target.at;
    Direction step;
    MoveStatus status = moves_next(run->moves, &step, error);
    if (status == MOVE_FAILED || !chase_tick(chase, status == MOVE_STEP ? &step : NULL, error))
        return false;
    // A move that the rules refused turns nobody.
    if (point_equals(chase->target.at, stood))
        run->moves->notation = before;
    return true;
}

static bool play_ticks(ChaseRun *run, Error *error)
{
    Session *session = run->session;
    bool going = (!run->animated || animation_begin(session)) && show_tick(run);
    while (going && !run->chase.caught && run->chase.tick < session->options->ticks)
        going = play_tick(run, error) && show_tick(run);
    if (run->animated)
        animation_end(session);
    return going;
}

static bool show_outcome(ChaseRun *run, const LoadedMap *loaded, Error *error)
{
    Session *session = run->session;
    Report *report = &session->report;
    const Chase *chase = &run->chase;
    Format format = session->options->format;
    if (format == FORMAT_PNG) {
        Picture *picture =
            picture_new(&loaded->map, &loaded->source, session->options->scale, error);
        if (!picture)
            return false;
        picture_add_chase(picture, chase);
        return report_picture(report, picture);
    }
    // The last frame went with the alternate screen.
    if (run->animated)
        write_chase_tick(&report->out, format, chase, run->source, &session->write);
    write_chase_outcome(&report->out, format, chase);
    return true;
}

static void count_outcome(const Chase *chase, const Options *options, Report *report)
{
    report->tally.results[chase->caught ? REACHED : NO_ROUTE]++;
    report->tally.work += chase->work;
    if (!options->stats)
        return;
    Buffer line = {0};
    buffer_printf(&line, "%ld ticks, %llu plans, %llu overlaps; %llu nodes in the worst tick",
                  chase->tick, (unsigned long long)chase->plans,
                  (unsigned long long)chase->overlaps, (unsigned long long)chase->worst_tick_work);
    report_say(report, buffer_string(&line));
    report->messages.failed |= line.failed;
    buffer_free(&line);
}

static bool play_chase(Session *session, const LoadedMap *loaded, MoveReader *moves, Error *error)
{
    const Options *options = session->options;
    const Destination *destination = &session->destination;
    ChaseOptions rules = {.rules = options->rules,
                          .held = loaded->keys,
                          .method = options->plain_astar ? METHOD_ASTAR : METHOD_AUTO,
                          .fallback = options_fallback(options),
                          .replan = options->replan,
                          .stagger = !options->no_stagger,
                          .no_overlap = options->no_overlap,
                          .flee = options->flee,
                          .keep_trails = options->format == FORMAT_PNG};
    ChaseRun run = {session, &loaded->source, .moves = moves,
                    .animated = options->format == FORMAT_ASCII && destination->is_terminal &&
                                destination->output.descriptor == STDOUT_FILENO};
    const Ends *ends = &loaded->ends;
    if (!session_emit(session, &session->report))
        return false;
    bool played = chase_start(&run.chase, ends_map(ends, &loaded->map), &rules, &ends->starts,
                              ends->goals.items[0], error);
    if (played)
        played = play_ticks(&run, error) && show_outcome(&run, loaded, error);
    if (played)
        count_outcome(&run.chase, options, &session->report);
    chase_free(&run.chase);
    return played;
}

static bool chase_on_map(Session *session, LoadedMap *loaded, Error *error)
{
    const Options *options = session->options;
    if (!loaded_map_require_ends(loaded, options, &session->report, error))
        return false;
    if (loaded->ends.goals.count > 1)
        return fail(error, ERROR_USAGE,
                    "a chase has one target, but here are %zu goals; pick one with --to %d,%d",
                    loaded->ends.goals.count, loaded->ends.goals.items[0].x,
                    loaded->ends.goals.items[0].y);
    if (!options->target_moves)
        return play_chase(session, loaded, NULL, error);

    MoveReader moves;
    if (!moves_open(&moves, session, options->target_moves, error))
        return false;
    moves.may_wait = true;
    bool played = play_chase(session, loaded, &moves, error);
    moves_close(&moves);
    return played;
}

bool command_chase(Session *session)
{
    return loaded_map_run_single(session, chase_on_map);
}
