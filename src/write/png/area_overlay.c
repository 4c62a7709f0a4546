// What colours whole areas of a picture: the tiles that a search looked at, and a field's costs.
#include "base/number.h"
#include "write/png/picture.h"
#include "write/png/scene.h"

enum { SEARCHED = 0xb277f0, SEARCH_OPACITY = 75, HEAT_SHADES = 160 };

void picture_add_search(Picture *picture, const Word *searched)
{
    uint8_t *tints = scene_tints(picture);
    picture->tint_colours[1] = colour_with_opacity(SEARCHED, SEARCH_OPACITY);
    for (size_t first = 0; tints && first < picture->map->size; first += WORD_BITS)
        for (Word word = searched[first / WORD_BITS]; word;)
            tints[first + word_take_lowest(&word)] = 1;
    scene_explain(picture,
                  (Sample){SAMPLE_TILE, colour_mix(PAPER, SEARCHED, SEARCH_OPACITY / 255.0),
                           .text = "searched"});
}

void picture_add_field(Picture *picture, const Field *field)
{
    const Map *map = picture->map;
    uint8_t *tints = scene_tints(picture);
    for (int i = 0; i < HEAT_SHADES; i++)
        picture->tint_colours[1 + i] = OPAQUE | heat_colour(i / (HEAT_SHADES - 1.0));
    picture->tint_colours[1 + HEAT_SHADES] = OPAQUE | UNREACHED;
    double shades_a_cost = field->greatest > 0 ? (HEAT_SHADES - 1) / field->greatest : 0;
    bool any_unreached = false;
    for (Tile tile = 0; tints && tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        double cost = field->costs[tile];
        tints[tile] = (uint8_t)(1 + (isfinite(cost) ? lrint(cost * shades_a_cost) : HEAT_SHADES));
        any_unreached |= !isfinite(cost);
        if (cost == 0) {
            Point end = map_point(map, tile);
            Points ends = {&end, 1};
            picture_add_ends(picture, field->is_outward ? &ends : NULL,
                             field->is_outward ? NULL : &ends);
        }
    }
    if (any_unreached)
        scene_explain(picture, field->range < INFINITY
                                   ? (Sample){SAMPLE_TILE, UNREACHED, .text = "out of range"}
                                   : (Sample){SAMPLE_TILE, UNREACHED, .text = "no route"});
    picture->caption.shade_count = HEAT_SHADES;
    picture->caption.greatest = field->greatest;
    scene_set_verdict(picture, "field", STONE);
    Buffer text = {0};
    buffer_printf(&text, "the cost from %s, at most %s",
                  field->is_outward ? "the nearest start to each tile"
                                    : "each tile to the nearest goal",
                  number_text(field->greatest).text);
    scene_add_detail(picture, &text);
}
