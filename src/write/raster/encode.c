#include "write/raster/encode.h"

#include "base/interner.h"

#include <png.h>
#include <stdio.h>

#define SOURCE_KEY "doorpath map"

enum { FASTEST = 1, RECENT_BITS = 10 };

typedef struct {
    const RowImage *image;
    Colour *colours; // of one row
    png_byte *bytes;
    Interner palette;
    // Nearly every pixel has a colour that was looked up lately: its 24 bits, then its index.
    uint32_t recent[1 << RECENT_BITS];
} Encoder;

static png_color channels_of(Colour colour)
{
    return (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
}

static uint32_t *recent_entry(Encoder *encoder, uint32_t shifted_colour)
{
    return &encoder->recent[shifted_colour * 0x9e3779b1 >> (32 - RECENT_BITS)];
}

// False if there are too many colours for a palette, or memory is out.
static bool index_row(Encoder *encoder)
{
    const Colour *colours = encoder->colours;
    png_byte *bytes = encoder->bytes;
    for (int x = 0, width = encoder->image->width; x < width; x++) {
        uint32_t shifted = colours[x] << 8;
        uint32_t *entry = recent_entry(encoder, shifted);
        if ((*entry ^ shifted) > UINT8_MAX) {
            uint32_t index = interner_add(&encoder->palette, (Pair){shifted >> 8});
            if (index >= PNG_MAX_PALETTE_LENGTH)
                return false;
            *entry = shifted | index;
        }
        bytes[x] = (png_byte)*entry;
    }
    return true;
}

static bool collect_palette(Encoder *encoder)
{
    // An empty entry reads as black, so black's own must not be empty.
    *recent_entry(encoder, 0) = UINT32_MAX;
    const RowImage *image = encoder->image;
    for (int y = 0; y < image->height; y++) {
        image->make_row(image->context, y, encoder->colours);
        if (!index_row(encoder))
            return false;
    }
    return true;
}

// Two indexes to a byte halve the work of compressing.
static void pack_halves(png_byte *restrict packed, const png_byte *restrict indexes, size_t width)
{
    for (size_t i = 0; i < (width + 1) / 2; i++)
        packed[i] = (png_byte)(indexes[2 * i] << 4 | indexes[2 * i + 1]);
}

// `bits` is those of a pixel: 4, 8 or 24.
static const png_byte *make_bytes(Encoder *encoder, int y, int bits)
{
    const RowImage *image = encoder->image;
    size_t width = (size_t)image->width;
    image->make_row(image->context, y, encoder->colours);
    if (bits == 24) {
        for (size_t x = 0; x < width; x++)
            memcpy(encoder->bytes + 3 * x, (png_color[]){channels_of(encoder->colours[x])}, 3);
        return encoder->bytes;
    }
    (void)index_row(encoder); // every colour is known by now
    if (bits == 8)
        return encoder->bytes;
    pack_halves(encoder->bytes + width + 1, encoder->bytes, width);
    return encoder->bytes + width + 1;
}

// In writing, our arguments are valid, so libpng can only have run out of memory.
static void on_failure(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size)
{
    buffer_add(png_get_io_ptr(png), bytes, size);
}

static void set_text(png_structp png, png_infop info, const char *key, const char *text)
{
    png_text chunk = {PNG_ITXT_COMPRESSION_NONE, (png_charp)key, (png_charp)text};
    if (text && *text)
        png_set_text(png, info, &chunk, 1);
}

static void write_image(png_structp png, png_infop info, Encoder *encoder, bool indexed)
{
    const RowImage *image = encoder->image;
    uint32_t count = encoder->palette.count;
    int bits = !indexed ? 24 : count > 16 ? 8 : 4;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, MIN(bits, 8),
                 indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed) {
        png_color colours[PNG_MAX_PALETTE_LENGTH];
        for (uint32_t i = 0; i < count; i++)
            colours[i] = channels_of((Colour)interner_pair(&encoder->palette, i).wide);
        png_set_PLTE(png, info, colours, (int)count);
    }
    set_text(png, info, SOURCE_KEY, image->source);
    set_text(png, info, "Title", image->title);
    set_text(png, info, "Description", image->description);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, FASTEST);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, make_bytes(encoder, y, bits));
    png_write_end(png, NULL);
}

static bool try_write_image(png_structp png, png_infop info, Encoder *encoder)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    bool indexed = collect_palette(encoder);
    if (!indexed && encoder->palette.count <= PNG_MAX_PALETTE_LENGTH)
        return false;
    write_image(png, info, encoder, indexed);
    return true;
}

bool encode_png(const RowImage *image, Buffer *out)
{
    size_t width = (size_t)image->width;
    Encoder encoder = {image, memory_alloc(width, sizeof(Colour)), memory_zeroed(width, 3)};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_bytes, NULL);
    bool ready = encoder.colours && encoder.bytes && info;
    bool written = ready && try_write_image(png, info, &encoder);
    png_destroy_write_struct(&png, &info);
    interner_free(&encoder.palette);
    free(encoder.colours);
    free(encoder.bytes);
    return written && !out->failed;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    Span *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "");
    memcpy(bytes, rest->data, size);
    *rest = span_from(*rest, size);
}

// The chunks before the one that is cut short still count.
static void try_read_info(png_structp png, png_infop info)
{
    if (!setjmp(png_jmpbuf(png)))
        png_read_info(png, info);
}

bool encoded_source(Span start, char *source, size_t room)
{
    if (start.size == 0 || png_sig_cmp((png_const_bytep)start.data, 0, start.size) != 0)
        return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &start, take_bytes);
    if (info)
        try_read_info(png, info);
    png_textp texts = NULL;
    bool found = png_get_text(png, info, &texts, NULL) > 0 && strcmp(texts->key, SOURCE_KEY) == 0;
    if (found)
        (void)snprintf(source, room, "%s", texts->text);
    png_destroy_read_struct(&png, &info, NULL);
    return found;
}
