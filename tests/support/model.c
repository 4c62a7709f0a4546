#include "support/model.h"

#include "support/test.h"

static const int DX[] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int DY[] = {-1, -1, 0, 1, 1, 1, 0, -1};

bool model_holds(const Model *model, Point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < model->width && point.y < model->height;
}

static int index_of(const Model *model, Point point)
{
    return point.y * model->width + point.x;
}

const Kind *model_tile(const Model *model, Point point)
{
    return &model->tiles[index_of(model, point)];
}

const Kind *model_find(const Model *model, Point point, Feature feature)
{
    EACH_THING(thing, model, model_tile(model, point))
        if (thing->feature == feature)
            return thing;
    return NULL;
}

void model_add_thing(Model *model, Kind *first, Kind thing)
{
    thing.cost = first->feature == WALL || first->cost == 0 ? 1 : first->cost;
    thing.toll = is_door(&thing) ? first->toll : 0;
    if (first->feature == FLOOR || first->feature == WALL) {
        *first = thing;
        return;
    }
    REQUIRE(model->more_count < MODEL_TILES, "too many things for the model");
    Kind *second = &model->more[model->more_count++];
    thing.also = first->also;
    *second = thing.feature > first->feature ? *first : thing;
    *first = thing.feature > first->feature ? thing : *first;
    first->also = (KindNumber)model->more_count;
}

static const Kind *edge_between(const Model *model, Point a, Point b)
{
    int owner = MIN(index_of(model, a), index_of(model, b));
    return a.y == b.y ? &model->east[owner] : &model->south[owner];
}

Kind *model_edge(Model *model, Point a, Point b)
{
    return (Kind *)edge_between(model, a, b);
}

static bool is_special(const Kind *kind)
{
    return kind->feature == DOOR || kind->feature == LOCK || kind->feature == GATE ||
           kind->feature == ONEWAY;
}

static bool diagonal_is_legal(const Model *model, Point from, Point to)
{
    if (model->rules.four_moves || is_special(model_tile(model, from)) ||
        is_special(model_tile(model, to)))
        return false;
    Point sides[] = {{from.x, to.y}, {to.x, from.y}};
    int bare = 0;
    int clear = 0;
    for (int i = 0; i < 2; i++) {
        const Kind *side = model_tile(model, sides[i]);
        if (edge_between(model, from, sides[i])->feature == FLOOR &&
            edge_between(model, sides[i], to)->feature == FLOOR) {
            bare++;
            clear += side->feature != WALL && !is_special(side);
        }
    }
    return model->rules.corners == CUT_NEVER ? clear == 2
           : model->rules.corners == CUT_ONE ? clear >= 1
                                             : bare >= 1;
}

double model_step(const Model *model, Point from, Direction way, KeySet keys)
{
    Point to = {from.x + DX[way], from.y + DY[way]};
    if (!model_holds(model, to))
        return INFINITY;
    const Kind *left = model_tile(model, from);
    const Kind *entered = model_tile(model, to);
    const Kind *arrows[] = {model_find(model, from, ONEWAY), model_find(model, to, ONEWAY)};
    if (left->feature == WALL || entered->feature == WALL || (arrows[0] && arrows[0]->way != way) ||
        (arrows[1] && arrows[1]->way != way) ||
        (entered->feature == LOCK && !(key_set_of(entered->name) & keys)))
        return INFINITY;
    double ground =
        model->rules.step_cost == COST_MEAN ? (left->cost + entered->cost) / 2 : entered->cost;
    double diagonal = model->rules.diagonal_cost > 0 ? model->rules.diagonal_cost : sqrt(2);
    if (DX[way] && DY[way])
        return diagonal_is_legal(model, from, to) ? diagonal * ground : INFINITY;
    const Kind *edge = edge_between(model, from, to);
    if (edge->feature == WALL || (edge->feature == LOCK && !(key_set_of(edge->name) & keys)))
        return INFINITY;
    return ground + edge->toll + entered->toll;
}

static KeySet key_at(const Model *model, Point point)
{
    return model_tile(model, point)->feature == KEY ? key_set_of(model_tile(model, point)->name)
                                                    : 0;
}

static bool is_among(Point point, const Points *points)
{
    for (size_t i = 0; points && i < points->count; i++)
        if (points->items[i].x == point.x && points->items[i].y == point.y)
            return true;
    return false;
}

void model_flood(const Model *model, Point start, KeySet held, bool picks_up, const Points *stops,
                 ModelCosts *costs)
{
    struct {
        Point at;
        KeySet keys;
    } open[MODEL_TILES * MODEL_KEY_SETS];
    for (int i = 0; i < model->width * model->height; i++)
        for (int keys = 0; keys < MODEL_KEY_SETS; keys++)
            costs->costs[i][keys] = INFINITY;
    open[0].at = start;
    open[0].keys = (held | (picks_up ? key_at(model, start) : 0)) % MODEL_KEY_SETS;
    costs->costs[index_of(model, start)][open[0].keys] = 0;

    for (int count = 1; count > 0;) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (costs->costs[index_of(model, open[i].at)][open[i].keys] <
                costs->costs[index_of(model, open[best].at)][open[best].keys])
                best = i;
        Point at = open[best].at;
        KeySet keys = open[best].keys;
        open[best] = open[--count];
        for (Direction way = NORTH; way <= NORTHWEST && !is_among(at, stops); way++) {
            double cost =
                costs->costs[index_of(model, at)][keys] + model_step(model, at, way, keys);
            if (cost == INFINITY)
                continue;
            Point next = {at.x + DX[way], at.y + DY[way]};
            KeySet next_keys = keys | (picks_up ? key_at(model, next) : 0);
            double *known = &costs->costs[index_of(model, next)][next_keys];
            if (*known == INFINITY) {
                open[count].at = next;
                open[count++].keys = next_keys;
            }
            *known = fmin(*known, cost);
        }
    }
}

double model_cost_to(const Model *model, const ModelCosts *costs, Point point)
{
    double least = INFINITY;
    for (int keys = 0; keys < MODEL_KEY_SETS; keys++)
        least = fmin(least, costs->costs[index_of(model, point)][keys]);
    return least;
}

double model_cost_to_any(const Model *model, const ModelCosts *costs, const Points *points)
{
    double least = INFINITY;
    EACH(const Point, point, points)
        least = fmin(least, model_cost_to(model, costs, *point));
    return least;
}

ModelWalk model_walk(const Model *model, Point start, const Path *path)
{
    ModelWalk walk = {start, model->held | key_at(model, start), 0, start, 0};
    for (size_t i = 0; i < path->count; i++) {
        Direction way = path->items[i];
        double cost = model_step(model, walk.at, way, ALL_KEYS);
        REQUIRE(cost < INFINITY, "step %zu, from %d,%d, is illegal", i + 1, walk.at.x, walk.at.y);
        bool walking = walk.stop_steps == i && model_step(model, walk.at, way, walk.keys) == cost;
        walk.at = (Point){walk.at.x + DX[way], walk.at.y + DY[way]};
        walk.keys |= key_at(model, walk.at);
        walk.cost += cost;
        if (walking) {
            walk.stop = walk.at;
            walk.stop_steps++;
        }
    }
    return walk;
}
