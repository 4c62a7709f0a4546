#include "read/picture/contrast.h"

enum { MOST_LINES = 64, MOST_SAMPLED = 1 << 18 };

// A stroke differs from the gaps beside it by this, and by a fifth of the picture's range.
enum { LEAST_CONTRAST = 24 };

// The pitch is odd, so that it does not keep step with the lines of a maze.
static int pitch_for(size_t across, size_t length)
{
    size_t lines = MAX(MIN(MOST_SAMPLED / length, MOST_LINES), 1);
    return (int)((across + lines - 1) / lines | 1);
}

bool sample_init(Sample *sample, size_t width, size_t height)
{
    Point pitch = {pitch_for(width, height), pitch_for(height, width)};
    Point count = {((int)width + pitch.x / 2) / pitch.x, ((int)height + pitch.y / 2) / pitch.y};
    *sample = (Sample){width,
                       height,
                       pitch,
                       count,
                       memory_alloc((size_t)count.y * width, sizeof(Pixel)),
                       memory_alloc((size_t)count.x * height, sizeof(Pixel))};
    return sample->rows && sample->columns;
}

void sample_add(Sample *sample, const Decoder *decoder, const Scanline *line)
{
    size_t across = (size_t)sample->pitch.x;
    size_t down = (size_t)sample->pitch.y;
    for (size_t i = 0; line->y % down == down / 2 && i < line->count; i++)
        sample->rows[line->y / down * sample->width + line->x + i * line->step] =
            scanline_pixel(decoder, line, i);
    Pixel *out = sample->columns + line->y;
    for (size_t x = across / 2; x < sample->width; x += across, out += sample->height)
        if (line->step == 1)
            *out = scanline_pixel(decoder, line, x);
        else if (x % line->step == line->x)
            *out = scanline_pixel(decoder, line, x / line->step);
}

void sample_free(Sample *sample)
{
    free(sample->rows);
    free(sample->columns);
}

// Counts by lightness.
typedef struct {
    size_t strokes[256];
    size_t gaps[256];
    size_t area[256];
    size_t border[256];
} Tally;

static size_t sum(const size_t counts[256], int from, int before)
{
    size_t total = 0;
    for (int value = MAX(from, 0); value < before; value++)
        total += counts[value];
    return total;
}

// The lightness that this share of the counts from `from` on do not exceed.
static int quantile(const size_t counts[256], int from, double share)
{
    double wanted = share * (double)sum(counts, from, 256);
    size_t so_far = counts[from];
    while (from < 255 && (so_far == 0 || (double)so_far < wanted))
        so_far += counts[++from];
    return from;
}

// What a legend makes wall counts as black, and floor as white. Other things are left out, as -1.
static int value_of(Colours *colours, Pixel pixel, bool with_colours)
{
    const Shade *shade = colours_shade(colours, pixel);
    Feature feature = shade->spec->kind.feature;
    if (shade->spec->entry || (pixel & 0xff) < LEAST_OPAQUE)
        return feature == WALL ? 0 : feature == FLOOR && !shade->spec->marker ? 255 : -1;
    bool counts = colours_is_plain(colours, shade) && (shade->hue == NO_HUE || with_colours);
    return counts ? colour_lightness(pixel_over_white(pixel)) : -1;
}

static void tally_line(Tally *tally, const Pixel *line, size_t length, Colours *colours,
                       bool with_colours, int contrast)
{
    enum { UNSURE, IN_STROKE, IN_GAP } state = UNSURE;
    int darkest = 255;
    int lightest = 0;
    for (size_t i = 0; i < length; i++) {
        int value = value_of(colours, line[i], with_colours);
        if (value < 0)
            continue;
        tally->area[value]++;
        tally->border[value] += i == 0 || i == length - 1;
        darkest = MIN(darkest, value);
        lightest = MAX(lightest, value);
        if (state != IN_GAP && value >= darkest + contrast) {
            tally->strokes[darkest]++;
            state = IN_GAP;
            lightest = value;
        } else if (state != IN_STROKE && value <= lightest - contrast) {
            tally->gaps[lightest]++;
            state = IN_STROKE;
            darkest = value;
        }
    }
    tally->strokes[darkest] += state == IN_STROKE;
    tally->gaps[lightest] += state == IN_GAP;
}

static void tally_sample(Tally *tally, const Sample *sample, Colours *colours, bool with_colours,
                         int contrast)
{
    *tally = (Tally){0};
    for (size_t i = 0; i < (size_t)sample->count.y; i++)
        tally_line(tally, sample->rows + i * sample->width, sample->width, colours, with_colours,
                   contrast);
    for (size_t i = 0; i < (size_t)sample->count.x; i++)
        tally_line(tally, sample->columns + i * sample->height, sample->height, colours,
                   with_colours, contrast);
}

static double share_below(const size_t counts[256], int value)
{
    return (double)sum(counts, 0, value) / (double)MAX(sum(counts, 0, 256), 1);
}

Contrast contrast_measure(const Sample *sample, Colours *colours, bool with_colours)
{
    enum { FEW = 32, SAME_INK = 64 };
    Tally tally;
    tally_sample(&tally, sample, colours, with_colours, 256);
    int range = quantile(tally.area, 0, 1) - quantile(tally.area, 0, 0);
    tally_sample(&tally, sample, colours, with_colours, MAX(range / 5, LEAST_CONTRAST));
    size_t dark = sum(tally.strokes, 0, USUAL_THRESHOLD);
    size_t pale = sum(tally.strokes, USUAL_THRESHOLD, 256);
    if (dark + pale == 0)
        return (Contrast){.is_usual = true};

    int ink = quantile(tally.strokes, 0, 0.995);
    int paper = quantile(tally.gaps, ink, 0.9);
    int threshold = (ink + paper + 1) / 2;
    // A thin line is paler where it falls between two pixels, but then every shade occurs.
    int usual_pale = quantile(tally.strokes, USUAL_THRESHOLD, 0.5);
    bool stand_apart =
        FEW * dark > pale && 4 * sum(tally.strokes, usual_pale - SAME_INK, USUAL_THRESHOLD) < pale;
    bool has_light = share_below(tally.gaps, USUAL_THRESHOLD) < 0.99;
    bool is_usual = has_light && (ink < USUAL_THRESHOLD || (stand_apart && FEW * pale < dark));
    return (Contrast){threshold,
                      is_usual,
                      stand_apart && !is_usual,
                      quantile(tally.strokes, 0, 0.5),
                      paper,
                      share_below(tally.area, threshold),
                      share_below(tally.border, threshold)};
}
