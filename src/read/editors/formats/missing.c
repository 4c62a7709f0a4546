#include "read/editors/formats/load.h"

bool project_load(Project *project, const MapFile *file, const ReadOptions *options, Error *error)
{
    (void)options;
    return fail_at(error, ERROR_INPUT, (Place){.file = file->name},
                   "this file is from %s, and this doorpath was built without its reader; install "
                   "expat, yajl, zlib and zstd, and build it with -Deditors=enabled",
                   project_editor(project));
}
