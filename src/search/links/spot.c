#include "search/links/spot.h"

static int transfer_order(const void *a, const void *b)
{
    const Transfer *p = a;
    const Transfer *q = b;
    return p->to != q->to ? tile_order(&p->to, &q->to) : tile_order(&p->from, &q->from);
}

bool transfers_find(Transfers *transfers, const MoveTable *table)
{
    transfers_free(transfers);
    if (!traits_have(table->traits, TRAIT_HAS_LINKS))
        return true;
    transfers->is_arrival = bits_new(spot_count(table));
    if (!transfers->is_arrival)
        return false;
    EACH(const Tile, tile, &table->fixtures) {
        Spot from = spot_in_portal(table, *tile);
        Tile to = spot_destination(table, from);
        if (!to)
            continue;
        bits_set(transfers->is_arrival, to);
        if (!array_push(&transfers->all, (Transfer){to, from}))
            return false;
    }
    array_sort(&transfers->all, transfer_order);
    return true;
}

void transfers_free(Transfers *transfers)
{
    free(transfers->all.items);
    free(transfers->is_arrival);
    *transfers = (Transfers){0};
}

TransferList transfers_to(const Transfers *transfers, Spot spot)
{
    if (!transfers_lead_to(transfers, spot))
        return (TransferList){0};
    const Transfer *all = transfers->all.items;
    const Transfer *first = bsearch(&spot, all, transfers->all.count, sizeof *all, tile_order);
    const Transfer *end = first;
    while (first > all && first[-1].to == spot)
        first--;
    while (end < all + transfers->all.count && end->to == spot)
        end++;
    return (TransferList){first, (size_t)(end - first)};
}
