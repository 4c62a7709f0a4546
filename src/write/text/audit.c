#include "write/text/audit.h"

#include "write/escape.h"
#include "write/result.h"
#include "write/text/common.h"
#include "write/text/json.h"

void write_audit_text(Buffer *out, const char *name, const Audit *audit,
                      const WriteOptions *options)
{
    EACH(const Finding, finding, &audit->findings) {
        escape_message(out, name);
        buffer_printf(out, ":%d,%d: %s: ", finding->at.x, finding->at.y,
                      finding_kind_name(finding->kind));
        escape_message(out, finding->message);
        if (finding->path.count > 0) {
            buffer_text(out, "; the way there: ");
            write_directions(out, &finding->path, options->notation, " ");
        }
        buffer_char(out, '\n');
    }
}

static void json_finding(Buffer *out, const Map *map, const Finding *finding, Notation notation)
{
    FindingKind kind = finding->kind;
    json_open(out, NULL, '{');
    json_text(out, "kind", finding_kind_name(kind));
    json_point(out, "at", finding->at);
    json_text(out, "message", finding->message);
    if (finding->key)
        json_text(out, "key", map_name(map, finding->key));
    if (kind == FINDING_NO_ROUTE || kind == FINDING_LOCKED_OUT || kind == FINDING_SOFT_LOCK)
        json_point(out, "from", finding->from);
    if (kind == FINDING_LOCKED_OUT) {
        json_open(out, "doors", '[');
        EACH(const Point, door, &finding->doors)
            json_point(out, NULL, *door);
        buffer_char(out, ']');
        json_bool(out, "fewest", finding->fewest);
    }
    if (kind == FINDING_SOFT_LOCK)
        json_directions(out, &finding->path, notation);
    buffer_char(out, '}');
}

void write_audit_json(Buffer *out, const char *name, const Map *map, const Audit *audit,
                      const WriteOptions *options)
{
    buffer_char(out, '{');
    json_text(out, "map", name);
    json_open(out, "findings", '[');
    EACH(const Finding, finding, &audit->findings)
        json_finding(out, map, finding, options->notation);
    buffer_text(out, "]}\n");
}

void write_audit_error_json(Buffer *out, const char *name, const char *error)
{
    write_json(out, &(Result){.name = name, .error = error}, &(WriteOptions){0});
}
