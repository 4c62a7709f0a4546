// How many processors a container may use.
#include "support/scratch.h"
#include "system/posix.h"

#include <sys/stat.h>

TEST(the_tightest_quota_of_a_control_group_counts)
{
    scratch_enter();
    ck_assert(mkdir("a", 0777) == 0 && mkdir("a/b", 0777) == 0 && mkdir("cpu", 0777) == 0);
    write_file("version2", "0::/a/b\n");
    ck_assert_uint_eq(linux_processor_quota("version2", "."), SIZE_MAX);
    write_file("a/b/cpu.max", "max 100000\n");
    write_file("a/cpu.max", "250000 100000\n");
    ck_assert_uint_eq(linux_processor_quota("version2", "."), 3);
    write_file("cpu.max", "50000 100000\n");
    ck_assert_uint_eq(linux_processor_quota("version2", "."), 1);

    write_file("version1", "5:cpuset:/a\n4:cpuacct,cpu:/docker/1f\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    ck_assert_uint_eq(linux_processor_quota("version1", "."), SIZE_MAX);
    write_file("cpu/cpu.cfs_quota_us", "400000\n");
    ck_assert_uint_eq(linux_processor_quota("version1", "."), 4);
    scratch_leave();
}
