// PNG files of any colour type, depth and interlacing, through libpng.
#include "map/map.h"
#include "read/picture/decoder.h"

#include <png.h>

enum { BEST_DEFLATE_RATIO = 1032, ADAM7_PASSES = 7 };

typedef struct {
    Decoder *decoder;
    png_structp png;
    png_infop info;
    bool out_of_memory;
    bool interlaced;
    unsigned pass;
    size_t row_in_pass;
    unsigned index_bits;
    uint8_t *stored;
    uint8_t *unpacked;
    uint8_t indices_of[256][8]; // for each byte of packed indices
} Png;

static void on_error(png_structp png, png_const_charp message)
{
    const Png *file = png_get_error_ptr(png);
    if (!file->out_of_memory)
        error_set(file->decoder->error, ERROR_INPUT, (Place){0},
                  "the PNG is damaged (%s); export or copy it again", message);
    png_longjmp(png, 1);
}

// Of what libpng passes over, only lost transparency would change the map. A sample that
// is out of range is not lost: its spare high bits are masked off.
static void on_warning(png_structp png, png_const_charp message)
{
    if (span_starts_with(span_of(message), "tRNS") && !strstr(message, "alpha channel") &&
        !strstr(message, "out-of-range"))
        png_error(png, message);
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    Png *file = png_get_mem_ptr(png);
    void *block = memory_alloc(size, 1);
    file->out_of_memory |= !block;
    return block;
}

static void release(png_structp png, png_voidp block)
{
    (void)png;
    free(block);
}

static void read_bytes(png_structp png, png_bytep out, size_t size)
{
    Decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->unread.size)
        png_error(png, "the file is cut short");
    memcpy(out, decoder->unread.data, size);
    decoder->unread = span_from(decoder->unread, size);
}

static void load_palette(Png *file)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int count = 0;
    int alpha_count = 0;
    (void)png_get_PLTE(file->png, file->info, &colours, &count);
    (void)png_get_tRNS(file->png, file->info, &alphas, &alpha_count, NULL);
    if (count == 0)
        png_error(file->png, "its palette is empty");
    for (int i = 0; i < count; i++)
        file->decoder->palette[i] = (Pixel)colours[i].red << 24 | (Pixel)colours[i].green << 16 |
                                    (Pixel)colours[i].blue << 8 |
                                    (i < alpha_count ? alphas[i] : 0xff);
    file->decoder->palette_size = (size_t)count;
}

static void load_greys(Png *file)
{
    png_color_16p clear = NULL;
    (void)png_get_tRNS(file->png, file->info, NULL, NULL, &clear);
    unsigned white = (1U << file->index_bits) - 1;
    decoder_use_greys(file->decoder, white);
    if (clear)
        file->decoder->palette[clear->gray & white] &= ~(Pixel)0xff;
}

// Packed indices are spread by table, which is several times as fast as libpng's own unpacking.
static void choose_samples(Png *file)
{
    png_structp png = file->png;
    int type = png_get_color_type(png, file->info);
    unsigned depth = png_get_bit_depth(png, file->info);
    if (depth == 16 || (type != PNG_COLOR_TYPE_PALETTE && type != PNG_COLOR_TYPE_GRAY)) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        return;
    }
    file->index_bits = depth;
    if (type == PNG_COLOR_TYPE_PALETTE)
        load_palette(file);
    else
        load_greys(file);
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned i = 0; i < 8 / depth; i++)
            file->indices_of[byte][i] =
                (uint8_t)(byte >> (8 - depth * (i + 1)) & ((1U << depth) - 1));
}

static bool read_header(Png *file)
{
    Decoder *decoder = file->decoder;
    png_structp png = file->png;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_check_for_invalid_index(png, 0);
    png_read_info(png, file->info);

    decoder->width = png_get_image_width(png, file->info);
    decoder->height = png_get_image_height(png, file->info);
    file->interlaced = png_get_interlace_type(png, file->info) != PNG_INTERLACE_NONE;
    if (!map_check_size(decoder->width, decoder->height, "pixels", decoder->error))
        return false;
    if (png_get_rowbytes(png, file->info) * decoder->height / BEST_DEFLATE_RATIO >
        decoder->unread.size)
        return fail(decoder->error, ERROR_INPUT,
                    "the PNG is cut short: it is too small to hold the %zu by %zu pixels that it "
                    "claims; export or copy it again",
                    decoder->width, decoder->height);

    choose_samples(file);
    png_read_update_info(png, file->info);
    file->stored = memory_zeroed(png_get_rowbytes(png, file->info), 1);
    file->unpacked = memory_alloc(decoder->width + sizeof file->indices_of[0], 1);
    return file->stored && file->unpacked;
}

// Where the next scanline belongs; its count is 0 if the pass has no more.
static Scanline next_in_pass(const Png *file)
{
    const Decoder *decoder = file->decoder;
    size_t row = file->row_in_pass;
    unsigned pass = file->pass;
    Scanline line = {0, row, 1};
    if (file->interlaced)
        line = (Scanline){PNG_PASS_START_COL(pass), PNG_ROW_FROM_PASS_ROW(row, pass),
                          (size_t)1 << PNG_PASS_COL_SHIFT(pass)};
    if (line.y < decoder->height && line.x < decoder->width)
        line.count = (decoder->width - line.x + line.step - 1) / line.step;
    return line;
}

static const uint8_t *unpack(Png *file, size_t count)
{
    if (file->index_bits == 0 || file->index_bits == 8)
        return file->stored;
    size_t per_byte = 8 / file->index_bits;
    const uint8_t *byte = file->stored;
    uint8_t *out = file->unpacked;
    for (size_t i = 0; i < count; i += per_byte)
        memcpy(out + i, file->indices_of[*byte++], sizeof file->indices_of[0]);
    return out;
}

static void check_indices(const Png *file, const Scanline *line)
{
    const Decoder *decoder = file->decoder;
    if (decoder->palette_size == 0 || decoder->palette_size >= 1U << file->index_bits)
        return;
    uint8_t highest = 0;
    for (size_t i = 0; i < line->count; i++)
        highest = MAX(highest, line->samples[i]);
    if (highest >= decoder->palette_size)
        png_error(file->png, "a pixel's colour is not in its palette");
}

static bool read_scanline(Png *file, Scanline *line)
{
    for (; file->pass < (file->interlaced ? ADAM7_PASSES : 1); file->pass++) {
        *line = next_in_pass(file);
        if (line->count > 0) {
            png_read_row(file->png, file->stored, NULL);
            line->samples = unpack(file, line->count);
            check_indices(file, line);
            file->row_in_pass++;
            return true;
        }
        file->row_in_pass = 0;
    }
    png_read_end(file->png, NULL);
    return !file->out_of_memory;
}

static bool next_scanline(Decoder *decoder, Scanline *line)
{
    Png *file = decoder->state;
    if (setjmp(png_jmpbuf(file->png)))
        return false;
    return read_scanline(file, line);
}

static void close_png(void *state)
{
    Png *file = state;
    png_destroy_read_struct(&file->png, &file->info, NULL);
    free(file->stored);
    free(file->unpacked);
    free(file);
}

bool png_open(Decoder *decoder)
{
    Png *file = decoder->state = memory_zeroed(1, sizeof *file);
    if (!file)
        return false;
    decoder->next = next_scanline;
    decoder->close = close_png;
    file->decoder = decoder;
    file->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, file, on_error, on_warning, file,
                                         allocate, release);
    file->info = file->png ? png_create_info_struct(file->png) : NULL;
    if (!file->info)
        return false;
    if (setjmp(png_jmpbuf(file->png)))
        return false;
    return read_header(file);
}
