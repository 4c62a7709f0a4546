// The one model that both editors' files are parsed into: levels, their layers and their objects.
//
// Places are in pixels from the origin of their level, as seen from above: those of an isometric
// map run along the axes of its tiles. Layers and objects are listed from the bottom up.
#pragma once

#include "read/editors/model/arena.h"
#include "read/editors/model/thing.h"

// No place or size in cells is larger, so that sums of a few fit an int.
enum { MAX_COORDINATE = 1 << 28 };

// Where a thing lies.
typedef struct {
    Outline outline;
    Transform placing; // of the outline, and of the frame of its picture if it has one
    Spot frame;        // the size of that frame on the screen
    Spot stands;       // a sprite's feet, or else the centre
    bool is_sprite;
} Figure;

typedef struct {
    Thing thing;
    Figure figure;
    size_t level;
} EditorObject;

// A rectangle of a layer's cells, in rows. 0 is an empty cell.
typedef struct {
    Point at; // in cells
    int width;
    int height;
    const uint32_t *cells;
} Chunk;

// The positions from `first` up to `end` in one of the project's lists.
typedef struct {
    size_t first;
    size_t end;
} Slice;

// How a map's tiles lie on the screen.
typedef struct {
    bool is_isometric;
    Spot tile; // in pixels
} Projection;

// From the screen to the places of the model, and back.
Transform projection_from_screen(Projection projection);
Transform projection_to_screen(Projection projection);

typedef struct {
    const LayerInfo *info;
    Projection projection;
    Slice chunks;
    uint32_t line;
} CellLayer;

typedef struct {
    const char *name;      // NULL in a lone Tiled map
    const char *full_name; // WORLD/LEVEL
    const char *id;
    size_t map;    // NO_MAP if another level was picked
    Spot in_world; // where its origin is
    Bounds bounds; // from its origin
    Box box;       // its tiles in its map
    Slice layers;
    Slice objects;
} EditorLevel;

#define NO_MAP SIZE_MAX

typedef struct {
    const char *name;
    Point size;
    Slice levels;      // all of its own are among these
    Slice members;     // of `members`
    size_t group_size; // of the group that it is the first of, or 0
    size_t group;      // the first map that references tie it to
} EditorMap;

// An object that lies in a map, or that references tie to one that does.
typedef struct {
    size_t map;
    const EditorObject *object;
} MapMember;

typedef struct Project {
    Arena arena;
    bool is_ldtk;
    bool is_infinite;
    bool is_partial;     // it has levels that are not in the one map that was picked
    bool has_own_layout; // as a view
    Spot own_tile;       // the pixels of one of the editor's tiles
    Spot tile;           // and of one of the map's
    ARRAY(EditorMap) maps;
    ARRAY(EditorLevel) levels;
    ARRAY(CellLayer) layers;
    ARRAY(Chunk) chunks;
    ARRAY(EditorObject) objects;
    ARRAY(const EditorObject *) by_id; // and then in the file's order
    ARRAY(MapMember) members;          // sorted by map, then from the bottom up
    ARRAY(const char *) files;
} Project;

static inline const char *project_editor(const Project *project)
{
    return project->is_ldtk ? "LDtk" : "Tiled";
}

// Leaves one map: the level, or else the map, of this name.
bool project_pick_level(Project *project, const char *name, Error *error);

// If the finished project holds a game of this name beside other maps, leaves only that game's.
bool project_pick_game(Project *project, const char *name);

// Lays the levels out on a grid of `cell` pixels, or with 0 on the editor's. Lists what belongs to
// each map, so that reading one takes no longer for there being many. Call it again after a pick.
bool project_finish(Project *project, int cell);

// The same project on another grid. It shares all else, and is freed even after a failure.
bool project_view(Project *view, const Project *project, int cell);
void project_free_view(Project *view);

// The object of this id, or NULL. Tiled's ids hold only within the level of the one that refers.
const EditorObject *project_find_object(const Project *project, const char *id, size_t level);

// Whether the first `size` bytes of an object's id are also those of another's.
bool project_shares_id(const Project *project, const EditorObject *object, size_t size);

// From the pixels of a level to the tiles of its map.
Transform project_to_tiles(const Project *project, const EditorLevel *level);

// Where a cell lies, and what takes the shapes of the tile in it to where they are drawn.
Figure figure_of_cell(const CellLayer *layer, Point cell);
Transform cell_picture(const CellLayer *layer, const Thing *thing, Point cell);

// Appends the names of the first few maps, or of the first few levels.
void project_list_maps(const Project *project, Buffer *out);
void project_list_levels(const Project *project, Buffer *out);
