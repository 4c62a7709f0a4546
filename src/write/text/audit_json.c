#include "write/text/audit.h"

#include "base/number.h"
#include "write/text/json.h"

static void json_source(Buffer *out, Origin origin)
{
    if (!origin.line && !origin.level && !origin.layer && !origin.id) {
        json_text(out, "source", NULL);
        return;
    }
    json_open(out, "source", '{');
    if (origin.line)
        json_count(out, "line", origin.line);
    if (origin.column)
        json_count(out, "column", origin.column);
    if (origin.level)
        json_text(out, "level", origin.level);
    if (origin.layer)
        json_text(out, "layer", origin.layer);
    long long id = 0;
    if (origin.id && origin.numeric_id && number_parse_whole(span_of(origin.id), &id) && id >= 0)
        json_count(out, "id", (uint64_t)id);
    else if (origin.id)
        json_text(out, "id", origin.id);
    buffer_char(out, '}');
}

static void json_finding(Buffer *out, const AuditResult *result, const Finding *finding,
                         Notation notation)
{
    FindingKind kind = finding->kind;
    json_open(out, NULL, '{');
    json_text(out, "kind", finding_kind_name(kind));
    FindingPlace place = finding_place(result, finding);
    if (finding_has_place(kind))
        json_location(out, "at", result->map, finding->at);
    else
        json_point(out, "at", place.at);
    if (place.part)
        json_text(out, "file", place.file);
    json_text(out, "message", finding->message);
    json_text(out, "severity", severity_name(finding_severity(kind)));
    json_source(out, place.origin);
    if (finding->key)
        json_text(out, "key", map_name(result->map, finding->key));
    if (finding->expected)
        json_text(out, "before", map_name(result->map, finding->expected));
    if (finding_is_per_start(kind) || finding->has_path)
        json_location(out, "from", result->map, finding->from);
    if (kind == FINDING_LOCKED_OUT) {
        json_locations(out, "doors", result->map, &finding->doors);
        json_bool(out, "fewest", finding->fewest);
    }
    if (kind == FINDING_TOO_SHORT || kind == FINDING_TOO_LONG)
        json_number(out, "cost", finding->cost);
    if (finding->has_path)
        json_directions(out, &finding->path, notation);
    buffer_char(out, '}');
}

// With `in_waves`, a list of lists.
static void json_names(Buffer *out, const char *member, const Map *map, const Names *names,
                       bool in_waves)
{
    if (!names) {
        json_text(out, member, NULL);
        return;
    }
    json_open(out, member, '[');
    for (size_t i = 0; i < names->count; i++) {
        if (in_waves && (i == 0 || names->items[i - 1] == NO_NAME))
            json_open(out, NULL, '[');
        if (names->items[i] == NO_NAME)
            buffer_char(out, ']');
        else
            json_text(out, NULL, map_name(map, names->items[i]));
    }
    buffer_char(out, ']');
}

static void json_summary(Buffer *out, const Map *map, const AuditSummary *summary)
{
    if (summary->has_win) {
        json_number(out, "cost", summary->cost);
        json_count(out, "steps", summary->steps);
    } else {
        json_text(out, "cost", NULL);
        json_text(out, "steps", NULL);
    }
    if (summary->has_win && summary->is_approximate) {
        json_bool(out, "optimal", false);
        json_number(out, "at_least", summary->at_least);
    }
    json_names(out, "required", map, summary->has_required ? &summary->required : NULL, false);
    json_names(out, "waves", map, summary->has_waves ? &summary->waves : NULL, true);
}

void write_audit_json(Buffer *out, const AuditResult *result, Notation notation)
{
    const Audit *audit = result->audit;
    buffer_char(out, '{');
    json_text(out, "map", result->name);
    if (result->error) {
        json_text(out, "status", "error");
        json_text(out, "error", result->error);
    }
    if (audit) {
        json_open(out, "findings", '[');
        EACH(const Finding, finding, &audit->findings)
            json_finding(out, result, finding, notation);
        buffer_char(out, ']');
        if (audit->winnable == WINNABLE_UNKNOWN)
            json_text(out, "winnable", NULL);
        else
            json_bool(out, "winnable", audit->winnable == WINNABLE_YES);
    }
    if (audit && result->with_summary)
        json_summary(out, result->map, &audit->summary);
    if (audit)
        json_notes(out, result->notes);
    buffer_text(out, "}\n");
}
