// doorpath check: audits levels.
#include "cli/batch/map_batch.h"
#include "cli/commands/loaded_map.h"
#include "cli/options/remedy.h"
#include "write/text/dot.h"

static bool add_order(const LoadedMap *loaded, const char *list, KeyOrders *order, Error *error)
{
    Names names = {0};
    bool ok = loaded_map_find_keys(loaded, "order", list, &names, error);
    if (ok && names.count < 2)
        ok = fail(error, ERROR_USAGE, "--order needs at least two names, as in --order red,blue");
    for (size_t i = 1; ok && i < names.count; i++)
        ok = array_push(order, (KeyOrder){names.items[i - 1], names.items[i]});
    free(names.items);
    return ok;
}

static bool find_named_keys(const LoadedMap *loaded, AuditOptions *wanted, Error *error)
{
    EACH(const char *, list, &loaded->options->require)
        if (!loaded_map_find_keys(loaded, "require", *list, &wanted->required, error))
            return false;
    EACH(const char *, list, &loaded->options->order)
        if (!add_order(loaded, *list, &wanted->order, error))
            return false;
    return true;
}

static bool audit_map(const LoadedMap *loaded, Audit *audit, Error *error)
{
    const Options *options = loaded->options;
    bool wants_graph = options->format == FORMAT_DOT && !atlas_is_game(loaded->map.atlas);
    Points ignored_at[FINDING_KIND_COUNT] = {0};
    AuditOptions wanted = {.ignored = options->ignored,
                           .ignored_at = ignored_at,
                           .strict = options->strict,
                           .min_cost = options->min_cost,
                           .max_cost = options->max_cost,
                           .has_max_cost = options->max_cost < INFINITY,
                           .wants_summary = options->summary,
                           .wants_waves = options->draws || wants_graph,
                           .wants_graph = wants_graph};
    bool ok = true;
    for (int kind = 0; ok && kind < FINDING_KIND_COUNT; kind++)
        ok = loaded_map_locate_all(loaded, &options->ignored_at[kind], false, "ignored place",
                                   &ignored_at[kind], error);
    ok = ok && find_named_keys(loaded, &wanted, error) &&
         solver_check(loaded->solver, &wanted, audit, error);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        free(ignored_at[kind].items);
    free(wanted.required.items);
    free(wanted.order.items);
    EACH(Finding, finding, &audit->findings)
        remedy_word(finding->message, sizeof finding->message);
    return ok;
}

static bool draw_audit(const LoadedMap *loaded, const Audit *audit, Report *report, Error *error)
{
    Picture *picture = loaded_map_picture(loaded, &loaded->source, error);
    if (!picture)
        return false;
    picture_add_audit(picture, audit);
    picture_add_ends(picture, &loaded->ends.starts, &loaded->ends.goals);
    return report_picture(report, loaded, picture, error);
}

// A picture has no room for all the findings' words, so they become notes.
static void note_findings(const LoadedMap *loaded, const AuditResult *result, Notes *notes)
{
    EACH(const Finding, finding, &result->audit->findings) {
        FindingPlace place = finding_place(result, finding);
        note_at(notes, (Place){0}, "%s:%d,%d: %s: %s", place.part ? place.name : loaded->title,
                place.at.x, place.at.y, finding_kind_name(finding->kind), finding->message);
    }
}

// Moves the annotations that were held back to the output.
static void release_annotations(Backlog *backlog, Buffer *out)
{
    Buffer *held = &backlog->parts[HELD_ANNOTATIONS];
    buffer_add(out, held->items, held->count);
    held->count = 0;
}

static void write_audit(const LoadedMap *loaded, const AuditResult *result, Report *report)
{
    Format format = loaded->options->format;
    if (format == FORMAT_JSON)
        write_audit_json(&report->out, result, loaded->write.notation);
    else if (format == FORMAT_DOT && result->audit)
        write_audit_dot(&report->out, result);
    else if (format == FORMAT_PNG && result->audit)
        note_findings(loaded, result, &report->notes);
    else
        write_audit_lines(&report->out, &report->backlog, format, result, loaded->write.notation);
    if (options_split_results(loaded->options))
        release_annotations(&report->backlog, &report->out);
}

static bool check_map(LoadedMap *loaded, Audit *audit, Report *report, Error *error)
{
    if (!loaded_map_find_ends(loaded, ENDS_IF_ANY, report, error))
        return false;
    if (!loaded_map_open_solver(loaded, error) || !loaded_map_check_margin(loaded, error) ||
        !audit_map(loaded, audit, error))
        return false;
    const Notes *notes = &audit->notes;
    for (size_t at = 0; at < notes->count; at += strlen(notes->items + at) + 1)
        note_at(&report->notes, (Place){.file = loaded->title}, "%s", notes->items + at);
    return !loaded->options->draws || draw_audit(loaded, audit, report, error);
}

static bool fails(const Audit *audit, const Options *options)
{
    return options->fail_on_error ? audit_count(audit, SEVERITY_ERROR) > 0
                                  : audit->findings.count > 0;
}

static void check_on_worker(const Session *session, const MapInput *input, Worker *worker,
                            Report *report)
{
    LoadedMap loaded;
    Audit audit = {0};
    Error error = {0};
    bool audited = loaded_map_load(&loaded, session, input, &worker->bytes, report, &error) &&
                   check_map(&loaded, &audit, report, &error);
    AuditResult result = {.name = loaded.name,
                          .file = loaded.file ? loaded.file : loaded.name,
                          .map = &loaded.map,
                          .source = &loaded.source,
                          .starts = &loaded.ends.starts,
                          .goals = &loaded.ends.goals,
                          .audit = audited ? &audit : NULL,
                          .with_summary = loaded.options->summary,
                          .notes = buffer_span(&loaded.notes)};
    if (!audited || audit.unfinished.code != ERROR_NONE)
        result.error = report_error(report, audited ? &audit.unfinished : &error, loaded.title);
    else
        report->tally.results[fails(&audit, loaded.options) ? NO_ROUTE : REACHED]++;
    write_audit(&loaded, &result, report);
    audit_free(&audit);
    loaded_map_free(&loaded);
}

static bool finish_github(Session *session)
{
    release_annotations(&session->backlog, &session->report.out);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    Buffer summary = {0};
    int failure = 0;
    if (path && path[0]) {
        write_job_summary(&summary, &session->backlog);
        failure = summary.failed ? 0 : system_append(path, summary.items, summary.count);
    }
    if (failure)
        note_at(&session->report.notes, (Place){.file = path},
                "cannot add to the job's summary: %s; check GITHUB_STEP_SUMMARY",
                strerror(failure));
    session->report.out.failed |= summary.failed;
    buffer_free(&summary);
    return session_emit(session, &session->report);
}

bool command_check(Session *session)
{
    return map_batch_run(session, check_on_worker, map_batch_queue) &&
           (session->options->format != FORMAT_GITHUB || finish_github(session));
}
