#include "read/stream/foreign.h"

#include "base/number.h"
#include "read/stream/encoding.h"

#define TO_PNG "; convert it to PNG, as with ImageMagick: convert FILE map.png"

typedef struct {
    size_t offset;
    const char *magic;
    bool could_be_text; // then it counts only in a file that is plainly binary
    const char *message;
} Signature;

static const Signature SIGNATURES[] = {
    {0, "GIF87a", false, "a GIF picture" TO_PNG},
    {0, "GIF89a", false, "a GIF picture" TO_PNG},
    {0, "BM", true, "a BMP picture" TO_PNG},
    {8, "WEBP", true, "a WebP picture" TO_PNG},
    {0, "II*", true, "a TIFF picture" TO_PNG},
    {0, "MM", true, "a TIFF picture" TO_PNG},
    {0, "%PDF-", false, "a PDF document; export the page as a PNG picture"},
    {0, "\x1f\x8b", false, "gzip data; unpack it first: zcat FILE | doorpath -"},
    {0, "PK\x03\x04", false,
     "a zip archive or a spreadsheet (xlsx, ods); unzip it, or save the sheet as CSV"},
    {0, "\xd0\xcf\x11\xe0", false, "an Excel or Word file; save it as CSV or as plain text"},
};

// Netpbm files start with P1 to P6, any comments, the size and, but for bitmaps, the greatest
// value.
static bool is_netpbm(Span bytes)
{
    Span rest = {bytes.data, MIN(bytes.size, 1024)};
    Span magic = span_next_word(&rest, " \t\r\n");
    if (magic.size != 2 || magic.data != bytes.data || magic.data[0] != 'P' ||
        magic.data[1] < '1' || magic.data[1] > '6')
        return false;
    for (int sides = 0; sides < 2;) {
        Span word = span_next_word(&rest, " \t\r\n");
        long long side = 0;
        if (span_starts_with(word, "#"))
            (void)text_next_line(&rest);
        else if (number_parse_whole(word, &side) && side > 0 &&
                 (sides > 0 || span_starts_with(rest, " ") || word.size > 2 || magic.data[1] > '3'))
            sides++;
        else
            return false;
    }
    return true;
}

const char *foreign_picture_format(Span bytes)
{
    if (span_starts_with(bytes, PNG_SIGNATURE))
        return "png";
    if (span_starts_with(bytes, "\xff\xd8\xff"))
        return "jpeg";
    return is_netpbm(bytes) ? "pnm" : NULL;
}

bool foreign_refuse_bytes(Span bytes, const char *name, Error *error)
{
    if (foreign_picture_format(bytes))
        return true;
    Place place = {.file = name};
    bool binary = text_is_binary(bytes);
    for (const Signature *known = SIGNATURES; known < SIGNATURES + LENGTH(SIGNATURES); known++)
        if (span_starts_with(span_from(bytes, known->offset), known->magic) &&
            (binary || !known->could_be_text))
            return fail_at(error, ERROR_INPUT, place, "this is %s", known->message);
    if (binary)
        return fail_at(error, ERROR_INPUT, place,
                       "this is binary data, not a map; give UTF-8 or UTF-16 text, or a PNG");
    return true;
}

static const char *foreign_text(Span text)
{
    Span rest = {text.data, MIN(text.size, 256)};
    Span first = span_next_word(&rest, " \t\n");
    Span second = span_next_word(&rest, " \t\n");
    if (span_is(first, "<svg"))
        return "an SVG picture" TO_PNG;
    if (span_is(first, "<?xml") || span_is(first, "<map"))
        return "XML, but not a Tiled map; give the .tmx file, or export a layer as CSV";
    if (span_starts_with(first, "{\"") || (span_is(first, "{") && span_starts_with(second, "\"")))
        return "JSON, but not a Tiled map, an LDtk project or a list of rows; give one of those";
    if (span_starts_with(first, "{\\rtf"))
        return "rich text (RTF); save it as plain text";
    return NULL;
}

bool foreign_refuse_text(Span text, const char *name, Error *error)
{
    const char *message = foreign_text(text);
    return !message || fail_at(error, ERROR_INPUT, (Place){.file = name}, "this is %s", message);
}
