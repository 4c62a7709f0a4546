#include "write/escape.h"

#include "base/utf8.h"

// Writes a character that is not plain. `code` is NOT_UTF8 for a stray byte.
typedef void Escaper(Buffer *out, Span bytes, uint32_t code);
enum { NOT_UTF8 = 0x110000 };

bool escape_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static bool is_plain_byte(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"';
}

static void escape(Buffer *out, const char *text, Escaper *escaper)
{
    Span rest = span_of(text);
    for (;;) {
        size_t plain = 0;
        while (is_plain_byte(rest.data[plain]))
            plain++;
        buffer_add(out, rest.data, plain);
        rest = span_from(rest, plain);
        if (rest.size == 0)
            return;

        uint32_t code = 0;
        size_t size = utf8_decode(rest, &code);
        Span bytes = {rest.data, MAX(size, 1)};
        code = size ? code : NOT_UTF8;
        if (code == '\n' || code == '\t' || code == '\r')
            buffer_text(out, code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r");
        else
            escaper(out, bytes, code);
        rest = span_from(rest, bytes.size);
    }
}

static void for_json(Buffer *out, Span bytes, uint32_t code)
{
    if (code == '"' || code == '\\')
        buffer_char(out, '\\');
    if (code == NOT_UTF8 || escape_is_control(code))
        buffer_printf(out, "\\u%04x", code == NOT_UTF8 ? 0xfffd : code);
    else
        buffer_add(out, bytes.data, bytes.size);
}

static void for_message(Buffer *out, Span bytes, uint32_t code)
{
    if (code == NOT_UTF8 || escape_is_control(code)) {
        for (size_t i = 0; i < bytes.size; i++)
            buffer_printf(out, "\\x%02x", (unsigned char)bytes.data[i]);
    } else {
        buffer_add(out, bytes.data, bytes.size);
    }
}

static void for_tsv(Buffer *out, Span bytes, uint32_t code)
{
    if (code == '\\')
        buffer_char(out, '\\');
    for_message(out, bytes, code);
}

void escape_json(Buffer *out, const char *text)
{
    buffer_char(out, '"');
    escape(out, text, for_json);
    buffer_char(out, '"');
}

// A build server takes a line that starts with "::", after any spaces, as a command to itself.
static const char *escape_command(Buffer *out, const char *text)
{
    size_t spaces = strspn(text, " ");
    if (strncmp(text + spaces, "::", 2) != 0)
        return text;
    buffer_add(out, text, spaces);
    buffer_text(out, "\\x3a");
    return text + spaces + 1;
}

void escape_message(Buffer *out, const char *text)
{
    escape(out, escape_command(out, text), for_message);
}

void escape_tsv(Buffer *out, const char *text)
{
    // Spreadsheets strip spaces and an opening quote before they look for a formula.
    const char *first = text + strspn(text, " ");
    // A lone - names standard input, and is no formula.
    if (*first && strchr("=+-@\"", *first) && strcmp(first, "-") != 0)
        buffer_char(out, '\'');
    escape(out, escape_command(out, text), for_tsv);
}
