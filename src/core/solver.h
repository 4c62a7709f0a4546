// The front door of the core: open a map, change it, ask questions about it, close it.
//
// Behind it, the map is first made into what this walker meets (plan/placements, plan/clearance),
// and indexes are built as they come to pay. Neither shows here: every point is a tile of the map
// that was opened, and a walker's place is its top left tile.
#pragma once

#include "map/change.h"
#include "map/route.h"
#include "plan/options.h"
#include "plan/placements.h"

typedef struct Solver Solver;

// The lists must outlive the solver, and their points have passed ends_check().
typedef struct {
    PlanOptions plan;
    bool collects_all; // every key, also those that a change brings
    Body body;
    double clearance;  // 0 for none
    bool stays_inside; // of the outline of the map's walls, wherever changes move that

    Points starts;
    Points goals;
    Points vias;
} SolverOptions;

// The map must outlive the solver, and changes only through it. NULL after a failure.
Solver *solver_open(Map *map, const SolverOptions *options, Error *error);
void solver_close(Solver *solver);

// No route may be under way. A bad change is refused, and changes nothing.
bool solver_change(Solver *solver, const MapChange *change, Error *error);

// By Tile, those that changes have touched since the last reset; NULL if there has been none.
const Word *solver_changed_tiles(const Solver *solver);

// The nodes that routes have expanded so far. None may be under way.
uint64_t solver_work(Solver *solver);

// Routes. One thread admits each in turn, and any thread may then find it. Indexes are built only
// on admitting a route, by counts and never by the clock, so the same routes in the same order get
// the same steps with any number of threads.

// What is known of the routes to come, if they are not those from the options' starts.
typedef struct {
    size_t count; // 0 if that cannot be known
    double squared_spans;
} Forecast;
void solver_expect(Solver *solver, Forecast forecast);

// Whether all earlier routes must be finished before the next is admitted.
bool solver_needs_pause(const Solver *solver);
bool solver_admit(Solver *solver, Error *error);

// Whether the routes from now to the next pause may be found at the same time.
bool solver_takes_threads(const Solver *solver);

typedef struct {
    Point from;
    const Point *to;   // in place of the options' goals, unless NULL
    const Names *held; // in place of the options' keys, unless NULL
    Word *searched;    // if not NULL, gets a bit for each tile that a search over tiles sees
} RouteQuestion;

// `route` is zeroed, or holds an earlier route whose memory is reused. Bad ends are refused.
bool solver_route(Solver *solver, Workspace *workspace, const RouteQuestion *question, Route *route,
                  Error *error);

typedef struct {
    bool is_outward;   // from the starts, and not towards the goals
    double range;      // tiles that cost more are left out; INFINITY for none
    const Point *from; // in place of the starts, for a question that was admitted as routes are
    const Names *held; // in place of the options' keys, unless NULL
} FieldQuestion;

// The field is the workspace's until that is next used. NULL after a failure.
const struct FieldSearch *solver_field(Solver *solver, Workspace *workspace,
                                       const FieldQuestion *question, Error *error);

// The other questions are about the options' starts and goals. Each answer starts zeroed, and is to
// be freed even after a failure.

struct Walk;
bool solver_walk(Solver *solver, const Path *steps, struct Walk *walk);

// It heeds only those of the checks' options that the solver's do not cover.
struct Audit;
struct AuditOptions;
bool solver_check(Solver *solver, const struct AuditOptions *checks, struct Audit *audit,
                  Error *error);

// Starts a chase of the first goal. It sees the solver's changes, and must be freed before that.
struct Chase;
struct ChaseOptions;
bool solver_chase(Solver *solver, const struct ChaseOptions *options, struct Chase *chase,
                  Error *error);

// Where the walker stands if it is put on a tile. `role` is "start" or the like, for the message.
bool solver_place(const Solver *solver, Point tile, const char *role, Point *place, Error *error);
