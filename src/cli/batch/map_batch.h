// Does the same to every map that the operands stand for, on several threads.
#pragma once

#include "cli/batch/pool.h"

typedef void MapJob(const Session *session, const MapInput *input, Worker *worker, Report *report);

// Called on the main thread for each input in turn. It passes the input to map_batch_queue(), or
// drains the runner and deals with the input itself.
typedef bool MapDispatcher(Pool *runner, MapInput *input);
MapDispatcher map_batch_queue;

bool map_batch_run(Session *session, MapJob *job, MapDispatcher *assign);
