#include "read/png/decoder.h"

#include "map/map.h"

enum { BEST_DEFLATE_RATIO = 1032, ADAM7_PASSES = 7 };

static void on_error(png_structp png, png_const_charp message)
{
    const Decoder *decoder = png_get_error_ptr(png);
    if (!decoder->out_of_memory)
        error_set(decoder->error, ERROR_INPUT, (Place){0},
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
    Decoder *decoder = png_get_mem_ptr(png);
    void *block = memory_alloc(size, 1);
    decoder->out_of_memory |= !block;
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

static void load_palette(Decoder *decoder)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int count = 0;
    int alpha_count = 0;
    (void)png_get_PLTE(decoder->png, decoder->info, &colours, &count);
    (void)png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, NULL);
    if (count == 0)
        png_error(decoder->png, "its palette is empty");
    for (int i = 0; i < count; i++)
        decoder->palette[i] = (Pixel)colours[i].red << 24 | (Pixel)colours[i].green << 16 |
                              (Pixel)colours[i].blue << 8 | (i < alpha_count ? alphas[i] : 0xff);
    decoder->palette_size = (size_t)count;
}

static void load_greys(Decoder *decoder)
{
    png_color_16p clear = NULL;
    (void)png_get_tRNS(decoder->png, decoder->info, NULL, NULL, &clear);
    unsigned white = (1U << decoder->index_bits) - 1;
    for (unsigned i = 0; i <= white; i++)
        decoder->palette[i] =
            i * 255 / white * 0x01010100 | (clear && (clear->gray & white) == i ? 0 : 0xff);
    decoder->palette_size = white + 1;
}

// Packed indices are spread by table, which is several times as fast as libpng's own unpacking.
static void choose_samples(Decoder *decoder)
{
    png_structp png = decoder->png;
    int type = png_get_color_type(png, decoder->info);
    unsigned depth = png_get_bit_depth(png, decoder->info);
    if (depth == 16 || (type != PNG_COLOR_TYPE_PALETTE && type != PNG_COLOR_TYPE_GRAY)) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        return;
    }
    decoder->index_bits = depth;
    if (type == PNG_COLOR_TYPE_PALETTE)
        load_palette(decoder);
    else
        load_greys(decoder);
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned i = 0; i < 8 / depth; i++)
            decoder->indices_of[byte][i] =
                (uint8_t)(byte >> (8 - depth * (i + 1)) & ((1U << depth) - 1));
}

static bool read_header(Decoder *decoder)
{
    png_structp png = decoder->png;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_check_for_invalid_index(png, 0);
    png_read_info(png, decoder->info);

    decoder->width = png_get_image_width(png, decoder->info);
    decoder->height = png_get_image_height(png, decoder->info);
    decoder->interlaced = png_get_interlace_type(png, decoder->info) != PNG_INTERLACE_NONE;
    if (!map_check_size(decoder->width, decoder->height, "pixels", decoder->error))
        return false;
    if (png_get_rowbytes(png, decoder->info) * decoder->height / BEST_DEFLATE_RATIO >
        decoder->unread.size)
        return fail(decoder->error, ERROR_INPUT,
                    "the PNG is cut short: it is too small to hold the %zu by %zu pixels that it "
                    "claims; export or copy it again",
                    decoder->width, decoder->height);

    choose_samples(decoder);
    png_read_update_info(png, decoder->info);
    decoder->stored = memory_zeroed(png_get_rowbytes(png, decoder->info), 1);
    decoder->unpacked = memory_alloc(decoder->width + sizeof decoder->indices_of[0], 1);
    return decoder->stored && decoder->unpacked;
}

bool decoder_open(Decoder *decoder, Span bytes, Error *error)
{
    *decoder = (Decoder){.unread = bytes, .error = error};
    decoder->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning,
                                            decoder, allocate, release);
    decoder->info = decoder->png ? png_create_info_struct(decoder->png) : NULL;
    if (!decoder->info)
        return false;
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    return read_header(decoder);
}

void decoder_close(Decoder *decoder)
{
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    free(decoder->stored);
    free(decoder->unpacked);
}

// Where the next scanline belongs; its count is 0 if the pass has no more.
static Scanline next_in_pass(const Decoder *decoder)
{
    size_t row = decoder->row_in_pass;
    unsigned pass = decoder->pass;
    Scanline line = {0, row, 1};
    if (decoder->interlaced)
        line = (Scanline){PNG_PASS_START_COL(pass), PNG_ROW_FROM_PASS_ROW(row, pass),
                          (size_t)1 << PNG_PASS_COL_SHIFT(pass)};
    if (line.y < decoder->height && line.x < decoder->width)
        line.count = (decoder->width - line.x + line.step - 1) / line.step;
    return line;
}

static const uint8_t *unpack(Decoder *decoder, size_t count)
{
    if (decoder->index_bits == 0 || decoder->index_bits == 8)
        return decoder->stored;
    size_t per_byte = 8 / decoder->index_bits;
    const uint8_t *byte = decoder->stored;
    uint8_t *out = decoder->unpacked;
    for (size_t i = 0; i < count; i += per_byte)
        memcpy(out + i, decoder->indices_of[*byte++], sizeof decoder->indices_of[0]);
    return out;
}

static void check_indices(const Decoder *decoder, const Scanline *line)
{
    if (decoder->palette_size == 0 || decoder->palette_size >= 1U << decoder->index_bits)
        return;
    uint8_t highest = 0;
    for (size_t i = 0; i < line->count; i++)
        highest = MAX(highest, line->samples[i]);
    if (highest >= decoder->palette_size)
        png_error(decoder->png, "a pixel's colour is not in its palette");
}

static bool read_scanline(Decoder *decoder, Scanline *line)
{
    for (; decoder->pass < (decoder->interlaced ? ADAM7_PASSES : 1); decoder->pass++) {
        *line = next_in_pass(decoder);
        if (line->count > 0) {
            png_read_row(decoder->png, decoder->stored, NULL);
            line->samples = unpack(decoder, line->count);
            check_indices(decoder, line);
            decoder->row_in_pass++;
            return true;
        }
        decoder->row_in_pass = 0;
    }
    png_read_end(decoder->png, NULL);
    return !decoder->out_of_memory;
}

bool decoder_next(Decoder *decoder, Scanline *line)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    return read_scanline(decoder, line);
}
