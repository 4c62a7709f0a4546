#include "write/png/font.h"

#include "base/compiler.h"
#include "base/span.h"

enum { GRID_WIDTH = 5, GRID_HEIGHT = 8, ADVANCE = 8 };

// Each pair of digits is an x and a y on the grid, from the top left. A space lifts the pen.
static const char *const DIGITS[] = {
    "20304152564738281706021120",     "123038",   "021120304152530858",
    "01104051524424 445557481807",    "48400656", "500004133344555647381807",
    "402011030617283847565544341405", "005028",   "14030110405153441405071848575544",
    "183847555241302011020314244453",
};
static const char *const CAPITALS[] = {
    "08203058 1646",
    "08003041423404 3455574808",
    "51402011020617284857",
    "080030415256473808",
    "50000858 0444",
    "500008 0444",
    "514020110206172848575434",
    "0008 5058 0454",
    "1040 1848 2028",
    "50564738281706",
    "0008 5005 2358",
    "000858",
    "0800255058",
    "08005850",
    "20304152564738281706021120",
    "08004051534404",
    "20304152564738281706021120 3658",
    "08004051534404 3458",
    "514010010314445557481807",
    "0050 2028",
    "0006172838475650",
    "00283850",
    "0018244850",
    "0058 5008",
    "002450 2428",
    "00500858",
};

static const char *strokes_of(char symbol)
{
    int small = symbol | 0x20;
    if (is_digit(symbol))
        return DIGITS[symbol - '0'];
    if (small >= 'a' && small <= 'z')
        return CAPITALS[small - 'a'];
    return symbol == '-' ? "1444" : symbol == '.' ? "2828" : "";
}

double font_width(const char *text, double height)
{
    return ((double)strlen(text) * ADVANCE - (ADVANCE - GRID_WIDTH)) * height / GRID_HEIGHT;
}

static Vector grid_point(const char *pair, Vector corner, double unit)
{
    return vector_plus(corner, (Vector){pair[0] - '0', pair[1] - '0'}, unit);
}

void font_draw(Canvas *canvas, const char *text, Vector centre, double height, Colour colour)
{
    double unit = height / GRID_HEIGHT;
    Pen pen = {colour, MAX(0.7 * unit, 0.55)};
    Vector corner = {centre.x - font_width(text, height) / 2, centre.y - height / 2};
    for (; *text; text++) {
        Span strokes = span_of(strokes_of(*text));
        for (Span stroke; (stroke = span_next_word(&strokes, " ")).size > 0;)
            for (size_t i = 2; i < stroke.size; i += 2)
                canvas_line(canvas, grid_point(stroke.data + i - 2, corner, unit),
                            grid_point(stroke.data + i, corner, unit), pen);
        corner.x += ADVANCE * unit;
    }
}
