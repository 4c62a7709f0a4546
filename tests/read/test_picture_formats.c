// JPEG, Netpbm and ROS maps. PNG's own variety is in test_decoder.c.
#include "examples.h"

#include <stdio.h>
#include <unistd.h>

#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }

static const struct {
    Span file;
    const char *shown;
    const char *said;
} NETPBM[] = {
    {BYTES("P1\n# a comment\n3 2\n010\n1 0 0"), ". # . / # . ."},
    {BYTES("P2 3 1 15 0 15 3"), "# . #"},
    {BYTES("P3 2 1 255 0 255 0 255 0 0"), "S G"},
    {BYTES("P4 9 1\n\x41\x80"), ". # . . . . . # #"},
    {BYTES("P5 2 2 255\n\n\xff\xff\0"), "# . / . #"},
    {BYTES("P5\r\n2 1\r\n255\r\n\xff\0"), ". #"},
    {BYTES("P5 2 1 1000\n\x03\xe8\0\xff"), ". #"},
    {BYTES("P6 2 1 255\n\0\0\xff\xff\xff\xff"), "D ."},
    {BYTES("P5 2 2 255\n\xff\xff\xff"), NULL, "cut short"},
    {BYTES("P2 2 1 255 10 "), NULL, "cut short"},
    {BYTES("P2 2 1 255 1 x"), NULL, "a number is missing"},
    {BYTES("P2 2 1 9 1 10"), NULL, "above the greatest"},
    {BYTES("P2 1 1 0 0"), NULL, "not from 1 to 65535"},
    {BYTES("P5 99999 99999 255\n"), NULL, "limit"},
};

TEST_EACH(netpbm_of_every_kind, LENGTH(NETPBM))
{
    Outcome outcome;
    outcome_read(&outcome, NETPBM[_i].file, NULL, DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, NETPBM[_i].shown, NETPBM[_i].said);
}

#ifdef DOORPATH_JPEG
#include <jpeglib.h>

// Three tiles by two of 16 pixels: black, white, red over white, green, white.
static Span write_jpeg(bool progressive, uint8_t orientation)
{
    static const uint32_t TILES[2][3] = {{0, 0xffffff, 0xff0000}, {0xffffff, 0x00ff00, 0xffffff}};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct info = {.err = jpeg_std_error(&errors)};
    static unsigned char room[1 << 14];
    unsigned char *bytes = room;
    unsigned long size = sizeof room;
    jpeg_create_compress(&info);
    jpeg_mem_dest(&info, &bytes, &size);
    info.image_width = 48;
    info.image_height = 32;
    info.input_components = 3;
    info.in_color_space = JCS_RGB;
    jpeg_set_defaults(&info);
    if (progressive)
        jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    uint8_t exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0";
    exif[25] = orientation;
    jpeg_write_marker(&info, JPEG_APP0 + 1, exif, sizeof exif);
    for (int y = 0; y < 32; y++) {
        uint8_t row[3 * 48];
        for (int i = 0; i < 3 * 48; i++)
            row[i] = (uint8_t)(TILES[y / 16][i / 48] >> (16 - i % 3 * 8));
        (void)jpeg_write_scanlines(&info, &(uint8_t *){row}, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return (Span){(const char *)bytes, size};
}

static const char *const UPRIGHT[] = {
    "# . G / . S .",   "G . # / . S .",   ". S . / G . #",   ". S . / # . G",
    "# . / . S / G .", ". # / S . / . G", ". G / S . / . #", "G . / . S / # .",
};

TEST_EACH(a_jpeg_is_turned_upright, LENGTH(UPRIGHT))
{
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.cell = 16;
    options.tolerance = 127;
    Outcome outcome;
    outcome_read(&outcome, write_jpeg(_i % 2, (uint8_t)(_i + 1)), "#00ff00=start\n#ff0000=goal",
                 options);
    expect_outcome(&outcome, UPRIGHT[_i], NULL);
}

TEST_EACH(a_jpeg_that_is_cut_short_is_refused, 2)
{
    Span file = write_jpeg(_i, 1);
    for (file.size -= 8; file.size > 3; file.size -= MIN(file.size, 29)) {
        Outcome outcome;
        outcome_read(&outcome, file, NULL, DEFAULT_READ_OPTIONS);
        expect_outcome(&outcome, NULL, "the JPEG cannot be read");
    }
}
#endif

#ifdef DOORPATH_ROS
#define PLACED "resolution: 0.5\norigin: [1, 2, 0]\n"
#define USUAL "occupied_thresh: 0.65\nfree_thresh: 0.196\n"

// The picture has the greys 0, 50, 128, 205 and 254.
static const char *const ROS[][3] = {
    {PLACED USUAL "negate: 0", "# # # # ."},
    {PLACED USUAL "negate: true", ". # # # #"},
    {PLACED "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25", "# # # . ."},
    {PLACED USUAL "negate: 0\nmode: scale", "# # 6.85 . ."},
    {PLACED USUAL "negate: 0\nmode: raw", ". 5.5 # # #"},
    {PLACED USUAL "negate: 2", NULL, "map:6:9: a ROS map needs 'negate' to be 0 or 1"},
    {PLACED USUAL "negate: 0\nmode: fuzzy", NULL, "trinary, scale or raw"},
    {PLACED "negate: 0", NULL, "'free_thresh' to be a number from 0 to 1; add it"},
    {"resolution: 0\n", NULL, "'resolution' to be the metres"},
    {"resolution: 1\norigin: [1, 2]", NULL, "three numbers"},
    {"resolution: [1\n", NULL, "not valid YAML"},
};

TEST_EACH(a_ros_map_says_how_to_read_its_picture, LENGTH(ROS))
{
    static const char PICTURE[] = "P2 5 1 255 0 50 128 205 254";
    char path[] = "/tmp/doorpath-ros-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert(write(descriptor, PICTURE, sizeof PICTURE - 1) > 0 && close(descriptor) == 0);
    char yaml[256];
    (void)snprintf(yaml, sizeof yaml, "image: %s\n%s", path, ROS[_i][0]);
    Outcome outcome;
    outcome_read(&outcome, span_of(yaml), NULL, DEFAULT_READ_OPTIONS);
    ck_assert(unlink(path) == 0);
    expect_outcome(&outcome, ROS[_i][1], ROS[_i][2]);
}
#endif

TEST(metres_count_from_the_bottom_left_and_turn_with_the_yaw)
{
    Frame frame = {0.5, 4, {1, 2}};
    ck_assert(point_equals(frame_tile(&frame, (Metres){1, 2}), (Point){0, 3}));
    ck_assert(point_equals(frame_tile(&frame, (Metres){2.2, 3.9}), (Point){2, 0}));
    ck_assert(point_equals(frame_tile(&frame, (Metres){0.9, 4.1}), (Point){-1, -1}));
    frame.yaw = 1.5707963267948966;
    Metres place = frame_place(&frame, (Point){2, 3});
    ck_assert_double_eq_tol(place.x, 0.75, 1e-9);
    ck_assert_double_eq_tol(place.y, 3.25, 1e-9);
    ck_assert(point_equals(frame_tile(&frame, place), (Point){2, 3}));
}
