// doorpath walk: replays the directions on standard input.
#include "cli/commands/loaded_map.h"
#include "cli/io/moves.h"
#include "cli/options/remedy.h"
#include "write/text/routes.h"

static bool read_steps(Session *session, Notation notation, Path *steps, Error *error)
{
    MoveReader reader;
    if (!moves_open(&reader, session, "-", error))
        return false;
    reader.notation = notation;
    Direction step;
    MoveStatus status;
    while ((status = moves_next(&reader, &step, error)) == MOVE_STEP && path_add(steps, step, 1))
        continue;
    moves_close(&reader);
    return status == MOVE_END;
}

static bool draw_walk(Session *session, const LoadedMap *loaded, const Walk *walk, Error *error)
{
    Picture *picture = loaded_map_picture(loaded, &loaded->source, error);
    if (!picture)
        return false;
    picture_add_walk(picture, walk);
    picture_add_ends(picture, NULL, &loaded->ends.goals);
    return report_picture(&session->report, loaded, picture, error);
}

static bool show_walk(Session *session, const LoadedMap *loaded, const Walk *walk, Error *error)
{
    Report *report = &session->report;
    Format format = session->options->format;
    Span notes = buffer_span(&loaded->notes);
    if (format == FORMAT_TEXT) {
        write_walk_text(&report->out, &loaded->map, walk);
        return true;
    }
    if (format == FORMAT_JSON) {
        write_walk_json(&report->out, loaded->name, &loaded->map, walk, notes, &loaded->write);
        return true;
    }
    if (walk->reason[0])
        note_at(&report->notes, (Place){.file = loaded->title}, "%s: %s",
                walk_status_name(walk->status), walk->reason);
    if (format == FORMAT_PNG)
        return draw_walk(session, loaded, walk, error);
    write_result(&report->out, format,
                 &(Result){loaded->name, &loaded->map, &walk->route, .source = &loaded->source,
                           .notes = notes},
                 &loaded->write);
    return true;
}

static bool walk_on_map(Session *session, LoadedMap *loaded, Error *error)
{
    static const Status COUNTS_AS[] = {[WALK_REACHED] = REACHED,
                                       [WALK_LOCKED] = LOCKED,
                                       [WALK_BLOCKED] = NO_ROUTE,
                                       [WALK_SHORT] = NO_ROUTE};
    const Options *options = loaded->options;
    if (!loaded_map_find_ends(loaded, ENDS_REQUIRED, &session->report, error) ||
        !loaded_map_open_solver(loaded, error) || !session_emit(session, &session->report))
        return false;
    Path steps = {0};
    Walk walk = {0};
    bool shown = read_steps(session, options->notation, &steps, error) &&
                 solver_walk(loaded->solver, &steps, &walk);
    remedy_word(walk.reason, sizeof walk.reason);
    shown = shown && show_walk(session, loaded, &walk, error);
    session->report.tally.results[COUNTS_AS[walk.status]] += shown;
    route_free(&walk.route);
    array_free(&steps);
    return shown;
}

bool command_walk(Session *session)
{
    return loaded_map_run_single(session, walk_on_map);
}
