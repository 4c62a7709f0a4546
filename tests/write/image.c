#include "image.h"

#include "write/png/name_styles.h"

Picture *image_start(const Fixture *fixture, int scale)
{
    Picture *picture = picture_create(&fixture->map, &fixture->source, "m",
                                      &(PictureOptions){scale, CAPTION_OFF}, &(Error){0});
    ck_assert_ptr_nonnull(picture);
    return picture;
}

Image image_decode(const Buffer *bytes)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&png, bytes->items, bytes->count));
    Image image = {(int)png.width, (int)png.height, 1, png.format & PNG_FORMAT_FLAG_COLORMAP,
                   memory_alloc((size_t)png.width * png.height, 3)};
    png.format = PNG_FORMAT_RGB;
    ck_assert(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

Image image_encode(Picture *picture, Fixture *fixture)
{
    fixture->out.count = 0;
    ck_assert(picture_encode(picture, NULL, NULL, &fixture->out, &(Error){0}));
    picture_free(picture);
    Image image = image_decode(&fixture->out);
    image.scale = image.width / fixture->map.width;
    return image;
}

Image image_of_route(Fixture *fixture, int scale)
{
    Picture *picture = image_start(fixture, scale);
    picture_add_route(picture, &fixture->route);
    return image_encode(picture, fixture);
}

void image_free(Image *image, Fixture *fixture)
{
    free(image->pixels);
    fixture_free(fixture);
}

Colour image_pixel(const Image *image, int x, int y)
{
    png_color pixel = image->pixels[y * image->width + x];
    return (Colour)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
}

Colour image_colour_at(const Image *image, double x, double y)
{
    return image_pixel(image, (int)((x + 0.5) * image->scale), (int)((y + 0.5) * image->scale));
}

int image_count(const Image *image, Box pixels, Colour colour)
{
    int count = 0;
    for (int y = pixels.low.y; y <= pixels.high.y; y++)
        for (int x = pixels.low.x; x <= pixels.high.x; x++)
            count += image_pixel(image, x, y) == colour;
    return count;
}

int image_count_in_tile(const Image *image, int x, int y, Colour colour)
{
    int scale = image->scale;
    return image_count(
        image, (Box){{x * scale, y * scale}, {(x + 1) * scale - 1, (y + 1) * scale - 1}}, colour);
}

Colour colour_of_name(const Map *map, const char *name)
{
    NameStyles styles;
    ck_assert(name_styles_init(&styles, map));
    Colour colour = styles.by_name[map_find_name(map, span_of(name))].colour;
    name_styles_free(&styles);
    return colour;
}
