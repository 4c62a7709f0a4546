// What colours whole areas of a picture: a search, a field's costs, and an audit with its findings.
#include "base/number.h"
#include "write/png/line.h"
#include "write/png/picture.h"

#include <stdio.h>

enum { SEARCHED = 0xb277f0, UNREACHED = 0xd3d4d8, HEAT_SHADES = 160 };
enum { SEARCH_OPACITY = 75, WAVE_OPACITY = 215 };
enum { MOST_WAVES_EXPLAINED = 12, MOST_NAMES_A_WAVE = 3, MOST_FINDINGS_LISTED = 12 };

static Colour with_opacity(Colour colour, uint32_t opacity)
{
    return opacity << 24 | colour;
}

void picture_add_search(Picture *picture, const Word *searched)
{
    uint8_t *tints = scene_tints(picture);
    picture->tint_colours[1] = with_opacity(SEARCHED, SEARCH_OPACITY);
    for (size_t first = 0; tints && first < picture->map->size; first += WORD_BITS)
        for (Word word = searched[first / WORD_BITS]; word;)
            tints[first + word_take_lowest(&word)] = 1;
    scene_explain(picture,
                  (Sample){SAMPLE_TILE, colour_mix(PAPER, SEARCHED, SEARCH_OPACITY / 255.0),
                           .text = "searched"});
}

void picture_add_field(Picture *picture, const Field *field)
{
    const Map *map = picture->map;
    uint8_t *tints = scene_tints(picture);
    for (int i = 0; i < HEAT_SHADES; i++)
        picture->tint_colours[1 + i] = OPAQUE | heat_colour(i / (HEAT_SHADES - 1.0));
    picture->tint_colours[1 + HEAT_SHADES] = OPAQUE | UNREACHED;
    double shades_a_cost = field->greatest > 0 ? (HEAT_SHADES - 1) / field->greatest : 0;
    bool any_unreached = false;
    for (Tile tile = 0; tints && tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        double cost = field->costs[tile];
        tints[tile] = (uint8_t)(1 + (isfinite(cost) ? lrint(cost * shades_a_cost) : HEAT_SHADES));
        any_unreached |= !isfinite(cost);
        if (cost == 0) {
            Point goal = map_point(map, tile);
            picture_add_ends(picture, NULL, &(Points){&goal, 1});
        }
    }
    if (any_unreached)
        scene_explain(picture, (Sample){SAMPLE_TILE, UNREACHED, .text = "no route to a goal"});
    picture->caption.shade_count = HEAT_SHADES;
    picture->caption.greatest = field->greatest;
    scene_set_verdict(picture, "field", STONE);
    Buffer text = {0};
    buffer_printf(&text, "the cost from each tile to the nearest goal, at most %s",
                  number_text(field->greatest).text);
    scene_add_detail(picture, &text);
}

// The tint of a wave is one more than its number, as 0 is no tint.
static uint8_t wave_tint(unsigned wave)
{
    return (uint8_t)MIN(wave + 1, TINT_COUNT - 1);
}

// "after gold, red": the keys and switches that first come within reach in the wave before.
static void name_wave(Sample *sample, const Map *map, const uint8_t *first_waves, unsigned wave)
{
    size_t count = 0;
    char *end = stpcpy(sample->text, "after ");
    for (Name name = 1; name <= (Name)map->name_count; name++) {
        if (first_waves[name] != wave - 1 || ++count > MOST_NAMES_A_WAVE)
            continue;
        end = stpcpy(stpcpy(end, count > 1 ? ", " : ""), map_name(map, name));
    }
    if (count == 0)
        (void)snprintf(sample->text, sizeof sample->text, "after more keys (round %u)", wave - 1);
    else if (count > MOST_NAMES_A_WAVE)
        (void)snprintf(end, sizeof " and 4096 more", " and %u more",
                       (unsigned)(count - MOST_NAMES_A_WAVE) % 10000);
}

static void explain_waves(Picture *picture, const uint8_t *first_waves, const bool *present)
{
    for (unsigned wave = 1; wave <= MOST_WAVES_EXPLAINED; wave++) {
        Sample sample = {SAMPLE_TILE,
                         colour_mix(PAPER, wave_colour(wave - 1), WAVE_OPACITY / 255.0),
                         .text = "reachable from the start"};
        if (wave > 1)
            name_wave(&sample, picture->map, first_waves, wave);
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
            with_opacity(wave ? wave_colour(wave - 1) : UNREACHED, WAVE_OPACITY);
    bool present[UINT8_MAX + 1] = {0};
    uint8_t first_waves[MAX_NAMES + 1] = {0};
    for (Tile tile = 0; tints && tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        uint8_t wave = waves[tile];
        tints[tile] = wave_tint(wave);
        present[wave] = true;
        const Kind *kind = map_kind(map, tile);
        uint8_t *first = &first_waves[kind->name];
        if ((kind->feature == KEY || kind->feature == SWITCH) && wave && (!*first || wave < *first))
            *first = wave;
    }
    explain_waves(picture, first_waves, present);
}

static void add_finding(Picture *picture, const Finding *finding)
{
    Colour colour = ALARM;
    picture->failed |= !array_push(
        &picture->callouts, (Callout){finding->at, colour, finding_kind_name(finding->kind)});
    EACH(const Point, door, &finding->doors)
        picture->failed |= !array_push(&picture->callouts, (Callout){*door, colour});
    if (finding->path.count == 0)
        return;
    line_draw_steps(picture, &finding->path, (PathPart){finding->from, 0, finding->path.count},
                    (LineStyle){colour, .thin = true, .lanes = true});
    scene_explain(picture, (Sample){SAMPLE_LINE, colour, .text = "the way there"});
}

static void describe_audit(Picture *picture, const Audit *audit)
{
    size_t count = audit->findings.count;
    char verdict[32] = "no findings";
    if (count > 0)
        (void)snprintf(verdict, sizeof verdict, "%zu finding%s", count, plural(count));
    scene_set_verdict(picture, verdict, count ? ALARM : GOOD_GREEN);
    for (size_t i = 0; i < MIN(count, MOST_FINDINGS_LISTED + 1); i++) {
        const Finding *finding = &audit->findings.items[i];
        Buffer text = {0};
        if (i == MOST_FINDINGS_LISTED && count > i + 1)
            buffer_printf(&text, "and %zu more", count - i);
        else
            buffer_printf(&text, "%d,%d %s: %s", finding->at.x, finding->at.y,
                          finding_kind_name(finding->kind), finding->message);
        scene_add_detail(picture, &text);
    }
}

void picture_add_audit(Picture *picture, const Audit *audit)
{
    describe_audit(picture, audit);
    if (audit->waves)
        tint_waves(picture, audit->waves);
    EACH(const Finding, finding, &audit->findings)
        add_finding(picture, finding);
}
