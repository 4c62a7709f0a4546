#include "write/png/encode.h"

#include "base/interner.h"

#include <png.h>

enum { FASTEST = 1 };

static png_color channels_of(Colour colour)
{
    return (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
}

// False if there are too many colours, or memory is out.
static bool collect_palette(Interner *palette, png_color *colours, const Canvas *canvas)
{
    const Colour *pixels = canvas->pixels;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        if (i > 0 && pixels[i] == pixels[i - 1])
            continue;
        uint32_t index = interner_add(palette, (Pair){pixels[i]});
        if (index >= PNG_MAX_PALETTE_LENGTH)
            return false;
        colours[index] = channels_of(pixels[i]);
    }
    return true;
}

static void pack_row(png_byte *row, const Colour *pixels, size_t width, const Interner *palette)
{
    for (size_t x = 0; x < width; x++) {
        if (!palette)
            memcpy(row + 3 * x, (png_color[]){channels_of(pixels[x])}, 3);
        else if (x > 0 && pixels[x] == pixels[x - 1])
            row[x] = row[x - 1];
        else
            row[x] = (png_byte)interner_find(palette, (Pair){pixels[x]});
    }
}

// Our arguments are valid, so libpng can only have run out of memory.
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

static bool write_image(png_structp png, png_infop info, const Canvas *canvas, Interner *palette,
                        png_byte *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_color colours[PNG_MAX_PALETTE_LENGTH];
    bool indexed = collect_palette(palette, colours, canvas);
    if (!indexed && palette->count <= PNG_MAX_PALETTE_LENGTH)
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed)
        png_set_PLTE(png, info, colours, (int)palette->count);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, FASTEST);
    png_write_info(png, info);
    size_t width = (size_t)canvas->width;
    for (size_t y = 0; y < (size_t)canvas->height; y++) {
        pack_row(row, canvas->pixels + y * width, width, indexed ? palette : NULL);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return true;
}

bool encode_png(const Canvas *canvas, Buffer *out)
{
    png_byte *row = memory_alloc((size_t)canvas->width, 3);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_bytes, NULL);
    Interner palette = {0};
    bool written = row && info && write_image(png, info, canvas, &palette, row);
    interner_free(&palette);
    png_destroy_write_struct(&png, &info);
    free(row);
    return (written && !out->failed) || memory_fail();
}
