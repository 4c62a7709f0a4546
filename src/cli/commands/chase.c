// doorpath chase: pursuers after a moving target, tick by tick.
#include "write/text/chase.h"
#include "cli/commands/loaded_map.h"
#include "cli/io/moves.h"
#include "read/stream/encoding.h"

// An animation shows its frames one over another on the alternate screen.

// That screen, with no cursor and no wrapping; and back, with any colour ended.
static const char ENTER_SCREEN[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE_SCREEN[] = "\033[0m\033[?7h\033[?25h\033[?1049l";
static const char HOME[] = "\033[H";
static const char END_LINE[] = "\033[K\n";
static const char END_SCREEN[] = "\033[J";

static void put(Session *session, Span text)
{
    output_write(&session->destination.output, text);
}

// Whether ascii frames go to a terminal that can move its cursor.
static bool animation_is_possible(const Session *session)
{
    const Destination *destination = &session->destination;
    return session->options->format == FORMAT_ASCII && destination->is_terminal &&
           destination->output.descriptor == STANDARD_OUTPUT && !system_terminal_is_dumb();
}

// A signal restores the terminal too. End the animation even after a failure.
static bool animation_begin(Session *session)
{
    system_guard_terminal(LEAVE_SCREEN, ENTER_SCREEN);
    put(session, span_of(ENTER_SCREEN));
    return session_flush(session);
}

static void animation_end(Session *session)
{
    if (session->destination.is_open) {
        put(session, span_of(LEAVE_SCREEN));
        session_flush(session);
    }
    system_guard_terminal(NULL, NULL);
}

// Shows as many of the frame's lines as fit, always with the last, and waits for --delay.
static bool animation_show(Session *session, Span frame)
{
    size_t rows = system_terminal_rows(STANDARD_OUTPUT);
    put(session, span_of(HOME));
    for (size_t row = 1; frame.size > 0; row++) {
        Span line = text_next_line(&frame);
        if (row < rows || frame.size == 0) {
            put(session, line);
            put(session, span_of(frame.size > 0 ? END_LINE : END_SCREEN));
        }
    }
    if (!session_flush(session))
        return false;
    system_sleep(session->options->delay);
    return true;
}

typedef struct {
    Session *session;
    const LoadedMap *loaded;
    Chase chase;
    MoveReader *moves; // NULL if the target has no script
    bool animated;
} ChaseRun;

static bool goes_on(const ChaseRun *run)
{
    return !run->chase.caught && run->chase.tick < run->loaded->options->ticks;
}

static bool awaits_move(const ChaseRun *run)
{
    return run->moves && goes_on(run) && chase_wants_move(&run->chase);
}

static void write_tick(ChaseRun *run)
{
    const LoadedMap *loaded = run->loaded;
    run->chase.awaiting = awaits_move(run);
    write_chase_tick(&run->session->report.out, loaded->options->format, &run->chase,
                     &loaded->source, &loaded->write);
}

static bool show_tick(ChaseRun *run)
{
    Session *session = run->session;
    Format format = session->options->format;
    Buffer *out = &session->report.out;
    if (format == FORMAT_PNG)
        return true;
    write_tick(run);
    if (!run->animated)
        return session_emit(session, &session->report);
    Span frame = buffer_span(out);
    out->count = 0;
    return !out->failed && animation_show(session, frame);
}

static bool fail_at_move(const MoveReader *moves, Error *error)
{
    if (error->code)
        error_finish(error, moves->place);
    return false;
}

// Makes the changes that come before the move.
static bool read_move(ChaseRun *run, TargetMove *move, Error *error)
{
    MoveReader *moves = run->moves;
    Solver *solver = run->loaded->solver;
    const Map *map = ends_map(&run->loaded->ends, &run->loaded->map);
    MoveStatus status;
    while ((status = moves_next(moves, &move->step, error)) == MOVE_CHANGE) {
        if (!loaded_map_locate_change(run->loaded, &moves->change, moves->place, error))
            return false;
        if (!solver_change(solver, &moves->change, error))
            return fail_at_move(moves, error);
        map_change_note(map, &moves->change, moves->place, &run->session->report.notes);
    }
    if (status == MOVE_STEP)
        move->type = TARGET_STEPS;
    if (status == MOVE_POSITION) {
        move->type = TARGET_JUMPS;
        Point to;
        return (loaded_map_locate(run->loaded, moves->position, "target", &to, error) &&
                ends_check(map, to, "target", error) &&
                solver_place(solver, to, "target", &move->to, error)) ||
               fail_at_move(moves, error);
    }
    return status != MOVE_FAILED;
}

static bool play_tick(ChaseRun *run, Error *error)
{
    Chase *chase = &run->chase;
    TargetMove move = {TARGET_WAITS};
    if (!awaits_move(run))
        return chase_tick(chase, &move, error);

    Notation before = run->moves->notation;
    Point stood = chase->target.at;
    if (!read_move(run, &move, error) || !chase_tick(chase, &move, error))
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
    while (going && goes_on(run))
        going = play_tick(run, error) && show_tick(run);
    if (run->animated)
        animation_end(session);
    return going;
}

static bool show_outcome(ChaseRun *run, Error *error)
{
    const LoadedMap *loaded = run->loaded;
    Session *session = run->session;
    Report *report = &session->report;
    const Chase *chase = &run->chase;
    Format format = session->options->format;
    if (format == FORMAT_PNG) {
        Picture *picture = loaded_map_picture(loaded, &loaded->source, error);
        if (!picture)
            return false;
        picture_add_chase(picture, chase);
        return report_picture(report, loaded, picture, error);
    }
    // The last frame went with the alternate screen.
    if (run->animated)
        write_tick(run);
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

static bool play_chase(Session *session, LoadedMap *loaded, MoveReader *moves, Error *error)
{
    const Options *options = loaded->options;
    ChaseOptions rules = {.replan = options->replan,
                          .stagger = !options->no_stagger,
                          .no_overlap = options->no_overlap,
                          .flee = options->flee,
                          .keep_trails = options->format == FORMAT_PNG};
    ChaseRun run = {session, loaded, .moves = moves,
                    .animated = options->format == FORMAT_ASCII && animation_is_possible(session)};
    if (!session_emit(session, &session->report))
        return false;
    bool played = loaded_map_open_solver(loaded, error) && loaded_map_check_margin(loaded, error) &&
                  solver_chase(loaded->solver, &rules, &run.chase, error);
    if (played)
        played = play_ticks(&run, error) && show_outcome(&run, error);
    if (played)
        count_outcome(&run.chase, options, &session->report);
    chase_free(&run.chase);
    return played;
}

static bool chase_on_map(Session *session, LoadedMap *loaded, Error *error)
{
    const Options *options = loaded->options;
    if (options->target_moves && !loaded_map_name_held_keys(loaded, error))
        return false;
    if (!loaded_map_find_ends(loaded, ENDS_REQUIRED, &session->report, error))
        return false;
    if (loaded->ends.goals.count > 1)
        return fail(error, ERROR_USAGE,
                    "a chase has one target, but here are %zu goals; pick one with --to %s",
                    loaded->ends.goals.count,
                    atlas_text(loaded->map.atlas, loaded->ends.goals.items[0]).text);
    if (!options->target_moves)
        return play_chase(session, loaded, NULL, error);

    MoveReader moves;
    if (!moves_open(&moves, session, options->target_moves, error))
        return false;
    moves.in_chase = true;
    moves.notation = options->notation;
    bool played = play_chase(session, loaded, &moves, error);
    moves_close(&moves);
    return played;
}

bool command_chase(Session *session)
{
    return loaded_map_run_single(session, chase_on_map);
}
