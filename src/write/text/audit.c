#include "write/text/audit.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/json.h"

enum { MOST_STARTS_NAMED = 4 };

static Origin origin_of(const AuditResult *result, const Finding *finding)
{
    return finding_has_place(finding->kind) ? map_source_origin(result->source, finding->at)
                                            : (Origin){0};
}

static const char *winnable_words(Winnable winnable)
{
    return winnable == WINNABLE_YES  ? "winnable"
           : winnable == WINNABLE_NO ? "not winnable"
                                     : "winning not checked";
}

static void write_counts(Buffer *out, const Audit *audit)
{
    size_t errors = audit_count(audit, SEVERITY_ERROR);
    size_t warnings = audit_count(audit, SEVERITY_WARNING);
    if (errors + warnings == 0)
        buffer_text(out, "no findings");
    if (errors > 0)
        buffer_printf(out, "%zu error%s%s", errors, plural(errors), warnings ? ", " : "");
    if (warnings > 0)
        buffer_printf(out, "%zu warning%s", warnings, plural(warnings));
    if (audit->unfinished.code != ERROR_NONE)
        buffer_text(out, ", but not every check was made");
}

void write_audit_verdict(Buffer *out, const Audit *audit)
{
    buffer_printf(out, "%s; ", winnable_words(audit->winnable));
    write_counts(out, audit);
}

// NO_NAME ends a wave.
static void write_names(Buffer *out, const Map *map, const Names *names)
{
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i] == NO_NAME)
            continue;
        if (i > 0)
            buffer_text(out, names->items[i - 1] == NO_NAME ? ", then " : " + ");
        buffer_text(out, map_name(map, names->items[i]));
    }
}

static void write_summary(Buffer *out, const AuditResult *result)
{
    const AuditSummary *summary = &result->audit->summary;
    buffer_text(out, winnable_words(result->audit->winnable));
    if (summary->has_win)
        buffer_printf(out, " in %zu step%s, cost %s", summary->steps, plural(summary->steps),
                      number_text(summary->cost).text);
    if (summary->has_win && summary->is_approximate)
        buffer_printf(out, " (the cheapest costs at least %s)",
                      number_text(summary->at_least).text);
    if (summary->has_required) {
        buffer_text(out, summary->required.count ? "; requires " : "; requires no key");
        write_names(out, result->map, &summary->required);
    }
    if (summary->has_waves && summary->waves.count > 0) {
        buffer_text(out, "; keys in reach: ");
        write_names(out, result->map, &summary->waves);
    }
    buffer_text(out, "; ");
    write_counts(out, result->audit);
}

// " (tile 3,4, level Cave, layer Things, object 7)", or as much of it as there is.
static void write_origin(Buffer *out, const Point *tile, Origin origin)
{
    const char *parts[][2] = {
        {"level", origin.level}, {"layer", origin.layer}, {"object", origin.id}};
    bool opened = tile != NULL;
    if (tile)
        buffer_printf(out, " (tile %d,%d", tile->x, tile->y);
    for (size_t i = 0; i < LENGTH(parts); i++) {
        if (parts[i][1])
            buffer_printf(out, "%s%s %s", opened ? ", " : " (", parts[i][0], parts[i][1]);
        opened |= parts[i][1] != NULL;
    }
    if (opened)
        buffer_char(out, ')');
}

// The first of `count` findings that differ only in their start.
static void write_message(Buffer *out, Format format, const AuditResult *result,
                          const Finding *finding, size_t count, Notation notation)
{
    buffer_text(out, finding->message);
    bool names_tile = format != FORMAT_TEXT && finding_has_place(finding->kind);
    write_origin(out, names_tile ? &finding->at : NULL, origin_of(result, finding));
    for (size_t i = 1; i < MIN(count, MOST_STARTS_NAMED + 1); i++) {
        if (i == 1)
            buffer_printf(out, "; likewise from the start%s at ", plural(count - 1));
        buffer_printf(out, "%s%d,%d", i > 1 ? " and " : "", finding[i].from.x, finding[i].from.y);
    }
    if (count > MOST_STARTS_NAMED + 1)
        buffer_printf(out, " and %zu more", count - MOST_STARTS_NAMED - 1);
    if (finding->path.count == 0)
        return;
    bool is_way_round = finding->kind == FINDING_LOCK_BYPASSED;
    bool is_win = finding->kind != FINDING_SOFT_LOCK && finding->kind != FINDING_SEQUENCE_BREAK;
    buffer_text(out, is_way_round ? "; the way around"
                     : is_win     ? "; the way to win"
                                  : "; the way there");
    if (is_way_round || result->audit->start_count > 1)
        buffer_printf(out, " from %d,%d", finding->from.x, finding->from.y);
    buffer_text(out, ": ");
    write_directions(out, &finding->path, notation, " ");
}

// A workflow command ends at a newline, and its properties at a comma or a colon.
static void escape_workflow(Buffer *out, const char *text, const char *special)
{
    Buffer plain = {0};
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_printf(&plain, "%%%02X", (unsigned)*text);
        else
            buffer_char(&plain, *text);
    }
    escape_message(out, buffer_string(&plain));
    out->failed |= plain.failed;
    buffer_free(&plain);
}

static void write_annotation(Buffer *out, const AuditResult *result, const char *level,
                             Origin origin, const char *title, const char *message)
{
    buffer_printf(out, "::%s file=", level);
    escape_workflow(out, result->file, "%\r\n:,");
    if (origin.line)
        buffer_printf(out, ",line=%zu", origin.line);
    if (origin.line && origin.column)
        buffer_printf(out, ",col=%zu", origin.column);
    buffer_printf(out, ",title=%s::", title);
    escape_workflow(out, message, "%\r\n");
    buffer_char(out, '\n');
}

// Editors want a line and a column even where the file has none.
static void write_gnu_line(Buffer *out, const AuditResult *result, const char *level, Origin origin,
                           const char *kind, const char *message)
{
    escape_message(out, result->file);
    buffer_printf(out, ":%zu:%zu: %s: ", MAX(origin.line, 1), MAX(origin.column, 1), level);
    escape_message(out, message);
    buffer_printf(out, " [%s]\n", kind);
}

// A finding's line, or with `finding` NULL the summary's.
static void write_line(Buffer *out, Format format, const AuditResult *result,
                       const Finding *finding, const char *message)
{
    const char *kind = finding ? finding_kind_name(finding->kind) : "summary";
    const char *severity = finding ? severity_name(finding_severity(finding->kind)) : NULL;
    Origin origin = finding ? origin_of(result, finding) : (Origin){0};
    if (format == FORMAT_GITHUB) {
        write_annotation(out, result, severity ? severity : "notice", origin, kind, message);
    } else if (format == FORMAT_GNU) {
        write_gnu_line(out, result, severity ? severity : "note", origin, kind, message);
    } else {
        escape_message(out, result->name);
        if (finding)
            buffer_printf(out, ":%d,%d: %s", finding->at.x, finding->at.y, kind);
        buffer_text(out, ": ");
        escape_message(out, message);
        buffer_char(out, '\n');
    }
}

static void write_findings(Buffer *out, Format format, const AuditResult *result, Notation notation,
                           Buffer *message)
{
    const Findings *findings = &result->audit->findings;
    for (size_t first = 0, end = 0; first < findings->count; first = end) {
        const Finding *finding = &findings->items[first];
        for (end++; end < findings->count && finding_repeats(finding, &findings->items[end]);)
            end++;
        message->count = 0;
        write_message(message, format, result, finding, end - first, notation);
        write_line(out, format, result, finding, buffer_string(message));
    }
}

void write_audit_lines(Buffer *out, Format format, const AuditResult *result, Notation notation)
{
    Buffer message = {0};
    if (result->audit)
        write_findings(out, format, result, notation, &message);
    if (result->audit && result->with_summary) {
        message.count = 0;
        if (format != FORMAT_TEXT && strcmp(result->name, result->file) != 0)
            buffer_printf(&message, "%s: ", result->name);
        write_summary(&message, result);
        write_line(out, format, result, NULL, buffer_string(&message));
    }
    if (result->error && format == FORMAT_GITHUB)
        write_annotation(out, result, "error", (Origin){0}, "not checked", result->error);
    out->failed |= message.failed;
    buffer_free(&message);
}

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
    json_point(out, "at", finding->at);
    json_text(out, "message", finding->message);
    json_text(out, "severity", severity_name(finding_severity(kind)));
    json_source(out, origin_of(result, finding));
    if (finding->key)
        json_text(out, "key", map_name(result->map, finding->key));
    if (finding->expected)
        json_text(out, "before", map_name(result->map, finding->expected));
    if (finding_is_per_start(kind) || finding->has_path)
        json_point(out, "from", finding->from);
    if (kind == FINDING_LOCKED_OUT) {
        json_open(out, "doors", '[');
        EACH(const Point, door, &finding->doors)
            json_point(out, NULL, *door);
        buffer_char(out, ']');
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
