// Standard input as other programs leave it, and the limits of the machine.
#include "cli/shell.h"
#include "system/posix.h"

#include <sys/stat.h>

// dd leaves the flag set on the pipe that it shares with the next command.
#define NOT_BLOCKING(text, command) \
    "{ sleep 0.1; echo " text "; } | { dd iflag=nonblock count=0 status=none; " command "; }"

EXAMPLES(input_that_does_not_block, {NOT_BLOCKING("SG", "doorpath -"), 0, "E\n"},
         {NOT_BLOCKING("E E E", "doorpath walk open.txt"), 0})

EXAMPLES(directions_in_any_encoding,
         {"printf 'E E\\r\\nE\\r\\n' | iconv -t utf-16 | doorpath walk open.txt", 0},
         {"printf 'E,E,E' | iconv -t utf-16be | doorpath walk open.txt", 0},
         {"printf 'E\\r\\n E Q' | doorpath walk open.txt", 2, "", "standard input:2:4: 'Q'"})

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

#define CORNER "S. .G; doorpath m.txt"

EXAMPLES(
    options_in_a_header_or_a_legend,
    {"put m.txt '--moves 4' '--min-cost 9' --- " CORNER " | wc -w", 0, "2\n"},
    {"put m.txt --moves=4 --- " CORNER " --moves 8", 0, "SE\n"},
    {"put doorpath.legend '--to 1,0' '--to 0,1'; put m.txt \"--to '0,1'\" --- " CORNER, 0, "S\n"},
    {"put l '--to 1,0'; put m.txt '--to 0,1' --- " CORNER " --legend l", 0, "E\n"},
    {"put m.txt '--facing E' --- SG; doorpath m.txt --directions relative", 0, "forward\n"},
    {"put d/a.txt '--keys plain' --- SLG; put d/b.txt SLG; doorpath -q d -f tsv | cut -f6", 3,
     "status\nreached\nlocked\n"},
    {"grey_png; put doorpath.legend '--threshold 99'; doorpath -q grey.png --from 0,0 --to 3,0", 0,
     "E E E\n"},
    {"put m.txt '--output x' --- " CORNER, 2, "", "m.txt:1: --output cannot be set"},
    {"put m.txt '--legend x' --- " CORNER, 2, "", "--legend cannot be set"},
    {"put doorpath.legend '' '--move 4'; doorpath open.txt", 2, "",
     "legend:2: unknown option --move; did you mean"},
    {"put m.txt '--moves 5' --- " CORNER, 2, "", "m.txt:1: --moves takes 8|4"},
    {"put m.txt '--moves 4 --inside' --- " CORNER, 2, "", "put each on its own line"},
    {"put m.txt --moves --- " CORNER, 2, "", "--moves needs a value"})
