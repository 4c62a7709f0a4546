#include "read/stream/encoding.h"

#include "base/number.h"
#include "base/utf8.h"
#include "system/system.h"

enum { BINARY_PROBE = 4096, BYTE_ORDER_MARK = 0xfeff, DOS_END = 0x1a };

static const char UTF8[] = "UTF-8";
static const char UTF16_LITTLE[] = "UTF-16LE";
static const char UTF16_BIG[] = "UTF-16BE";

static bool take_prefix(Span *bytes, const char *prefix)
{
    bool found = span_starts_with(*bytes, prefix);
    if (found)
        *bytes = span_from(*bytes, strlen(prefix));
    return found;
}

// Tells the encoding from the first bytes, and takes any byte-order mark off them.
static const char *detect(Span *bytes)
{
    if (take_prefix(bytes, "\xff\xfe"))
        return UTF16_LITTLE;
    if (take_prefix(bytes, "\xfe\xff"))
        return UTF16_BIG;
    if (take_prefix(bytes, "\xef\xbb\xbf"))
        return UTF8;

    // Without a mark, UTF-16 shows by its ASCII characters, whose NULs all fall on one side.
    size_t nuls[2] = {0};
    size_t probed = MIN(bytes->size, 256);
    if (!span_has((Span){bytes->data, probed}, '\0'))
        return UTF8;
    for (size_t i = 0; i < probed; i++)
        nuls[i % 2] += bytes->data[i] == '\0';
    if (nuls[1] > 4 * nuls[0] && nuls[1] * 8 > probed)
        return UTF16_LITTLE;
    return nuls[0] > 4 * nuls[1] && nuls[0] * 8 > probed ? UTF16_BIG : UTF8;
}

bool text_is_binary(Span bytes)
{
    const char *encoding = detect(&bytes);
    bytes.size = MIN(bytes.size, BINARY_PROBE);
    if (encoding == UTF8)
        return span_has(bytes, '\0');
    for (size_t at = 0; at + 2 <= bytes.size; at += 2)
        if (bytes.data[at] == '\0' && bytes.data[at + 1] == '\0')
            return true;
    return false;
}

// Appends the bytes as UTF-8, and returns how many it used: half a character is left.
static size_t convert(const char *encoding, Span bytes, Buffer *out)
{
    if (encoding == UTF8) {
        buffer_add(out, bytes.data, bytes.size);
        return bytes.size;
    }
    bool is_big_endian = encoding == UTF16_BIG;
    size_t size = bytes.size / 2 * 2;
    bool ends_in_half_a_pair = size > 0 && (bytes.data[size - 1 - is_big_endian] & 0xfc) == 0xd8;
    size -= ends_in_half_a_pair ? 2 : 0;
    size_t written =
        array_reserve(out, size / 2 * 3 + 1)
            ? system_decode_utf16(bytes.data, size, is_big_endian, out->items + out->count)
            : SIZE_MAX;
    if (written == SIZE_MAX)
        out->failed = true;
    else
        out->count += written;
    return size;
}

// Turns CR and CRLF into LF from `first` on. `after_return` carries a CR from piece to piece.
static void unify_line_ends(Buffer *text, size_t first, bool *after_return)
{
    size_t kept = first;
    for (size_t at = first; at < text->count;) {
        at += *after_return && text->items[at] == '\n';
        const char *found = memchr(text->items + at, '\r', text->count - at);
        size_t run = found ? (size_t)(found - text->items) + 1 - at : text->count - at;
        if (kept != at)
            memmove(text->items + kept, text->items + at, run);
        kept += run;
        at += run;
        *after_return = found != NULL;
        if (found)
            text->items[kept - 1] = '\n';
    }
    text->count = kept;
}

// The ASCII byte that stands for a no-break space or a Unicode line end, or 0.
static char plain_form(uint32_t code)
{
    if (code == 0xa0 || code == 0x2007 || code == 0x202f)
        return ' ';
    return code == 0x85 || code == 0x2028 || code == 0x2029 ? '\n' : '\0';
}

static Place place_after(Span before, const char *name)
{
    Place place = {name, 1, 1};
    for (; span_has(before, '\n'); place.line++)
        (void)text_next_line(&before);
    place.column += utf8_count(before);
    return place;
}

// How many bytes at the start are ASCII, box drawing or blocks (U+2500 to U+25FF). Large mazes hold
// little else, and these need no decoding.
static size_t common_length(Span text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    for (size_t at = 0;;) {
        if (at < text.size && bytes[at] > 0 && bytes[at] < 0x80)
            at++;
        else if (at + 2 < text.size && bytes[at] == 0xe2 && (bytes[at + 1] & 0xfc) == 0x94 &&
                 (bytes[at + 2] & 0xc0) == 0x80)
            at += 3;
        else
            return at;
    }
}

// Checks every character, and replaces those that have a plain form.
static bool make_plain(Buffer *text, const char *name, Error *error)
{
    size_t kept = 0;
    for (size_t at = 0, length = 0; at < text->count; at += length) {
        Span rest = span_from(buffer_span(text), at);
        uint32_t code = ' '; // stands for a whole run that is kept as it is
        length = common_length(rest);
        if (length == 0)
            length = utf8_decode(rest, &code);
        if (length == 0 || code == 0)
            return fail_at(error, ERROR_INPUT,
                           place_after((Span){buffer_span(text).data, kept}, name),
                           "the byte 0x%02x is not UTF-8 text; save the file as UTF-8, or convert "
                           "it, as with iconv -f cp1252 -t utf-8 (-f cp437 for DOS art)",
                           (uint8_t)text->items[at]);
        if (plain_form(code)) {
            text->items[kept++] = plain_form(code);
        } else if (code != BYTE_ORDER_MARK) {
            if (kept < at)
                memmove(text->items + kept, rest.data, length);
            kept += length;
        }
    }
    text->count = kept;
    return true;
}

bool text_decode(Text *text, Span bytes, const char *name, Error *error)
{
    const char *encoding = detect(&bytes);
    if (encoding == UTF8 && bytes.size > 0 && bytes.data[bytes.size - 1] == DOS_END)
        bytes.size--;
    bool plain = encoding == UTF8 && utf8_is_ascii(bytes) && !span_has(bytes, '\0');
    *text = (Text){.span = bytes, .ascii = plain};
    if (plain && !span_has(bytes, '\r'))
        return true;

    size_t used = convert(encoding, bytes, &text->storage);
    if (text->storage.failed)
        return false;
    if (used < bytes.size)
        return fail_at(error, ERROR_INPUT, (Place){.file = name},
                       "the file ends in the middle of a UTF-16 character; save it again as UTF-8");
    bool after_return = false;
    unify_line_ends(&text->storage, 0, &after_return);
    if (!plain && !make_plain(&text->storage, name, error))
        return false;
    text->span = buffer_span(&text->storage);
    text->ascii = plain || utf8_is_ascii(text->span);
    return true;
}

// The length of the control sequence that starts `text`, such as ESC [ 1 ; 3 1 m; or 0.
static size_t code_length(Span text)
{
    if (!span_starts_with(text, "\x1b["))
        return 0;
    size_t at = 2;
    while (at < text.size && text.data[at] >= '0' && text.data[at] <= '?')
        at++;
    return at < text.size && text.data[at] >= '@' && text.data[at] <= '~' ? at + 1 : 0;
}

// Whether the background has a colour after this sequence, given whether it had before.
static bool has_background(Span code, bool had)
{
    if (code.data[code.size - 1] != 'm')
        return had;
    Span rest = {code.data + 2, code.size - 3};
    had &= rest.size > 0;
    for (Span word; (word = span_next_word(&rest, ";:")).size > 0;) {
        long long value = 0;
        (void)number_parse_whole(word, &value);
        if (value == 38 || value == 48) // the numbers that follow are a colour
            return had || value == 48;
        had = value == 7 || value / 10 == 10 || (value >= 40 && value < 49) ||
              (had && value != 0 && value != 27 && value != 49);
    }
    return had;
}

bool text_drop_terminal_codes(Text *text, const char *name, Error *error)
{
    if (!span_has(text->span, '\x1b'))
        return true;
    Buffer kept = {0};
    bool background = false;
    for (Span rest = text->span; rest.size > 0;) {
        size_t length = code_length(rest);
        if (length > 0) {
            background = has_background((Span){rest.data, length}, background);
        } else if (background && rest.data[0] == ' ') {
            Place place = place_after(buffer_span(&kept), name);
            buffer_free(&kept);
            return fail_at(error, ERROR_INPUT, place,
                           "a terminal's colour codes paint this blank, and colours are not tiles; "
                           "draw it with a character, such as #, or save the map without colours");
        } else {
            buffer_char(&kept, rest.data[0]);
        }
        rest = span_from(rest, MAX(length, 1));
    }
    buffer_free(&text->storage);
    text->storage = kept;
    text->span = buffer_span(&kept);
    return !kept.failed;
}

Span text_decode_bytes(Span bytes, Buffer *storage)
{
    const char *encoding = detect(&bytes);
    if (encoding == UTF8)
        return bytes;
    (void)convert(encoding, bytes, storage);
    return buffer_span(storage);
}

bool text_decode_some(TextStream *stream, Buffer *bytes, bool ended, Buffer *text)
{
    Span rest = buffer_span(bytes);
    if (!stream->encoding) {
        bool may_be_mark = rest.size < 2 ? !span_has(rest, '\n') : span_is(rest, "\xef\xbb");
        if (may_be_mark && !ended)
            return true;
        if (text_is_binary(rest))
            return false;
        stream->encoding = detect(&rest);
    }
    size_t first = text->count;
    rest = span_from(rest, convert(stream->encoding, rest, text));
    if (rest.size > 0)
        memmove(bytes->items, rest.data, rest.size);
    bytes->count = rest.size;
    unify_line_ends(text, first, &stream->after_return);
    return true;
}

Span text_next_line(Span *rest)
{
    const char *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    Span line = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = span_from(*rest, line.size + 1);
    return line;
}
