#include "read/picture/picture.h"

#include "read/picture/paint.h"
#include "read/picture/ros.h"
#include "read/stream/file.h"
#include "read/stream/foreign.h"

#include <stdio.h>

// Colours with no meaning are stray if they have a pixel in so many at most, in such small patches.
enum { STRAY_SHARE = 500, STRAY_PATCH = 6 };

// Compression breaks a pale wall up into many patches of its hue.
enum { MOST_LOSSY_PATCHES = 16 };

// The greys in which a robot saves its map.
enum { ROBOT_UNKNOWN = 205, ROBOT_FREE = 254 };

typedef struct {
    Painting painting;
    Scheme scheme;
    Patches patches[NO_HUE];
    bool has_unknown_colours;
    bool has_blue_dot;
    Contrast contrast; // of the greys; zeroed unless they were reviewed
    Advice advice;
    Legend guesses;
} Picture;

// An inspection goes on, since it is how one finds out what to say.
static bool refuse(Reading *reading, const char *doubt)
{
    if (!reading->inspection)
        return fail(reading->error, ERROR_INPUT, "%s", doubt);
    note_at(reading->notes, place_in(reading, 0, 0), "%s", doubt);
    return true;
}

static bool has_dark_walls(const Colours *colours)
{
    bool has = memchr(colours->seen_greys, true,
                      colours->is_lossy ? USUAL_THRESHOLD / 2 : USUAL_THRESHOLD) != NULL;
    EACH(const TileSpec, spec, &colours->symbols->specs)
        has |= spec->interned && spec->kind.feature == WALL;
    return has;
}

// A hue that makes a large patch has no meaning after all, and beside colours that have none, no
// colour is taken for a built-in one that it only resembles. With a threshold those are all read by
// their lightness, except for a dot of a marker's hue.
static bool review_hues(Picture *picture)
{
    Painting *painting = &picture->painting;
    Patches *patches = picture->patches;
    for (Hue hue = RED; hue < NO_HUE; hue++) {
        if (!patches_measure(&painting->hued[hue], &patches[hue]))
            return false;
        picture->has_blue_dot |= hue == BLUE && patches[hue].is_dot;
        patches[hue].is_dot &= hue == RED || hue == GREEN;
        patches[hue].has_large &= hue != CYAN || !has_dark_walls(&painting->colours); // else a lake
        patches[hue].has_large |= painting->decoder.is_lossy && !patches[hue].is_dot &&
                                  hue != OFF_HUE && patches[hue].count > MOST_LOSSY_PATCHES;
        picture->has_unknown_colours |= patches[hue].has_large;
    }
    size_t unknown = painting->unknown_pixels;
    picture->has_unknown_colours |=
        unknown > painting->decoder.width * painting->decoder.height / STRAY_SHARE ||
        unknown > STRAY_PATCH * patches[OFF_HUE].count;
    bool has_threshold = painting->reading->options->threshold >= 0;
    for (Hue hue = RED; picture->has_unknown_colours && hue < OFF_HUE; hue++)
        if (patches[hue].count > 0 && !(has_threshold && patches[hue].is_dot))
            picture->scheme.trust[hue] = patches[hue].has_large ? TRUST_NOTHING : TRUST_PURE_COLOUR;
    picture->has_unknown_colours &= !has_threshold;
    return true;
}

static bool has_robot_greys(const Colours *colours)
{
    const bool *seen = colours->seen_greys;
    for (int grey = 1; grey < ROBOT_FREE; grey++)
        if (seen[grey] != (grey == ROBOT_UNKNOWN))
            return false;
    return seen[ROBOT_FREE] || (seen[255] && seen[0]);
}

static bool review_greys(Picture *picture)
{
    Painting *painting = &picture->painting;
    if (has_robot_greys(&painting->colours)) {
        picture->scheme.threshold = ROBOT_UNKNOWN + 1;
        return true;
    }
    Contrast contrast = picture->contrast =
        contrast_measure(&painting->sample, &painting->colours, false);
    if (contrast.is_cut_out)
        return refuse(
            painting->reading,
            "the picture has nothing dark, but light lines on a transparent ground; "
            "use " SETTING_LEGEND_ENTRY " " SETTING_QUOTED(
                "#ffffff=wall") " " SETTING_COLOUR_TOLERANCE " 127 if "
                                "they are its walls, or else name what is: " SETTING_LEGEND_ENTRY
                                " " SETTING_QUOTED("transparent=?"));
    if (!contrast.has_two_inks) {
        picture->scheme.threshold = contrast.is_usual ? USUAL_THRESHOLD : contrast.threshold;
        return true;
    }
    char doubt[256];
    (void)snprintf(
        doubt, sizeof doubt,
        "besides its dark walls the picture has paler grey ones; use " SETTING_WALL_THRESHOLD
        " %d if those are walls too, or " SETTING_WALL_THRESHOLD " %d if they are floor",
        contrast.threshold, USUAL_THRESHOLD);
    return refuse(painting->reading, doubt);
}

// What the tiles at some depth from the edge of the map hold.
typedef struct {
    size_t tiles;
    size_t walls;
    size_t gaps; // runs of other tiles that follow a wall
} Ring;

static Ring survey_ring(const Map *map, int depth)
{
    Ring ring = {0};
    int lengths[] = {map->width - 1 - 2 * depth, map->height - 1 - 2 * depth};
    if (lengths[0] < 2 || lengths[1] < 2)
        return ring;
    Tile tile = map_tile(map, (Point){depth, depth});
    for (int side = 0; side < 4; side++) {
        for (int i = 0; i < lengths[side % 2]; i++, ring.tiles++) {
            bool after_wall = map_is_wall(map, tile);
            tile = map_step(map, tile, turned(EAST, 2 * side));
            ring.walls += map_is_wall(map, tile);
            ring.gaps += after_wall && !map_is_wall(map, tile);
        }
    }
    return ring;
}

// Whether the light edge of the picture is an outer wall, and not a margin. Walls join it in many
// places, or are thin. A margin joins only a maze's few openings, which lead to wide passages.
static bool has_light_frame(const Map *map, double dark_share)
{
    int depth = 0;
    Ring ring = survey_ring(map, 0);
    while (ring.tiles > 0 && 10 * ring.walls < ring.tiles &&
           depth <= MIN(map->width, map->height) / 8)
        ring = survey_ring(map, ++depth);
    if (depth == 0 || 3 * ring.walls < 2 * ring.tiles)
        return false;
    // The blurred edge of a thick wall has gaps too, but they go no deeper.
    size_t joins = MIN(ring.gaps, survey_ring(map, depth + 1).gaps);
    double inner = (1 - 2.0 * depth / map->width) * (1 - 2.0 * depth / map->height);
    return joins >= 5 ? dark_share > 0.4 : joins > 0 && dark_share > MAX(0.5, 0.75 * inner);
}

static bool is_walled_in(const Map *map, const PointSet *pixels, size_t cell)
{
    size_t size = pixels->width * pixels->height;
    for (size_t i = 0;
         pixels->bits && i < size && (i = bits_next(pixels->bits, i, size - 1)) != SIZE_MAX; i++) {
        for (Direction side = NORTH; side <= NORTHWEST; side += 2) {
            Point next =
                point_step((Point){(int)(i % pixels->width), (int)(i / pixels->width)}, side);
            if ((size_t)next.x < pixels->width && (size_t)next.y < pixels->height &&
                !bits_test(pixels->bits, (size_t)next.y * pixels->width + (size_t)next.x) &&
                !map_is_wall(map, map_tile(map, (Point){next.x / (int)cell, next.y / (int)cell})))
                return false;
        }
    }
    return pixels->bits != NULL;
}

// Light walls on a dark floor show by their frame, or by both markers standing in the dark. If the
// picture is merely dark, the advice is kept for when its ends turn out to be wrong.
static bool review_dark_floor(Painting *painting, Contrast contrast)
{
    Reading *reading = painting->reading;
    const Map *map = reading->map;
    if (contrast.dark_share <= 0.4 || !painting->colours.wall.interned)
        return true;
    char swap[sizeof reading->source->other_reading];
    (void)snprintf(swap, sizeof swap,
                   "if its walls are the light lines, use " SETTING_LEGEND_ENTRY
                   " " SETTING_QUOTED("#%06x=wall") " " SETTING_LEGEND_ENTRY " " SETTING_QUOTED(
                       "#%06x=floor") " " SETTING_COLOUR_TOLERANCE " %d",
                   (unsigned)contrast.light * 0x010101, (unsigned)contrast.dark * 0x010101,
                   MIN((contrast.light - contrast.dark) / 2 + 1, 127));
    bool is_dark = contrast.dark_share > 0.6;
    if (is_dark)
        memcpy(reading->source->other_reading, swap, sizeof swap);
    if (!has_light_frame(map, contrast.dark_share) &&
        !(is_dark && is_walled_in(map, &painting->starts, painting->cell) &&
          is_walled_in(map, &painting->goals, painting->cell)))
        return true;
    char doubt[2 * sizeof swap];
    (void)snprintf(doubt, sizeof doubt,
                   "the picture seems to have a dark floor; %s (if they are the dark ones, "
                   "give " SETTING_WALL_THRESHOLD " %d)",
                   swap, painting->colours.scheme.threshold);
    return refuse(reading, doubt);
}

// Counts the colours. Then it fails with advice, or for an inspection paints the guesses.
static bool explain(Picture *picture)
{
    Painting *painting = &picture->painting;
    Reading *reading = painting->reading;
    Advice *advice = &picture->advice;
    if (!painting_run(painting, picture->scheme, advice))
        return false;
    advice_guess_colours(advice, &painting->colours, &painting->sample,
                         picture->has_unknown_colours ? picture->patches : NULL);
    if (!reading->inspection) {
        Buffer message = {0};
        advice_write_colours(advice, &message);
        bool has_large = false;
        for (Hue hue = RED; hue < OFF_HUE; hue++)
            has_large |= picture->patches[hue].has_large;
        if (has_large && !advice->threshold)
            buffer_text(&message, "; a patch so large may be terrain or a wall, whatever its hue, "
                                  "and for tiles of many pixels there is " SETTING_CELL_SIZE);
        return reading_fail(reading, place_in(reading, 0, 0), &message);
    }
    reading->inspection->tolerance = advice->tolerance;
    reading->inspection->threshold = advice->threshold;
    if (!advice_list_colours(advice, reading->inspection) ||
        !advice_make_colour_legend(advice, &picture->guesses, reading->error))
        return false;
    if (!picture->has_unknown_colours)
        return true;
    Scheme *scheme = &picture->scheme;
    scheme->tolerance = MAX(scheme->tolerance, advice->tolerance);
    scheme->threshold = advice->threshold ? advice->threshold : scheme->threshold;
    for (Hue hue = RED; hue < OFF_HUE; hue++)
        if (advice->threshold && picture->patches[hue].is_dot)
            scheme->trust[hue] = TRUST_HUE;
    const Legend *legends[LEGEND_SOURCES] = {&picture->guesses, reading->file->folder_legend,
                                             reading->options->legend};
    symbol_table_free(&reading->symbols);
    return symbol_table_init(&reading->symbols, legends) && painting_run(painting, *scheme, NULL);
}

// Blending and compression leave specks of a marker's hue around it.
static bool place_markers(Picture *picture, PointSet *pixels, Hue hue, Marker marker)
{
    Painting *painting = &picture->painting;
    const Patches *patches = &picture->patches[hue];
    bool has_specks =
        patches->is_dot && (painting->decoder.is_lossy || painting->unknown_pixels > 0);
    size_t least = has_specks ? patches->largest / SPECK_SHARE + 1 : 0;
    return patches_place_markers(painting->reading, pixels, least, &painting->walls, marker);
}

static bool read_pixels(Picture *picture, const Occupancy *occupancy)
{
    Painting *painting = &picture->painting;
    Reading *reading = painting->reading;
    const ReadOptions *options = reading->options;
    bool is_unsaid = options->threshold < 0 && options->grey_cost == 0 && !occupancy;
    Scheme first = {options->threshold < 0 ? USUAL_THRESHOLD : options->threshold,
                    options->tolerance, .occupancy = occupancy};
    picture->scheme = first;
    if (!reading_learn_meanings(reading, "") || !painting_run(painting, first, NULL) ||
        !review_hues(picture))
        return false;
    reading_note_unusable(reading, "write a colour as #rrggbb");
    is_unsaid &= !picture->has_unknown_colours;
    if (is_unsaid && !review_greys(picture))
        return false;

    if (picture->has_unknown_colours || reading->inspection) {
        if (!explain(picture))
            return false;
    } else if (picture->scheme.threshold != first.threshold ||
               memcmp(picture->scheme.trust, first.trust, sizeof first.trust) != 0) {
        if (!painting_run(painting, picture->scheme, NULL))
            return false;
    }
    reading->source->taken_as_is = occupancy || has_robot_greys(&painting->colours);
    if (!review_dark_floor(painting, picture->contrast))
        return false;
    if (picture->has_blue_dot && !painting->starts.bits != !painting->goals.bits)
        (void)snprintf(reading->source->other_reading, sizeof reading->source->other_reading,
                       "if the blue dot is an end and not a door, use " SETTING_LEGEND_ENTRY
                       " " SETTING_QUOTED("#0000ff=%s") " " SETTING_COLOUR_TOLERANCE " 127",
                       painting->starts.bits ? "goal" : "start");
    return place_markers(picture, &painting->starts, GREEN, START_MARKER) &&
           place_markers(picture, &painting->goals, RED, GOAL_MARKER);
}

static bool read_robot_map(Picture *picture)
{
    Painting *painting = &picture->painting;
    Reading *reading = painting->reading;
    RosMap ros;
    if (!ros_parse(&ros, reading->file, reading->error))
        return false;
    FileStatus status;
    if (system_status(ros.picture, &status) != 0 || status.type != FILE_REGULAR)
        return fail(
            reading->error, ERROR_INPUT,
            "its picture, %s, is no file that can be read; put it there, or correct 'image'",
            ros.picture);
    Buffer bytes = {0};
    bool done = file_read(ros.picture, &bytes, reading->error);
    painting->bytes = buffer_span(&bytes);
    done = done && read_pixels(picture, &ros.occupancy);
    if (done) {
        Frame *frame = &reading->source->frame;
        *frame = ros.frame;
        frame->tile *= (double)painting->cell;
        frame->rows = (double)painting->decoder.height / (double)painting->cell;
    } else if (reading->error->code) {
        (void)error_finish(reading->error, (Place){.file = ros.picture});
    }
    buffer_free(&bytes);
    return done;
}

const char *picture_detect(Span bytes)
{
    const char *format = foreign_picture_format(bytes);
    return format ? format : ros_test(bytes) ? "ros" : NULL;
}

bool picture_read(Reading *reading)
{
    Picture *picture = memory_zeroed(1, sizeof *picture);
    if (!picture)
        return false;
    Span bytes = reading->file->bytes;
    picture->painting.reading = reading;
    picture->painting.bytes = bytes;
    bool done =
        foreign_picture_format(bytes) ? read_pixels(picture, NULL) : read_robot_map(picture);
    painting_clear(&picture->painting);
    advice_free(&picture->advice);
    if (picture->guesses.count > 0) { // the table points into them
        symbol_table_free(&reading->symbols);
        reading->symbols = (SymbolTable){0};
    }
    legend_free(&picture->guesses);
    free(picture);
    return done;
}
