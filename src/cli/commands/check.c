// doorpath check: audits levels.
#include "cli/batch/map_batch.h"
#include "cli/commands/loaded_map.h"
#include "cli/options/remedy.h"
#include "write/text/audit.h"

static bool find_ends(LoadedMap *loaded, const Options *options, Notes *notes, Error *error)
{
    if (!ends_given(&loaded->ends, &loaded->map, &options->from, &options->to, error))
        return false;
    bool has_start = loaded->ends.starts.count > 0;
    bool has_goal = loaded->ends.goals.count > 0;
    if (has_start && has_goal)
        return true;
    const char *lack = has_start ? "goal" : has_goal ? "start" : "start or goal";
    const char *remedy = has_start ? "--to" : has_goal ? "--from" : "--from and --to";
    note_at(notes, (Place){.file = loaded->title},
            "no %s is marked, so the checks that need one are left out; give %s to have them", lack,
            remedy);
    return true;
}

// A picture has no room for the findings' words, so they become notes.
static bool draw_audit(const Session *session, const LoadedMap *loaded, const Audit *audit,
                       Report *report, Error *error)
{
    EACH(const Finding, finding, &audit->findings)
        note_at(&report->notes, (Place){0}, "%s:%d,%d: %s: %s", loaded->title, finding->at.x,
                finding->at.y, finding_kind_name(finding->kind), finding->message);
    Picture *picture = picture_new(&loaded->map, &loaded->source, session->options->scale, error);
    if (!picture)
        return false;
    picture_add_audit(picture, audit);
    picture_add_ends(picture, &loaded->ends.starts, &loaded->ends.goals);
    return report_picture(report, picture);
}

static bool check_map(const Session *session, const LoadedMap *loaded, Report *report, Error *error)
{
    const Options *options = session->options;
    AuditOptions wanted = {.rules = options->rules,
                           .held = loaded->keys,
                           .starts = &loaded->ends.starts,
                           .goals = &loaded->ends.goals,
                           .ignored = options->ignored,
                           .wants_waves = options->format == FORMAT_PNG};
    Audit audit = {0};
    bool checked = audit_level(&audit, &loaded->map, &wanted, error);
    if (audit.unfinished.code) {
        *error = audit.unfinished;
        checked = false;
    }
    EACH(Finding, finding, &audit.findings)
        remedy_word(finding->message, sizeof finding->message);
    if (checked && options->format == FORMAT_PNG)
        checked = draw_audit(session, loaded, &audit, report, error);
    else if (checked && options->format == FORMAT_JSON)
        write_audit_json(&report->out, loaded->name, &loaded->map, &audit, &session->write);
    else if (checked)
        write_audit_text(&report->out, loaded->name, &audit, &session->write);
    report->tally.results[audit.findings.count > 0 ? NO_ROUTE : REACHED] += checked;
    audit_free(&audit);
    return checked;
}

static void check_on_worker(const Session *session, const MapInput *source, Worker *worker,
                            Report *report)
{
    LoadedMap loaded;
    Error error = {0};
    if (!loaded_map_load(&loaded, session, source, &worker->bytes, report, &error) ||
        !find_ends(&loaded, session->options, &report->notes, &error) ||
        !check_map(session, &loaded, report, &error)) {
        const char *message = report_error(report, &error, loaded.title);
        if (session->options->format == FORMAT_JSON)
            write_audit_error_json(&report->out, loaded.name, message);
    }
    loaded_map_free(&loaded);
}

bool command_check(Session *session)
{
    return map_batch_run(session, check_on_worker, map_batch_queue);
}
