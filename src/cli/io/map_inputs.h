// Lists the maps that the operands stand for. A folder gives its maps in the byte order of their
// paths, without hidden names and linked folders.
#pragma once

#include "cli/io/legends.h"

typedef struct {
    const char *path;
    size_t mirrored_from; // where in the path its name below --out-dir begins
    bool is_operand;
    int failure; // the errno of a folder that could not be listed, or 0

    // For the visitor to fill in.
    const FolderLegend *legend;
    Span bytes;   // if they have been read already
    bool follows; // its results come after others in the same output
} MapInput;

const char *map_input_output_name(const MapInput *source);

typedef bool MapVisitor(void *context, MapInput *source);

// Visits each file operand and each map in a folder operand, in order, until `visit` says false.
// `skipped` is the output's folder or file, or NULL.
bool map_inputs_visit(const Strings *operands, const struct stat *skipped, MapVisitor *visit,
                      void *context);
