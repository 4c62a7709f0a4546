// Does the same to every map that the operands stand for, on several threads.
#pragma once

#include "cli/batch/batch_runner.h"

typedef void MapJob(const Session *session, const MapInput *source, Worker *worker, Report *report);

// Called on the main thread for each source in turn. It passes the source to map_batch_queue(), or
// drains the crew and deals with the source itself.
typedef bool Assigner(BatchRunner *crew, MapInput *source);
Assigner map_batch_queue;

bool map_batch_run(Session *session, MapJob *chore, Assigner *assign);
