#include "read/editors/formats/load.h"

#include "read/editors/formats/formats.h"

bool project_load(Project *project, const MapFile *file, const ReadOptions *options, Error *error)
{
    Loader loader = {project, error, file->path, options->nearest_project};
    Document document = {&loader, file->path};
    bool loaded = document_parse(&document, file->bytes, file->name) &&
                  (project->is_ldtk ? ldtk_load(&document) : tiled_load(&document));
    document_close(&document);
    document_close(&loader.classes);
    interner_free(&loader.files);
    array_free(&loader.loaded);
    interner_free(&loader.class_names);
    array_free(&loader.class_defaults);
    return loaded;
}
