// Counts the processors that this process may use, which is the default number of threads.
#pragma once

#include <stddef.h>

// The smaller of the affinity mask and the control group's quota; at least 1.
size_t processors_available(void);

// The quota in processors, rounded up, or SIZE_MAX for none. `membership` is a file such as
// /proc/self/cgroup, and `root` the folder where the groups are mounted.
size_t processors_quota(const char *membership, const char *root);
