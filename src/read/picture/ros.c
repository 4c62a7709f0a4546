#include "read/picture/ros.h"

#include "base/number.h"
#include "base/path.h"

#include <stdio.h>

// A real one has a few hundred bytes.
enum { MOST_BYTES = 1 << 14 };

bool ros_test(Span bytes)
{
    bool has_image = false;
    bool has_resolution = false;
    Span rest = bytes.size <= MOST_BYTES ? bytes : (Span){0};
    for (Span word;
         rest.size > 0 && (word = span_next_word(&rest, " \t\r\n{,\xef\xbb\xbf")).size > 0;) {
        has_image |= span_is(word, "image:");
        has_resolution |= span_is(word, "resolution:");
    }
    return has_image && has_resolution;
}

#ifdef DOORPATH_ROS

#include <yaml.h>

typedef struct {
    yaml_document_t document;
    const MapFile *file;
    Error *error;
} Yaml;

// Empty for a list or a table.
static Span text_of(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE
               ? (Span){(const char *)node->data.scalar.value, node->data.scalar.length}
               : span_of("");
}

// NULL if the file has no such key.
static yaml_node_t *find(Yaml *yaml, const char *key)
{
    yaml_node_t *root = yaml_document_get_root_node(&yaml->document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return NULL;
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (span_is(text_of(yaml_document_get_node(&yaml->document, pair->key)), key))
            return yaml_document_get_node(&yaml->document, pair->value);
    return NULL;
}

static bool fail_key(Yaml *yaml, const char *key, const char *wanted)
{
    const yaml_node_t *node = find(yaml, key);
    Place place = {yaml->file->name, node ? node->start_mark.line + 1 : 0,
                   node ? node->start_mark.column + 1 : 0};
    return fail_at(yaml->error, ERROR_INPUT, place, "a ROS map needs '%s' to be %s%s", key, wanted,
                   node ? "" : "; add it");
}

static bool take_chance(Yaml *yaml, const char *key, double *chance)
{
    return (number_parse(text_of(find(yaml, key)), '.', chance) && *chance >= 0 && *chance <= 1) ||
           fail_key(yaml, key, "a number from 0 to 1");
}

static bool take_occupancy(Yaml *yaml, Occupancy *occupancy)
{
    Span negate = text_of(find(yaml, "negate"));
    occupancy->negate = span_is(negate, "1") || span_is_any_case(negate, "true");
    if (!occupancy->negate && !span_is(negate, "0") && !span_is_any_case(negate, "false"))
        return fail_key(yaml, "negate", "0 or 1");
    Span mode = text_of(find(yaml, "mode"));
    if (span_is_any_case(mode, "scale"))
        occupancy->mode = MODE_SCALE;
    else if (span_is_any_case(mode, "raw"))
        occupancy->mode = MODE_RAW;
    else if (find(yaml, "mode") && !span_is_any_case(mode, "trinary"))
        return fail_key(yaml, "mode", "trinary, scale or raw");
    return take_chance(yaml, "free_thresh", &occupancy->free_below) &&
           take_chance(yaml, "occupied_thresh", &occupancy->occupied_above);
}

static bool take_frame(Yaml *yaml, Frame *frame)
{
    static const double LEAST_RESOLUTION = 1e-6;
    static const double MOST_METRES = 1e9;
    if (!number_parse(text_of(find(yaml, "resolution")), '.', &frame->tile) ||
        frame->tile < LEAST_RESOLUTION || frame->tile > MOST_METRES)
        return fail_key(yaml, "resolution", "the metres that a pixel covers, such as 0.05");
    double *parts[] = {&frame->origin.x, &frame->origin.y, &frame->yaw};
    const yaml_node_t *origin = find(yaml, "origin");
    bool ok = origin && origin->type == YAML_SEQUENCE_NODE &&
              origin->data.sequence.items.top - origin->data.sequence.items.start == LENGTH(parts);
    for (size_t i = 0; ok && i < LENGTH(parts); i++) {
        yaml_node_t *part =
            yaml_document_get_node(&yaml->document, origin->data.sequence.items.start[i]);
        ok = number_parse(text_of(part), '.', parts[i]) && *parts[i] > -MOST_METRES &&
             *parts[i] < MOST_METRES;
    }
    return ok || fail_key(yaml, "origin", "three numbers: [x, y, yaw]");
}

static bool take_picture(Yaml *yaml, char path[PATH_BYTES])
{
    Span name = text_of(find(yaml, "image"));
    const char *beside = yaml->file->path && !path_is_absolute(name.data) ? yaml->file->path : "";
    int folder = (int)(path_base(beside) - beside);
    return (name.size > 0 && !span_has(name, '\0') &&
            snprintf(path, PATH_BYTES, "%.*s%s", folder, beside, name.data) < PATH_BYTES) ||
           fail_key(yaml, "image", "the path of its picture");
}

bool ros_parse(RosMap *ros, const MapFile *file, Error *error)
{
    *ros = (RosMap){0};
    Yaml yaml = {.file = file, .error = error};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)file->bytes.data,
                                 file->bytes.size);
    bool done = yaml_parser_load(&parser, &yaml.document);
    if (done) {
        done = take_picture(&yaml, ros->picture) && take_frame(&yaml, &ros->frame) &&
               take_occupancy(&yaml, &ros->occupancy);
        yaml_document_delete(&yaml.document);
    } else if (parser.problem) {
        error_set(error, ERROR_INPUT,
                  (Place){file->name, parser.problem_mark.line + 1, parser.problem_mark.column + 1},
                  "this ROS map is not valid YAML (%s); fix it, or save the map again",
                  parser.problem);
    }
    yaml_parser_delete(&parser);
    return done;
}

#else

bool ros_parse(RosMap *ros, const MapFile *file, Error *error)
{
    *ros = (RosMap){0};
    return fail_at(error, ERROR_INPUT, (Place){.file = file->name},
                   "this is a ROS map, and doorpath was built without libyaml; give its picture");
}

#endif
