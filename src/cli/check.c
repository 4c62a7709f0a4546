// doorpath check: audits levels.
#include "cli/survey.h"
#include "cli/world.h"
#include "write/audit.h"

static bool find_ends(World *world, const Options *options, Notes *notes, Error *error)
{
    if (!ends_given(&world->ends, &world->map, &options->from, &options->to, error))
        return false;
    bool has_start = world->ends.starts.count > 0;
    bool has_goal = world->ends.goals.count > 0;
    if (has_start && has_goal)
        return true;
    const char *lack = has_start ? "goal" : has_goal ? "start" : "start or goal";
    const char *remedy = has_start ? "--to" : has_goal ? "--from" : "--from and --to";
    note_at(notes, (Place){.file = world->title},
            "no %s is marked, so the checks that need one are left out; give %s to have them", lack,
            remedy);
    return true;
}

// A picture has no room for the findings' words, so they become notes.
static bool draw_audit(const Session *session, const World *world, const Audit *audit,
                       Report *report, Error *error)
{
    EACH(const Finding, finding, &audit->findings)
        note_at(&report->notes, (Place){0}, "%s:%d,%d: %s: %s", world->title, finding->at.x,
                finding->at.y, finding_kind_name(finding->kind), finding->message);
    Picture *picture = picture_new(&world->map, session->options->scale, error);
    if (!picture)
        return false;
    picture_add_audit(picture, audit);
    picture_add_ends(picture, &world->ends.starts, &world->ends.goals);
    return report_picture(report, picture);
}

static bool check_world(const Session *session, const World *world, Report *report, Error *error)
{
    const Options *options = session->options;
    AuditOptions wanted = {.rules = options->rules,
                           .held = world->held,
                           .starts = &world->ends.starts,
                           .goals = &world->ends.goals,
                           .ignored = options->ignored,
                           .wants_waves = options->format == FORMAT_PNG};
    Audit audit = {0};
    bool checked = audit_level(&audit, &world->map, &wanted, error);
    if (checked && options->format == FORMAT_PNG)
        checked = draw_audit(session, world, &audit, report, error);
    else if (checked && options->format == FORMAT_JSON)
        write_audit_json(&report->out, world->name, &world->map, &audit, &session->write);
    else if (checked)
        write_audit_text(&report->out, world->name, &audit, &session->write);
    report->tally.results[audit.findings.count > 0 ? NO_ROUTE : REACHED] += checked;
    audit_free(&audit);
    return checked;
}

static void check_on_worker(const Session *session, const Source *source, Worker *worker,
                            Report *report)
{
    World world;
    Error error = {0};
    if (!world_load(&world, session, source, &worker->bytes, report, &error) ||
        !find_ends(&world, session->options, &report->notes, &error) ||
        !check_world(session, &world, report, &error)) {
        const char *message = report_error(report, &error, world.title);
        if (session->options->format == FORMAT_JSON)
            write_audit_error_json(&report->out, world.name, message);
    }
    world_free(&world);
}

bool run_check(Session *session)
{
    return survey_run(session, check_on_worker, survey_queue);
}
