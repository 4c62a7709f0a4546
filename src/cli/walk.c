// doorpath walk: replays the directions on standard input.
#include "write/walk.h"
#include "cli/moves.h"
#include "cli/world.h"
#include "write/result.h"

static bool read_steps(Session *session, Path *steps, Error *error)
{
    MoveReader reader;
    if (!moves_open(&reader, session, "-", error))
        return false;
    Direction step;
    MoveStatus status;
    while ((status = moves_next(&reader, &step, error)) == MOVE_STEP && path_add(steps, step, 1))
        continue;
    moves_close(&reader);
    return status == MOVE_END;
}

static bool draw_walk(Session *session, const World *world, const Walk *walk, Error *error)
{
    Picture *picture = picture_new(&world->map, session->options->scale, error);
    if (!picture)
        return false;
    picture_add_route(picture, &walk->route);
    picture_add_ends(picture, NULL, &world->ends.goals);
    return report_picture(&session->report, picture);
}

static bool show_walk(Session *session, const World *world, const Walk *walk, Error *error)
{
    Report *report = &session->report;
    Format format = session->options->format;
    if (format == FORMAT_TEXT) {
        write_walk_text(&report->out, walk);
        return true;
    }
    if (format == FORMAT_JSON) {
        write_walk_json(&report->out, world->name, &world->map, walk, &session->write);
        return true;
    }
    if (walk->reason[0])
        note_at(&report->notes, (Place){.file = world->title}, "%s: %s",
                walk_status_name(walk->status), walk->reason);
    if (format == FORMAT_PNG)
        return draw_walk(session, world, walk, error);
    write_result(&report->out, format, &(Result){world->name, &world->map, &walk->route},
                 &session->write);
    return true;
}

static bool walk_world(Session *session, World *world, Error *error)
{
    static const Status COUNTS_AS[] = {[WALK_REACHED] = REACHED,
                                       [WALK_LOCKED] = LOCKED,
                                       [WALK_BLOCKED] = NO_ROUTE,
                                       [WALK_SHORT] = NO_ROUTE};
    const Options *options = session->options;
    const Ends *ends = &world->ends;
    Path steps = {0};
    Walk walk = {0};
    bool shown = world_require_ends(world, options, &session->report, error) &&
                 session_emit(session, &session->report) && read_steps(session, &steps, error) &&
                 walk_steps(&walk, ends_map(ends, &world->map), options->rules, world->held,
                            ends->starts.items[0], &ends->goals, &steps) &&
                 show_walk(session, world, &walk, error);
    session->report.tally.results[COUNTS_AS[walk.status]] += shown;
    route_free(&walk.route);
    array_free(&steps);
    return shown;
}

bool run_walk(Session *session)
{
    return play_only_world(session, walk_world);
}
