#include "read/editors/formats/chunk.h"

#include "map/map.h"

#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

typedef enum { CELLS_DECODED, CELLS_TOO_MANY, CELLS_MALFORMED, CELLS_NO_MEMORY } CellsOutcome;

typedef struct {
    uint32_t *items;
    size_t count;
    size_t room;
} CellList;

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

#define EACH_BYTE(value) (0x0101010101010101U * (uint64_t)(value))

// Takes the numbers that end within the next eight bytes, if those are only digits and single
// commas, and returns how many bytes that was. It does not branch on a number's length, which no
// processor can predict. There is room for five cells.
static size_t take_short_numbers(const char *text, uint32_t **cell)
{
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    word = le64toh(word) ^ EACH_BYTE('0');
    uint64_t commas = word >> 4 & EACH_BYTE(1);
    uint64_t digits = word ^ commas * (',' ^ '0');
    uint64_t not_digits = (digits | (digits + EACH_BYTE(6))) & EACH_BYTE(0xf0);
    if (!commas || not_digits || digits & commas * 0xff || commas & (commas << 8 | 1))
        return 0;

    uint32_t *next = *cell;
    uint32_t id = 0;
#pragma GCC unroll 8
    for (int shift = 0; shift < 64; shift += 8) {
        uint32_t is_comma = (uint8_t)(commas >> shift);
        *next = id;
        next += is_comma;
        id = (id * 10 + (uint8_t)(digits >> shift)) & (is_comma - 1);
    }
    *cell = next;
    return sizeof word - (size_t)__builtin_clzll(commas) / 8;
}

static CellsOutcome decode_numbers(Span text, CellList *cells)
{
    const char *at = text.data;
    const char *end = at + text.size;
    uint32_t *cell = cells->items;
    const uint32_t *cells_end = cell + cells->room;
    bool has_comma = true;
    while (at < end) {
        // Most layers are mostly empty.
        for (; end - at >= 8 && cells_end - cell >= 4 && memcmp(at, "0,0,0,0,", 8) == 0; at += 8) {
            memset(cell, 0, 4 * sizeof *cell);
            cell += 4;
            has_comma = true;
        }
        if (at == end)
            break;
        size_t taken = end - at >= 8 && cells_end - cell >= 5 ? take_short_numbers(at, &cell) : 0;
        if (taken) {
            at += taken;
            has_comma = true;
        } else if (!is_digit(*at)) {
            if (!is_space(*at) && (*at != ',' || has_comma))
                return CELLS_MALFORMED;
            has_comma |= *at++ == ',';
        } else {
            uint64_t id = 0;
            for (; at < end && is_digit(*at) && id <= UINT32_MAX; at++)
                id = id * 10 + (uint64_t)(*at - '0');
            if (id > UINT32_MAX || cell == cells_end)
                return id > UINT32_MAX ? CELLS_MALFORMED : CELLS_TOO_MANY;
            *cell++ = (uint32_t)id;
            has_comma = false;
        }
    }
    cells->count = (size_t)(cell - cells->items);
    return CELLS_DECODED;
}

// Writes at most `*size` bytes, and sets that to how many there were.
static CellsOutcome decode_base64(Span text, uint8_t *bytes, size_t *size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { NOT_A_DIGIT = 64 };
    uint8_t values[256];
    memset(values, NOT_A_DIGIT, sizeof values);
    for (size_t i = 0; i < NOT_A_DIGIT; i++)
        values[(uint8_t)DIGITS[i]] = (uint8_t)i;

    const uint8_t *digits = (const uint8_t *)text.data;
    size_t used = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        // Four digits at a time, for as long as nothing comes between them.
        for (; bit_count == 0 && i + 4 < text.size && used + 3 <= *size; i += 4, used += 3) {
            uint32_t a = values[digits[i]], b = values[digits[i + 1]];
            uint32_t c = values[digits[i + 2]], d = values[digits[i + 3]];
            if ((a | b | c | d) & NOT_A_DIGIT)
                break;
            bytes[used] = (uint8_t)(a << 2 | b >> 4);
            bytes[used + 1] = (uint8_t)(b << 4 | c >> 2);
            bytes[used + 2] = (uint8_t)(c << 6 | d);
        }
        if (is_space(text.data[i]) || text.data[i] == '=')
            continue;
        if (values[digits[i]] == NOT_A_DIGIT)
            return CELLS_MALFORMED;
        bits = bits << 6 | values[digits[i]];
        bit_count += 6;
        if (bit_count < 8)
            continue;
        if (used == *size)
            return CELLS_TOO_MANY;
        bit_count -= 8;
        bytes[used++] = (uint8_t)(bits >> bit_count);
    }
    *size = used;
    return CELLS_DECODED;
}

static CellsOutcome inflate_zlib(const uint8_t *packed, size_t packed_size, void *bytes,
                                 size_t *size)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)packed_size,
                       .next_out = bytes,
                       .avail_out = (uInt)*size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return CELLS_NO_MEMORY;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    *size = stream.total_out;
    if (status == Z_STREAM_END)
        return CELLS_DECODED;
    if (status == Z_MEM_ERROR)
        return CELLS_NO_MEMORY;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? CELLS_TOO_MANY : CELLS_MALFORMED;
}

static CellsOutcome inflate_zstd(const uint8_t *packed, size_t packed_size, void *bytes,
                                 size_t *size)
{
    *size = ZSTD_decompress(bytes, *size, packed, packed_size);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error:
        return CELLS_DECODED;
    case ZSTD_error_dstSize_tooSmall:
        return CELLS_TOO_MANY;
    case ZSTD_error_memory_allocation:
        return CELLS_NO_MEMORY;
    default:
        return CELLS_MALFORMED;
    }
}

static CellsOutcome unpack(Span text, Span compression, void *bytes, size_t *size)
{
    if (compression.size == 0)
        return decode_base64(text, bytes, size);
    size_t packed_size = text.size;
    uint8_t *packed = memory_alloc(packed_size, 1);
    CellsOutcome outcome = packed ? decode_base64(text, packed, &packed_size) : CELLS_NO_MEMORY;
    if (outcome == CELLS_DECODED)
        outcome = span_is(compression, "zstd") ? inflate_zstd(packed, packed_size, bytes, size)
                                               : inflate_zlib(packed, packed_size, bytes, size);
    free(packed);
    return outcome;
}

static CellsOutcome decode_bytes(Span text, Span compression, CellList *cells)
{
    size_t size = cells->room * sizeof(uint32_t);
    CellsOutcome outcome = unpack(text, compression, cells->items, &size);
    if (outcome != CELLS_DECODED)
        return outcome;
    cells->count = size / sizeof(uint32_t);
    for (size_t i = 0; i < cells->count; i++) {
        const uint8_t *bytes = (const uint8_t *)&cells->items[i];
        cells->items[i] = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (uint32_t)bytes[3]
                                                                                      << 24;
    }
    return CELLS_DECODED;
}

static bool is_one_of(Span word, const char *choices)
{
    Span rest = span_of(choices);
    for (Span choice; (choice = span_next_word(&rest, " ")).size > 0;)
        if (span_equals(choice, word))
            return true;
    return word.size == 0;
}

static CellsOutcome decode(Arena *arena, EncodedCells encoded, CellList *cells)
{
    if (node_is(encoded.data, NODE_LIST) || node_is(encoded.data, NODE_OBJECT))
        return CELLS_MALFORMED;
    Span text = node_content(encoded.data);
    bool is_base64 = span_is(encoded.encoding, "base64") && !node_is(encoded.data, NODE_NUMBERS);

    // A size that the data cannot back allocates nothing.
    if (!is_base64 || encoded.compression.size == 0)
        cells->room = MIN(cells->room, text.size);
    cells->items = arena_alloc(arena, cells->room * sizeof *cells->items);
    if (!cells->items)
        return CELLS_NO_MEMORY;
    return is_base64 ? decode_bytes(text, encoded.compression, cells) : decode_numbers(text, cells);
}

bool chunk_add(const Document *document, EncodedCells encoded, Chunk chunk)
{
    Loader *loader = document->loader;
    const Node *node = encoded.data;
    uint64_t wanted = (uint64_t)chunk.width * (uint64_t)chunk.height;
    loader->cell_count += wanted;
    if (loader->cell_count > MAX_TILES)
        return document_fail(document, node, ERROR_LIMIT,
                             "the layers are past the limit of %d (2^28) cells in all; split the "
                             "map, or merge layers",
                             MAX_TILES);
    if (!is_one_of(encoded.encoding, "csv base64") ||
        !is_one_of(encoded.compression, "zlib gzip zstd"))
        return document_fail(document, node, ERROR_INPUT,
                             "its tiles are stored in an unknown way (%.*s %.*s); choose CSV as "
                             "the map's tile layer format",
                             SPAN_SHOWN(encoded.encoding), SPAN_SHOWN(encoded.compression));

    CellList cells = {.room = (size_t)wanted};
    CellsOutcome outcome = decode(&loader->project->arena, encoded, &cells);
    if (outcome == CELLS_NO_MEMORY)
        return document_check(document, false);
    if (outcome == CELLS_MALFORMED)
        return document_fail(document, node, ERROR_INPUT,
                             "its tile data is damaged; save the file again from its editor");
    if (outcome == CELLS_TOO_MANY || cells.count != wanted)
        return document_fail(document, node, ERROR_INPUT,
                             "it is %d by %d, but its data holds %s%zu cell%s; save the file again "
                             "from its editor",
                             chunk.width, chunk.height,
                             outcome == CELLS_TOO_MANY ? "more than " : "",
                             outcome == CELLS_TOO_MANY ? cells.room : cells.count,
                             outcome == CELLS_TOO_MANY ? plural(cells.room) : plural(cells.count));
    chunk.cells = cells.items;
    return document_check(document, wanted == 0 || array_push(&loader->project->chunks, chunk));
}
