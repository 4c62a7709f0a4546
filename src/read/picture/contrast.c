#include "read/picture/contrast.h"

enum { MOST_LINES = 64, MOST_SAMPLED = 1 << 15 };

// One in so many is few, or small.
enum { FEW = 32 };

// The pitch is odd, so that it does not keep step with the lines of a maze.
static SampledLines choose_lines(size_t total, size_t length)
{
    size_t most = MAX(MIN(MOST_SAMPLED / length, MOST_LINES), 1);
    size_t pitch = (total + most - 1) / most | 1;
    size_t count = (total + pitch / 2) / pitch;
    return (SampledLines){length, pitch, count, memory_zeroed(3 * count * length, sizeof(Pixel))};
}

// Which row or column is kept in this place. One that is off the picture stays transparent.
static size_t line_kept_at(const SampledLines *lines, size_t place)
{
    return place / 3 * lines->pitch + lines->pitch / 2 + place % 3 - 1;
}

bool sample_init(Sample *sample, size_t width, size_t height)
{
    *sample = (Sample){choose_lines(height, width), choose_lines(width, height)};
    return sample->rows.pixels && sample->columns.pixels;
}

void sample_add(Sample *sample, const Decoder *decoder, const Scanline *line)
{
    const SampledLines *rows = &sample->rows;
    const SampledLines *columns = &sample->columns;
    for (size_t place = 0; place < 3 * rows->count; place++)
        for (size_t i = 0; line_kept_at(rows, place) == line->y && i < line->count; i++)
            rows->pixels[place * rows->length + line->x + i * line->step] =
                scanline_pixel(decoder, line, i);
    for (size_t place = 0; place < 3 * columns->count; place++) {
        size_t x = line_kept_at(columns, place);
        if (x < rows->length && (x & (line->step - 1)) == line->x)
            columns->pixels[place * columns->length + line->y] =
                scanline_pixel(decoder, line, line->step == 1 ? x : x / line->step);
    }
}

void sample_free(Sample *sample)
{
    free(sample->rows.pixels);
    free(sample->columns.pixels);
}

// Counts by lightness.
typedef struct {
    Colours *colours;
    bool with_colours;
    size_t strokes[256];
    size_t gaps[256];
    size_t area[256];
    size_t border[256];
    size_t steps[256]; // by the difference between neighbours
    size_t cut_edges;
} Tally;

static size_t sum(const size_t counts[256], int from, int before)
{
    size_t total = 0;
    for (int value = MAX(from, 0); value < before; value++)
        total += counts[value];
    return total;
}

// The lightness that this share of the counts in a range do not exceed.
static int quantile(const size_t counts[256], int from, int before, double share)
{
    double wanted = share * (double)sum(counts, from, before);
    size_t so_far = counts[from];
    while (from < before - 1 && (so_far == 0 || (double)so_far < wanted))
        so_far += counts[++from];
    return from;
}

// What a legend makes wall counts as black, and floor as white. Other things are left out, as -1.
static int value_of(const Tally *tally, Pixel pixel)
{
    Colours *colours = tally->colours;
    const Shade *shade = colours_shade(colours, pixel);
    Feature feature = shade->spec->kind.feature;
    if (shade->spec->entry || (pixel & 0xff) < LEAST_OPAQUE)
        return feature == WALL ? 0 : feature == FLOOR && !shade->spec->marker ? 255 : -1;
    bool counts = colours_is_plain(colours, shade) && (shade->hue == NO_HUE || tally->with_colours);
    return counts ? colour_lightness(pixel_over_white(pixel)) : -1;
}

// A line that only grazes a wall sees it pale, so a stroke is as dark as any pixel around it.
static int darkest_around(const Tally *tally, const Pixel *three, size_t length, size_t at)
{
    int darkest = 255;
    for (const Pixel *line = three; line < three + 3 * length; line += length) {
        for (size_t i = at - (at > 0); i <= at + 1 && i < length; i++) {
            int value = line[i] ? value_of(tally, line[i]) : -1;
            darkest = value < 0 ? darkest : MIN(darkest, value);
        }
    }
    return darkest;
}

static void tally_line(Tally *tally, const Pixel *three, size_t length, int contrast)
{
    enum { UNSURE, IN_STROKE, IN_GAP } state = UNSURE;
    int darkest = 255;
    int lightest = 0;
    size_t darkest_at = 0;
    int before = 0;
    for (size_t i = 0; i < length; i++) {
        int value = value_of(tally, three[length + i]);
        if (value < 0)
            continue;
        tally->area[value]++;
        tally->steps[abs(value - before)]++;
        before = value;
        tally->cut_edges += i > 0 && ((three[length + i] ^ three[length + i - 1]) & LEAST_OPAQUE);
        tally->border[value] += i == 0 || i == length - 1;
        lightest = MAX(lightest, value);
        if (state != IN_GAP && value >= darkest + contrast) {
            tally->strokes[MIN(darkest, darkest_around(tally, three, length, darkest_at))]++;
            state = IN_GAP;
            lightest = value;
        } else if (state != IN_STROKE && value <= lightest - contrast) {
            tally->gaps[lightest]++;
            state = IN_STROKE;
            darkest = 255;
        }
        darkest_at = value < darkest ? i : darkest_at;
        darkest = MIN(darkest, value);
    }
    if (state == IN_STROKE)
        tally->strokes[MIN(darkest, darkest_around(tally, three, length, darkest_at))]++;
    tally->gaps[lightest] += state == IN_GAP;
}

static void tally_sample(Tally *tally, const Sample *sample, int contrast)
{
    *tally = (Tally){tally->colours, tally->with_colours};
    const SampledLines *both[] = {&sample->rows, &sample->columns};
    for (size_t way = 0; way < LENGTH(both); way++)
        for (size_t i = 0; i < both[way]->count; i++)
            tally_line(tally, both[way]->pixels + 3 * i * both[way]->length, both[way]->length,
                       contrast);
}

static double share_below(const size_t counts[256], int value)
{
    return (double)sum(counts, 0, value) / (double)MAX(sum(counts, 0, 256), 1);
}

// How far a stroke must differ from the gaps beside it, to be no mere grain in the paper.
static int find_contrast(const Tally *tally)
{
    enum { LEAST_CONTRAST = 24, GRAINS = 18 };
    int range = quantile(tally->area, 0, 256, 1) - quantile(tally->area, 0, 256, 0);
    int grain = quantile(tally->steps, 0, 256, 0.25);
    int share = tally->colours->is_lossy ? 4 : 5; // compression leaves echoes beside each line
    return MAX(MAX(range / share, LEAST_CONTRAST), MIN(GRAINS * grain, range / 2));
}

// A thin line is paler where it falls between two pixels, but then every shade occurs.
static bool has_two_inks(const Tally *tally, size_t dark, size_t pale)
{
    enum { SAME_INK = 64 };
    int usual_pale = quantile(tally->strokes, USUAL_THRESHOLD, 256, 0.5);
    return FEW * dark > pale &&
           4 * sum(tally->strokes, usual_pale - SAME_INK, USUAL_THRESHOLD) < pale;
}

Contrast contrast_measure(const Sample *sample, Colours *colours, bool with_colours)
{
    // Where the sample has strokes paler than this, a thin line may well break at the usual
    // threshold.
    enum { SURELY_DARK = 80 };
    Tally tally = {colours, with_colours};
    tally_sample(&tally, sample, 256);
    tally_sample(&tally, sample, find_contrast(&tally));
    size_t dark = sum(tally.strokes, 0, USUAL_THRESHOLD);
    size_t pale = sum(tally.strokes, USUAL_THRESHOLD, 256);
    if (dark + pale == 0)
        return (Contrast){.is_usual = true,
                          .is_cut_out =
                              !colours->symbols->transparent &&
                              tally.cut_edges > 3 * (sample->rows.count + sample->columns.count)};

    // The threshold lies halfway from the palest stroke to the darkest gap. A stroke that is nearer
    // to the paper than to the ink is a smudge, unless there is a second ink. So is such a gap.
    int ink = quantile(tally.strokes, 0, 256, 0.5);
    int paper = quantile(tally.gaps, ink, 256, 0.8);
    bool two_inks = has_two_inks(&tally, dark, pale);
    int palest = quantile(tally.strokes, 0, two_inks ? 256 : (2 * ink + 3 * paper) / 5 + 1, 0.995);
    int threshold =
        (palest + quantile(tally.gaps, MAX(palest, (ink + paper) / 2), 256, 0.05) + 1) / 2;
    bool keeps_gaps = FEW * sum(tally.gaps, threshold, USUAL_THRESHOLD) < dark + pale;
    bool is_usual = keeps_gaps && (palest < SURELY_DARK || (two_inks && FEW * pale < dark));
    size_t side = MAX(sample->rows.length, sample->columns.length);
    return (Contrast){.threshold = threshold,
                      .is_usual = is_usual,
                      .has_two_inks = two_inks && !is_usual && threshold > USUAL_THRESHOLD,
                      .has_thin_gaps =
                          FEW * sum(tally.area, threshold, 256) < side * sum(tally.gaps, 0, 256),
                      .dark = ink,
                      .light = paper,
                      .dark_share = share_below(tally.area, threshold),
                      .dark_border = share_below(tally.border, threshold)};
}
