#include "read/editors/formats/load.h"

#include "read/editors/formats/ldtk.h"
#include "read/editors/formats/tiled.h"

bool project_load(Project *project, const MapFile *file, Error *error)
{
    Loader loader = {project, error};
    Document document = {&loader, file->name, file->path};
    bool loaded = document_parse(&document, file->bytes);
    if (loaded)
        loaded =
            strcmp(project->editor, "LDtk") == 0 ? ldtk_load(&document) : tiled_load(&document);
    arena_free(&document.arena);
    interner_free(&loader.files);
    array_free(&loader.loaded);
    return loaded;
}
