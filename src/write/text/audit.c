#include "write/text/audit.h"

#include "base/number.h"
#include "write/escape.h"

enum { MOST_STARTS_NAMED = 4 };

// GitHub refuses a job's summary of more than a mebibyte.
enum { MOST_SUMMARY_BYTES = 1000000 };

FindingPlace finding_place(const AuditResult *result, const Finding *finding)
{
    FindingPlace place = {result->name, result->file};
    if (!finding || !finding_has_place(finding->kind))
        return place;
    const MapPart *part = atlas_part_at(result->map->atlas, finding->at);
    if (!part)
        return (FindingPlace){result->name, result->file, finding->at,
                              map_source_origin(result->source, finding->at)};
    Point at = part_own_point(part, finding->at);
    return (FindingPlace){part->path, part->file, at, map_source_origin(&part->source, at), part};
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
static void write_origin(Buffer *out, const char *tile, Origin origin)
{
    const char *parts[][2] = {
        {"level", origin.level}, {"layer", origin.layer}, {"object", origin.id}};
    bool opened = tile != NULL;
    if (tile)
        buffer_printf(out, " (tile %s", tile);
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
    LocationText tile = location_text(result->map, finding->at);
    write_origin(out, names_tile ? tile.text : NULL, finding_place(result, finding).origin);
    for (size_t i = 1; i < MIN(count, MOST_STARTS_NAMED + 1); i++) {
        if (i == 1)
            buffer_printf(out, "; likewise from the start%s at ", plural(count - 1));
        buffer_printf(out, "%s%s", i > 1 ? " and " : "",
                      location_text(result->map, finding[i].from).text);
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
        buffer_printf(out, " from %s", location_text(result->map, finding->from).text);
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

// One line of a check's output, in any of its formats.
typedef struct {
    FindingPlace place;
    const char *kind;
    const char *severity; // NULL for the summary
    const char *message;
} Line;

static void write_annotation(Buffer *out, const Line *line)
{
    Origin origin = line->place.origin;
    buffer_printf(out, "::%s file=", line->severity ? line->severity : "notice");
    escape_workflow(out, line->place.file, "%\r\n:,");
    if (origin.line)
        buffer_printf(out, ",line=%zu", origin.line);
    if (origin.line && origin.column)
        buffer_printf(out, ",col=%zu", origin.column);
    buffer_printf(out, ",title=%s::", line->kind);
    escape_workflow(out, line->message, "%\r\n");
    buffer_char(out, '\n');
}

// Code shows any text as it is, mentions and links included, if its fence is longer than any run
// of backticks inside. In a table a bar must still be escaped.
static void write_markdown_cell(Buffer *out, const char *text)
{
    Buffer plain = {0};
    escape_message(&plain, text);
    size_t fence = 1;
    for (const char *run = buffer_string(&plain); *run; run += MAX(strspn(run, "`"), 1))
        fence = MAX(fence, strspn(run, "`") + 1);
    buffer_repeat(out, '`', fence);
    buffer_char(out, ' ');
    EACH(const char, byte, &plain)
        buffer_printf(out, "%s%c", *byte == '|' ? "\\" : "", *byte);
    buffer_char(out, ' ');
    buffer_repeat(out, '`', fence);
    buffer_text(out, " |");
    out->failed |= plain.failed;
    buffer_free(&plain);
}

static void write_markdown_row(Buffer *out, const Line *line)
{
    buffer_printf(out, "| %s | %s |", line->severity ? line->severity : "note", line->kind);
    write_markdown_cell(out, line->place.name);
    if (line->place.origin.line)
        buffer_printf(out, " %zu", line->place.origin.line);
    buffer_text(out, " |");
    write_markdown_cell(out, line->message);
    buffer_char(out, '\n');
}

// Editors want a line and a column even where the file has none.
static void write_gnu_line(Buffer *out, const Line *line)
{
    Origin origin = line->place.origin;
    escape_message(out, line->place.file);
    buffer_printf(out, ":%zu:%zu: %s: ", MAX(origin.line, 1), MAX(origin.column, 1),
                  line->severity ? line->severity : "note");
    escape_message(out, line->message);
    buffer_printf(out, " [%s]\n", line->kind);
}

static void write_text_line(Buffer *out, const Line *line)
{
    escape_message(out, line->place.name);
    if (line->severity)
        buffer_printf(out, ":%d,%d: %s", line->place.at.x, line->place.at.y, line->kind);
    buffer_text(out, ": ");
    escape_message(out, line->message);
    buffer_char(out, '\n');
}

static void write_line(Buffer *out, Backlog *backlog, Format format, Line line)
{
    bool is_error = line.severity == severity_name(SEVERITY_ERROR);
    if (format == FORMAT_GITHUB) {
        write_annotation(is_error ? out : &backlog->parts[HELD_ANNOTATIONS], &line);
        write_markdown_row(&backlog->parts[is_error ? ERROR_ROWS : OTHER_ROWS], &line);
    } else if (format == FORMAT_GNU) {
        write_gnu_line(out, &line);
    } else {
        write_text_line(out, &line);
    }
}

void write_audit_lines(Buffer *out, Backlog *backlog, Format format, const AuditResult *result,
                       Notation notation)
{
    Buffer message = {0};
    const Findings *findings = result->audit ? &result->audit->findings : &(Findings){0};
    for (size_t first = 0, end = 0; first < findings->count; first = end) {
        const Finding *finding = &findings->items[first];
        for (end++; end < findings->count && finding_repeats(finding, &findings->items[end]);)
            end++;
        message.count = 0;
        write_message(&message, format, result, finding, end - first, notation);
        write_line(out, backlog, format,
                   (Line){finding_place(result, finding), finding_kind_name(finding->kind),
                          severity_name(finding_severity(finding->kind)), buffer_string(&message)});
    }
    FindingPlace whole = finding_place(result, NULL);
    if (result->audit && result->with_summary) {
        message.count = 0;
        if (format != FORMAT_TEXT && strcmp(result->name, result->file) != 0)
            buffer_printf(&message, "%s: ", result->name);
        write_summary(&message, result);
        write_line(out, backlog, format, (Line){whole, "summary", NULL, buffer_string(&message)});
    }
    if (result->error && format == FORMAT_GITHUB)
        write_line(out, backlog, format,
                   (Line){whole, "not checked", severity_name(SEVERITY_ERROR), result->error});
    out->failed |= message.failed;
    buffer_free(&message);
}

void write_job_summary(Buffer *out, const Backlog *backlog)
{
    buffer_text(out, "### doorpath check\n\n");
    if (backlog->parts[ERROR_ROWS].count + backlog->parts[OTHER_ROWS].count == 0)
        buffer_text(out, "No findings.\n");
    else
        buffer_text(out, "| severity | kind | map | line | message |\n|---|---|---|---|---|\n");
    size_t left_out = 0;
    for (int part = ERROR_ROWS; part <= OTHER_ROWS; part++) {
        Span rest = buffer_span(&backlog->parts[part]);
        for (Span row; (row = span_next_word(&rest, "\n")).size > 0;) {
            bool fits = out->count + row.size < MOST_SUMMARY_BYTES;
            buffer_add(out, row.data, fits ? row.size + 1 : 0);
            left_out += !fits;
        }
    }
    if (left_out > 0)
        buffer_printf(out, "\nGitHub has no room here for %zu more; they are in the step's log.\n",
                      left_out);
    buffer_char(out, '\n');
}
