#include "write/png/encode.h"

#include <png.h>

enum { SLOT_BITS = 11, SLOT_COUNT = 1 << SLOT_BITS, FASTEST = 1 };

// A hash table from colour to index. Pixels are opaque, so 0 is free to mean an empty slot.
typedef struct {
    Colour slots[SLOT_COUNT];
    uint8_t indexes[SLOT_COUNT];
    png_color colours[PNG_MAX_PALETTE_LENGTH];
    int count;
} Palette;

static png_color channels_of(Colour colour)
{
    return (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
}

static uint32_t find_slot(const Palette *palette, Colour colour)
{
    uint32_t slot = colour * 0x9e3779b1 >> (32 - SLOT_BITS);
    while (palette->slots[slot] != colour && palette->slots[slot])
        slot = (slot + 1) % SLOT_COUNT;
    return slot;
}

// False if there are too many colours.
static bool collect_palette(Palette *palette, const Canvas *canvas)
{
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = find_slot(palette, canvas->pixels[i]);
        if (palette->slots[slot])
            continue;
        if (palette->count == PNG_MAX_PALETTE_LENGTH)
            return false;
        palette->slots[slot] = canvas->pixels[i];
        palette->indexes[slot] = (uint8_t)palette->count;
        palette->colours[palette->count++] = channels_of(canvas->pixels[i]);
    }
    return true;
}

static void pack_row(png_byte *row, const Colour *pixels, size_t width, const Palette *palette)
{
    for (size_t x = 0; x < width; x++) {
        if (palette) {
            row[x] = palette->indexes[find_slot(palette, pixels[x])];
        } else {
            png_color channels = channels_of(pixels[x]);
            memcpy(row + 3 * x, &channels, 3);
        }
    }
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return memory_alloc(size, 1);
}

static void on_release(png_structp png, png_voidp memory)
{
    (void)png;
    free(memory);
}

// Our arguments are sound, so libpng can only have run out of memory.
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

static void write_image(png_structp png, png_infop info, const Canvas *canvas, png_byte *row)
{
    Palette palette = {0};
    bool indexed = collect_palette(&palette, canvas);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed)
        png_set_PLTE(png, info, palette.colours, palette.count);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, FASTEST);
    png_write_info(png, info);
    size_t width = (size_t)canvas->width;
    for (size_t y = 0; y < (size_t)canvas->height; y++) {
        pack_row(row, canvas->pixels + y * width, width, indexed ? &palette : NULL);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static bool try_write_image(png_structp png, png_infop info, const Canvas *canvas, png_byte *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, canvas, row);
    return true;
}

bool encode_png(const Canvas *canvas, Buffer *out)
{
    png_byte *row = memory_alloc((size_t)canvas->width, 3);
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_failure, on_warning,
                                                NULL, on_allocate, on_release);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_bytes, NULL);
    bool written = row && info && try_write_image(png, info, canvas, row);
    png_destroy_write_struct(&png, &info);
    free(row);
    return written && !out->failed;
}
