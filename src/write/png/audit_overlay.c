// What check adds to a picture: areas tinted in the order in which keys open them, and the
// findings.
#include "plan/placements.h"
#include "write/png/picture.h"
#include "write/png/scene.h"

#include <stdio.h>

enum {
    WAVE_OPACITY = 215,
    MOST_WAVES_EXPLAINED = 12,
    MOST_NAMES_A_WAVE = 3,
    MOST_FINDINGS_LISTED = 12,
    MOST_LABELLED = 32,
    FEW_OF_A_KIND = 3
};

// The first wave in which a key or a switch of some name is within reach; 0 for none.
typedef struct {
    uint8_t wave;
    bool is_switch;
} FirstReach;

// The tint of a wave is one more than its number, as 0 is no tint.
static uint8_t wave_tint(unsigned wave)
{
    return (uint8_t)MIN(wave + 1, WALKER_TINT - 1);
}

// "after gold, red": the keys and switches that first come within reach in the wave before.
static void name_wave(Sample *sample, const Map *map, const FirstReach *reached, unsigned wave)
{
    size_t count = 0;
    Name last = NO_NAME;
    char *end = stpcpy(sample->text, "after ");
    for (Name name = 1; name <= (Name)map->name_count; name++) {
        if (reached[name].wave != wave - 1 || ++count > MOST_NAMES_A_WAVE)
            continue;
        end = stpcpy(stpcpy(end, count > 1 ? ", " : ""), map_name(map, name));
        last = name;
    }
    if (count == 0)
        (void)snprintf(sample->text, sizeof sample->text, "after more keys (round %u)", wave - 1);
    else if (count == 1)
        (void)snprintf(sample->text, sizeof sample->text, "after the %s %s", map_name(map, last),
                       reached[last].is_switch ? "switch" : "key");
    else if (count > MOST_NAMES_A_WAVE)
        (void)snprintf(end, sizeof sample->text - strlen(sample->text), " and %zu more",
                       count - MOST_NAMES_A_WAVE);
}

static void explain_waves(Picture *picture, const FirstReach *reached, const bool *present)
{
    for (unsigned wave = 1; wave <= MOST_WAVES_EXPLAINED; wave++) {
        Sample sample = {SAMPLE_TILE,
                         colour_mix(PAPER, wave_colour(wave - 1), WAVE_OPACITY / 255.0),
                         .text = "reachable from the start"};
        if (wave > 1)
            name_wave(&sample, picture->map, reached, wave);
        if (present[wave])
            scene_explain(picture, sample);
    }
    if (present[0])
        scene_explain(picture,
                      (Sample){SAMPLE_TILE, colour_mix(PAPER, UNREACHED, WAVE_OPACITY / 255.0),
                               .text = "never reachable"});
}

static void tint_waves(Picture *picture, const uint8_t *waves)
{
    const Map *map = picture->map;
    uint8_t *tints = scene_tints(picture);
    for (unsigned wave = 0; wave < TINT_COUNT - 1; wave++)
        picture->tint_colours[wave_tint(wave)] =
            colour_with_opacity(wave ? wave_colour(wave - 1) : UNREACHED, WAVE_OPACITY);
    bool present[UINT8_MAX + 1] = {0};
    FirstReach reached[MAX_NAMES + 1] = {0};
    for (Tile tile = 0; tints && tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        uint8_t wave = waves[tile];
        tints[tile] = wave_tint(wave);
        present[wave] = true;
        EACH_KIND(kind, map, map_kind(map, tile)) {
            FirstReach *first = &reached[kind->name];
            if ((kind->feature == KEY || kind->feature == SWITCH) && wave &&
                (!first->wave || wave < first->wave))
                *first = (FirstReach){wave, kind->feature == SWITCH};
        }
    }
    explain_waves(picture, reached, present);
}

static Colour finding_colour(const Finding *finding)
{
    return finding_severity(finding->kind) == SEVERITY_ERROR ? ALARM : CAUTION;
}

// A large walker need not stand on the link that it takes, so only its placements say where that
// leads. They are built when a proof first needs them.
static const Map *walked_map(Picture *picture, const Path *proof, Map *placements)
{
    Body body = {picture->options.walker};
    if (!body_is_large(body) || !memchr(proof->items, USE, proof->count))
        return picture->map;
    picture->failed |=
        !placements->tiles && !placements_build(placements, picture->map, body, &(Error){0});
    return picture->failed ? NULL : placements;
}

static void add_proof(Picture *picture, const Finding *finding, Map *placements)
{
    static const struct {
        Colour colour;
        const char *text;
    } PROOFS[FINDING_KIND_COUNT] = {
        [FINDING_LOCK_BYPASSED] = {CAUTION, "way around a lock"},
        [FINDING_SOFT_LOCK] = {ALARM, "way into a soft-lock"},
        [FINDING_NOT_REQUIRED] = {0x8a3fd1, "win without the key"},
        [FINDING_SEQUENCE_BREAK] = {0x0b93a0, "way to a key out of order"},
        [FINDING_TOO_SHORT] = {0x2160e0, "cheapest win"},
        [FINDING_TOO_LONG] = {0x2160e0, "cheapest win"},
    };
    const char *text = PROOFS[finding->kind].text;
    Sample sample = {SAMPLE_LINE, text ? PROOFS[finding->kind].colour : STONE};
    (void)snprintf(sample.text, sizeof sample.text, "%s", text ? text : "way there");
    scene_explain(picture, sample);
    PathPart whole = {finding->from, 0, finding->path.count,
                      .walked = walked_map(picture, &finding->path, placements)};
    if (whole.walked)
        line_add_steps(picture, &finding->path, whole,
                       (LineStyle){sample.colour, .thin = true, .lanes = true});
}

static void add_finding(Picture *picture, const Finding *finding, bool labelled)
{
    Callout callout = {finding->at, finding_colour(finding),
                       labelled ? finding_kind_name(finding->kind) : NULL};
    picture->failed |= !array_push(&picture->findings, callout);
    EACH(const Point, door, &finding->doors)
        picture->failed |= !array_push(&picture->findings, (Callout){*door, callout.colour});
    scene_explain(picture, callout.colour == ALARM
                               ? (Sample){SAMPLE_RING, ALARM, .text = "error"}
                               : (Sample){SAMPLE_RING, CAUTION, .text = "warning"});
}

static void set_audit_verdict(Picture *picture, const Audit *audit)
{
    size_t errors = audit_count(audit, SEVERITY_ERROR);
    size_t warnings = audit_count(audit, SEVERITY_WARNING);
    bool unfinished = audit->unfinished.code != ERROR_NONE;
    Buffer text = {0};
    if (errors > 0)
        buffer_printf(&text, "%zu error%s%s", errors, plural(errors), warnings ? ", " : "");
    if (warnings > 0)
        buffer_printf(&text, "%zu warning%s", warnings, plural(warnings));
    if (text.count == 0)
        buffer_text(&text, unfinished ? "unfinished" : "no findings");
    scene_set_verdict(picture, buffer_string(&text),
                      errors                   ? ALARM
                      : warnings || unfinished ? CAUTION
                                               : GOOD_GREEN);

    static const char *const OUTCOMES[] = {[WINNABLE_UNKNOWN] =
                                               "whether it can be won was not checked",
                                           [WINNABLE_NO] = "the level cannot be won",
                                           [WINNABLE_YES] = "the level can be won"};
    text.count = 0;
    buffer_text(&text, OUTCOMES[audit->winnable]);
    if (audit->winnable == WINNABLE_NO && picture->map->starts.count > 1)
        buffer_text(&text, " from every start");
    if (unfinished)
        buffer_text(&text, "; some checks could not be made");
    scene_add_detail(picture, &text);
}

static void list_finding(Picture *picture, const Finding *finding)
{
    Buffer text = {0};
    if (finding_has_place(finding->kind))
        buffer_printf(&text, "%s ", atlas_text(picture->map->atlas, finding->at).text);
    buffer_printf(&text, "%s: %s", finding_kind_name(finding->kind), finding->message);
    scene_add_detail(picture, &text);
}

void picture_add_audit(Picture *picture, const Audit *audit)
{
    set_audit_verdict(picture, audit);
    if (audit->waves)
        tint_waves(picture, audit->waves);
    // Where there is no room for all, errors come first, and a few of each kind stand for the rest.
    size_t total = audit->findings.count;
    size_t of_kind[FINDING_KIND_COUNT] = {0};
    size_t listed = 0;
    Map placements = {0};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--) {
        EACH(const Finding, finding, &audit->findings) {
            if (finding_severity(finding->kind) != (Severity)severity)
                continue;
            bool among_few = of_kind[finding->kind]++ < FEW_OF_A_KIND;
            bool labelled = among_few || total <= MOST_LABELLED;
            if (finding_has_place(finding->kind))
                add_finding(picture, finding, labelled);
            if (finding->path.count > 0 && labelled)
                add_proof(picture, finding, &placements);
            if (listed < MOST_FINDINGS_LISTED && (among_few || total <= MOST_FINDINGS_LISTED)) {
                list_finding(picture, finding);
                listed++;
            }
        }
    }
    map_free(&placements);
    if (listed < total) {
        Buffer text = {0};
        buffer_printf(&text, "and %zu more", total - listed);
        scene_add_detail(picture, &text);
    }
}
