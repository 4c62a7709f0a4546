// PBM, PGM and PPM files, both plain (P1 to P3) and raw (P4 to P6).
#include "map/map.h"
#include "read/picture/decoder.h"

enum { BITMAP, GREYMAP, PIXMAP };
enum { MOST_WHITE = 65535 };

typedef struct {
    int type;
    bool is_plain;
    uint32_t white; // the greatest sample
    size_t y;
    uint8_t row[]; // RGBA or indices
} Netpbm;

static bool fail_damaged(const Decoder *decoder, const char *how)
{
    return fail(decoder->error, ERROR_INPUT, "the picture is damaged (%s); export or copy it again",
                how);
}

// Skips blanks and comments, and takes a number of up to `digits` digits.
static bool take_number(Decoder *decoder, size_t digits, uint32_t *number)
{
    Span *rest = &decoder->unread;
    for (bool in_comment = false; rest->size > 0; *rest = span_from(*rest, 1)) {
        char byte = rest->data[0];
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && byte != ' ' && (byte < '\t' || byte > '\r'))
            break;
    }
    if (rest->size == 0 || !is_digit(rest->data[0]))
        return fail_damaged(decoder, rest->size ? "a number is missing" : "the file is cut short");
    uint64_t value = 0;
    for (; digits > 0 && rest->size > 0 && is_digit(rest->data[0]); digits--) {
        value = MIN(10 * value + (uint64_t)(rest->data[0] - '0'), UINT32_MAX);
        *rest = span_from(*rest, 1);
    }
    *number = (uint32_t)value;
    return true;
}

// The least that a row takes in the file; for a raw one, just that.
static size_t row_bytes(const Netpbm *file, size_t width)
{
    if (file->type == BITMAP)
        return file->is_plain ? width : (width + 7) / 8;
    return width * (file->type == PIXMAP ? 3 : 1) * (file->white > 255 && !file->is_plain ? 2 : 1);
}

static bool take_sample(Decoder *decoder, const Netpbm *file, size_t index, uint32_t *sample)
{
    const uint8_t *raw = (const uint8_t *)decoder->unread.data;
    if (file->is_plain && !take_number(decoder, file->type == BITMAP ? 1 : SIZE_MAX, sample))
        return false;
    if (!file->is_plain)
        *sample = file->type == BITMAP ? raw[index / 8] >> (7 - index % 8) & 1U
                  : file->white > 255  ? (uint32_t)raw[2 * index] << 8 | raw[2 * index + 1]
                                       : raw[index];
    if (*sample > file->white)
        return fail_damaged(decoder, "a value is above the greatest that its header gives");
    if (file->type == BITMAP)
        *sample = !*sample;
    else if (file->white != 255)
        *sample = (*sample * 255 + file->white / 2) / file->white;
    return true;
}

static bool next_scanline(Decoder *decoder, Scanline *line)
{
    Netpbm *file = decoder->state;
    *line = (Scanline){0, file->y, 1, file->y < decoder->height ? decoder->width : 0, file->row};
    file->y++;
    if (!file->is_plain && file->type == GREYMAP && file->white == 255) {
        line->samples = (const uint8_t *)decoder->unread.data;
    } else {
        size_t channels = file->type == PIXMAP ? 3 : 1;
        for (size_t i = 0; i < line->count * channels; i++) {
            uint32_t sample = 0;
            if (!take_sample(decoder, file, i, &sample))
                return false;
            file->row[channels == 3 ? i + i / 3 : i] = (uint8_t)sample;
        }
    }
    if (!file->is_plain)
        decoder->unread = span_from(decoder->unread, row_bytes(file, line->count));
    return true;
}

bool netpbm_open(Decoder *decoder)
{
    int magic = decoder->unread.data[1] - '1';
    Netpbm header = {magic % 3, magic < 3, .white = 1};
    uint32_t width = 0;
    uint32_t height = 0;
    decoder->unread = span_from(decoder->unread, 2);
    if (!take_number(decoder, SIZE_MAX, &width) || !take_number(decoder, SIZE_MAX, &height) ||
        (header.type != BITMAP && !take_number(decoder, SIZE_MAX, &header.white)) ||
        !map_check_size(width, height, "pixels", decoder->error))
        return false;
    if (header.white == 0 || header.white > MOST_WHITE)
        return fail_damaged(decoder, "its greatest value is not from 1 to 65535");

    // One blank ends the header, unless it was written as text on Windows.
    size_t size = row_bytes(&header, width) * height;
    bool has_return = span_starts_with(decoder->unread, "\r\n") && decoder->unread.size == size + 2;
    decoder->unread = span_from(decoder->unread, 1 + (size_t)has_return);
    if (decoder->unread.size < size)
        return fail_damaged(decoder, "the file is cut short");

    Netpbm *file = decoder->state = memory_alloc(1, sizeof *file + 4 * (size_t)width);
    if (!file)
        return false;
    *file = header;
    memset(file->row, 0xff, 4 * (size_t)width);
    decoder->width = width;
    decoder->height = height;
    decoder->next = next_scanline;
    decoder->close = free;
    if (header.type != PIXMAP)
        decoder_use_greys(decoder, header.type == BITMAP ? 1 : 255);
    return true;
}
