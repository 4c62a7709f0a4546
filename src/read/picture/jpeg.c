// JPEG files, through libjpeg, turned upright as their Exif data says.
#include "map/map.h"
#include "read/picture/decoder.h"

#include <setjmp.h>
#include <stdio.h>

// These two need the ones above, and come in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

// Each scan of a progressive file goes over the whole picture. Encoders write about ten.
enum { MOST_SCANS = 100 };

// Even a blank picture takes a bit for each block of 8 by 8 pixels.
enum { MOST_PIXELS_A_BYTE = 1024 };

enum { UPRIGHT = 1, FIRST_ON_ITS_SIDE = 5, LAST_ORIENTATION = 8 };

typedef struct {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failed;
    Error *error;
    unsigned orientation;
    size_t y;
    uint8_t *stored; // a row, or all of them if the picture has to be turned
    uint8_t *row;    // as the decoder gives it
} Jpeg;

static void on_error(j_common_ptr info)
{
    Jpeg *file = info->client_data;
    char message[JMSG_LENGTH_MAX];
    info->err->format_message(info, message);
    if (info->err->msg_code != JERR_OUT_OF_MEMORY)
        error_set(file->error, ERROR_INPUT, (Place){0},
                  "the JPEG cannot be read (%s); export or copy it again, in RGB or grey", message);
    longjmp(file->failed, 1);
}

// After most warnings libjpeg makes pixels up.
static void on_message(j_common_ptr info, int level)
{
    int code = info->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR)
        on_error(info);
}

static void on_progress(j_common_ptr info)
{
    Jpeg *file = info->client_data;
    if (file->info.input_scan_number <= MOST_SCANS)
        return;
    error_set(file->error, ERROR_LIMIT, (Place){0}, "the JPEG has over %d scans; export it again",
              MOST_SCANS);
    longjmp(file->failed, 1);
}

// A number in the byte order that the TIFF data opens with; 0 past its end.
static uint32_t tiff_number(Span tiff, size_t at, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; at < tiff.size && size <= tiff.size - at && i < size; i++)
        number = number << 8 | (uint8_t)tiff.data[at + (tiff.data[0] == 'M' ? i : size - 1 - i)];
    return number;
}

static unsigned find_orientation(jpeg_saved_marker_ptr marker)
{
    enum { EXIF_HEADER = 6, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    for (; marker; marker = marker->next) {
        Span data = {(const char *)marker->data, marker->data_length};
        Span tiff = span_starts_with(data, "Exif") ? span_from(data, EXIF_HEADER) : (Span){0};
        size_t table = tiff_number(tiff, 4, 4);
        for (size_t i = 0; i < tiff_number(tiff, table, 2); i++) {
            size_t entry = table + 2 + i * ENTRY_BYTES;
            uint32_t value = tiff_number(tiff, entry + 8, 2);
            if (tiff_number(tiff, entry, 2) == ORIENTATION_TAG && value <= LAST_ORIENTATION)
                return MAX(value, UPRIGHT);
        }
    }
    return UPRIGHT;
}

static void read_row(Jpeg *file, uint8_t *row)
{
    (void)jpeg_read_scanlines(&file->info, &row, 1);
}

static void start(Decoder *decoder, Jpeg *file)
{
    struct jpeg_decompress_struct *info = &file->info;
    jpeg_create_decompress(info);
    info->progress = &file->progress;
    jpeg_mem_src(info, (const uint8_t *)decoder->unread.data, (unsigned long)decoder->unread.size);
    jpeg_save_markers(info, JPEG_APP0 + 1, 0xffff);
    (void)jpeg_read_header(info, TRUE);
    file->orientation = find_orientation(info->marker_list);
    bool on_its_side = file->orientation >= FIRST_ON_ITS_SIDE;
    decoder->width = on_its_side ? info->image_height : info->image_width;
    decoder->height = on_its_side ? info->image_width : info->image_height;
    if (!map_check_size(decoder->width, decoder->height, "pixels", file->error))
        longjmp(file->failed, 1);
    if (decoder->width * decoder->height / MOST_PIXELS_A_BYTE > decoder->unread.size)
        ERREXIT(info, JERR_INPUT_EOF);
    if (info->out_color_space == JCS_GRAYSCALE)
        decoder_use_greys(decoder, 255);
    else
        info->out_color_space = JCS_RGB;
    (void)jpeg_start_decompress(info);

    size_t size = info->output_width * (size_t)info->output_components;
    size_t rows = file->orientation == UPRIGHT ? 0 : info->output_height;
    file->stored = memory_alloc(MAX(rows, 1), size);
    file->row = memory_alloc(decoder->width, 4);
    if (!file->stored || !file->row)
        longjmp(file->failed, 1);
    memset(file->row, 0xff, 4 * decoder->width);
    for (size_t y = 0; y < rows; y++)
        read_row(file, file->stored + y * size);
}

// The position in `stored` of a pixel of the row that is due.
static size_t stored_at(const Jpeg *file, size_t x)
{
    static const bool FROM_RIGHT[] = {[2] = true, [3] = true, [7] = true, [8] = true};
    static const bool FROM_BOTTOM[] = {[3] = true, [4] = true, [6] = true, [7] = true, [8] = false};
    if (file->orientation == UPRIGHT)
        return x;
    size_t width = file->info.output_width;
    size_t across = file->orientation >= FIRST_ON_ITS_SIDE ? file->y : x;
    size_t down = file->orientation >= FIRST_ON_ITS_SIDE ? x : file->y;
    return (FROM_BOTTOM[file->orientation] ? file->info.output_height - 1 - down : down) * width +
           (FROM_RIGHT[file->orientation] ? width - 1 - across : across);
}

static void read_scanline(Decoder *decoder, Jpeg *file, Scanline *line)
{
    *line = (Scanline){0, file->y, 1, file->y < decoder->height ? decoder->width : 0, file->row};
    if (line->count == 0)
        (void)jpeg_finish_decompress(&file->info);
    else if (file->orientation == UPRIGHT)
        read_row(file, file->stored);
    for (size_t x = 0; x < line->count; x++) {
        if (decoder->palette_size)
            file->row[x] = file->stored[stored_at(file, x)];
        else
            memcpy(file->row + 4 * x, file->stored + 3 * stored_at(file, x), 3);
    }
    file->y++;
}

static bool next_scanline(Decoder *decoder, Scanline *line)
{
    Jpeg *file = decoder->state;
    if (setjmp(file->failed))
        return false;
    read_scanline(decoder, file, line);
    return true;
}

static void close_jpeg(void *state)
{
    Jpeg *file = state;
    jpeg_destroy_decompress(&file->info);
    free(file->stored);
    free(file->row);
    free(file);
}

bool jpeg_open(Decoder *decoder)
{
    Jpeg *file = decoder->state = memory_zeroed(1, sizeof *file);
    if (!file)
        return false;
    decoder->next = next_scanline;
    decoder->close = close_jpeg;
    decoder->is_lossy = true;
    file->error = decoder->error;
    file->info.client_data = file;
    file->info.err = jpeg_std_error(&file->errors);
    file->errors.error_exit = on_error;
    file->errors.emit_message = on_message;
    file->progress.progress_monitor = on_progress;
    if (setjmp(file->failed))
        return false;
    start(decoder, file);
    return true;
}
