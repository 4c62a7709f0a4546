// Fails each allocation of a run in turn. The run must then give the right result, or exit with
// status 2 and leave the old output alone; either way it must free all that it took.
#include "cli/cli.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <glob.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

// The linker's --wrap sends the program's calls here.
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
void real_free(void *block) __asm__("__real_free");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *old, size_t size) __asm__("__wrap_realloc");
char *failing_strdup(const char *text) __asm__("__wrap_strdup");
void counting_free(void *block) __asm__("__wrap_free");

static atomic_long until_failure = -1;
static atomic_long live_blocks;

static bool must_fail(void)
{
    return until_failure-- == 0;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

void *failing_malloc(size_t size)
{
    return must_fail() ? NULL : counted(real_malloc(size));
}

void *failing_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(real_calloc(count, size));
}

void *failing_realloc(void *old, size_t size)
{
    if (!old)
        return failing_malloc(size);
    return must_fail() ? NULL : real_realloc(old, size);
}

// libyaml calls it.
char *failing_strdup(const char *text)
{
    char *copy = failing_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void counting_free(void *block)
{
    live_blocks -= block != NULL;
    real_free(block);
}

static const char OLD[] = "the old output\n";

// Each writes to "result", or to the file that --out-dir makes for "d/in.txt".
static const char *const RUNS[] = {
    "samples/keep.txt -f words",
    "samples/house.txt -f ascii --stats",
    "samples/dungeon.txt -f json --keys none --via 1,1 --smooth",
    "samples/terrain.csv --from 0,0 --to -1,-1 -f coords --search astar",
    "samples/closest.txt --clearance 1 -f png --scale 8 --caption --show-search",
    "samples/island.png -f png",
    "inspect seeds/pnm/robot.pgm",
#ifdef DOORPATH_JPEG
    "inspect seeds/jpeg/turned.jpg",
#endif
#ifdef DOORPATH_ROS
    "samples/robot/office.yaml --cell 4 --from=-4m,1m --to 45,30 --within 0.5m -f json",
#endif
    "samples/scene.png --cell 16 -f steps",
    "maze.txt -f steps --legend letters --legend d/doorpath.legend -t z=3",
    "d lock.txt wall.txt -f tsv",
    "d open.txt -f json --out-dir .",
    "maze.txt --queries queries -f json",
    "maze.txt --queries queries -f tsv -j 2",
    "scenario -f steps",
    "loops.txt --queries many -f steps",
    "loops.txt --queries many -f steps --cut-corners one",
    "lock.txt --queries changes -f json --keys red",
    "chase lock.txt --target-moves script --ticks 6 -f png --scale 8 --caption",
    "check header.txt -f json --ignore soft-lock@1,0",
    "header.txt -f json --collect all",
    "walk lock.txt -f json",
    "walk open.txt -f png --scale 8 --caption",
    "check samples/dungeon-broken.txt samples/soft-lock.txt -f json",
    "check samples/dungeon-broken.txt -f png --scale 8 --caption",
    "chase samples/forest.txt --flee --no-overlap --ticks 12 -f json --stats",
    "chase lock.txt --target-moves - --ticks 6 -f ascii",
    "chase open.txt -f png --scale 8 --caption",
    "field samples/keep.txt -f csv",
    "field samples/house.txt -f ascii",
    "field samples/keep.txt -f png --scale 8 --caption",
    "inspect seeds/text/margins.txt",
    "framed.txt -f json",
    "inspect seeds/table/lists.txt -f json",
    "inspect seeds/walls/compact.txt -f png",
    "inspect seeds/png/meadow.png",
    "hills.txt --queries trips",
    "hills.txt --queries trips --clearance 1",
    "check tangle.txt --strict --summary --require b --order b,a --max-cost 1 -f github",
    "check tangle.txt -f dot",
    "check tangle.txt --to 0,2 -f json",
    "check samples/quest -f github --ignore no-goal@inn:1,1",
    "check portal.txt lock.txt --join --from portal:0,0 -f dot",
    "check portal.txt --join -f json",
    "portal.txt lock.txt --join -f ascii",
    "portal.txt --from portal:0,0 --to 2,0 -f words",
    "inspect portal.txt lock.txt --join",
#ifdef WITH_EDITORS
    "seeds/tiled/shapes.tmx -f json -t layer:Water=5",
    "seeds/tiled/infinite.tmj -f steps -t name:Stairs=floor",
    "inspect seeds/ldtk/worlds.ldtk",
    "check samples/ldtk/tower.ldtk -f json",
    "seeds/ldtk/worlds.ldtk -f tsv -t name:water=5",
#endif
};

static void write_repeated(const char *path, const char *lines, int times, const char *ending)
{
    Buffer text = {0};
    while (times-- > 0)
        buffer_text(&text, lines);
    buffer_text(&text, ending);
    write_file(path, buffer_string(&text));
    buffer_free(&text);
}

static void set_up_files(void)
{
    Buffer samples = {0};
    buffer_printf(&samples, "%s/samples", getenv("DOORPATH_SOURCE"));
    ck_assert(symlink(buffer_string(&samples), "samples") == 0 && mkdir("d", 0777) == 0);
    buffer_free(&samples);
    ck_assert(symlink("samples/../tests/fuzz/seeds", "seeds") == 0);
    write_file("d/doorpath.legend", "z = 2\n");
    write_file("d/in.txt", "SzG.S\n");
    write_file("maze.txt", "#.#####\n#...#.#\n#.#...#\n#####.#\n");
    write_file("queries", "1 0 5 3\n5 3 1 0\n1 1 0 0\n1 2 5 1\n3 1 1 2\n5 1 1 0\n");
    write_file("loops.txt", ".........\n.#.#.###.\n.........\n.###.#.#.\n.........\n");
    write_repeated("many", "7 4 1 0\n0 1 8 3\n", 30, ""); // enough for a hierarchy
    write_file("scenario", "version 1\n0 maze.txt 7 4 1 0 5 3 7\n0 open.txt 4 1 0 0 3 0 3\n");
    write_file("header.txt", "--moves 4\n--keys plain\n--ignore lock-bypassed@2,0\n---\nSKLG\n");
    write_file("changes",
               "0 0 3 0 id=a\nset 1,0 key red\nedge 0,0 E locked red\n0 0 3 0 keys=plain\n"
               "set 1,0 link a\nset 3,0 link a\n0 0 3 0\nreset\n0 0 3 0\n");
    write_file("portal.txt", "a = portal Lock at S, locked\nb = portal portal at K\n---\nSKab\n");
    write_file("script", "set 1,0 key\n1,0\nset 2,0 locked spends 1\nE E\nreset\n");
    write_file(
        "tangle.txt",
        "a = key a\nA = locked a\nb = key b\nk = key k\nl = locked k spends 1\n"
        "p = switch p\nP = gate p\nO = gate p open\nw = warp w\n_ = landing w\n> = oneway E\n"
        "---\nbSkp.a.l>.A.PG\n#l#O#.A.######\n.#w.########_.\n");
    write_file("hills.txt", "12345\n23#56\n34567\n");
    write_repeated("trips", "0 0 4 2\n4 2 0 0\n", 17, // enough for landmarks
                   "1 1 4 2\nset 4,0 wall\n0 0 4 2\n");
    write_file("framed.txt", "\x1b[1mLevel one\x1b[0m\n111111\n1S00G1\n111111\nS = start\n");
    write_file("moves", "E E E\n");
}

static void redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, 0600);
    REQUIRE(opened >= 0 && dup2(opened, descriptor) >= 0, "cannot open %s", path);
    close(opened);
}

typedef struct {
    int exit;
    bool failed_one;
    Buffer output;
    Buffer messages;
} Outcome;

static Outcome run(const char *arguments, long failing)
{
    bool has_out_dir = strstr(arguments, "--out-dir") != NULL;
    const char *output = has_out_dir ? "d/in.txt.json" : "result";
    Buffer line = {0};
    buffer_printf(&line, "doorpath -j 1 %s%s", arguments, has_out_dir ? "" : " -o result");
    buffer_string(&line);
    char *argv[32] = {0};
    int argc = 0;
    for (char *rest = line.items; rest;)
        argv[argc++] = strsep(&rest, " ");

    write_file(output, OLD);
    int console = dup(STDERR_FILENO);
    redirect(STDIN_FILENO, "moves", O_RDONLY);
    redirect(STDERR_FILENO, "messages", O_WRONLY | O_CREAT | O_TRUNC);
    long blocks_before = live_blocks;
    until_failure = failing;
    Outcome outcome = {.exit = cli_run(argc, argv)};
    outcome.failed_one = atomic_exchange(&until_failure, -1) < 0;
    long leaked = live_blocks - blocks_before;
    dup2(console, STDERR_FILENO);
    close(console);

    REQUIRE(leaked == 0, "%s: %ld blocks leak when allocation %ld fails", arguments, leaked,
            failing);
    outcome.output = read_file(output);
    outcome.messages = read_file("messages");
    buffer_free(&line);
    return outcome;
}

static void outcome_free(Outcome *outcome)
{
    buffer_free(&outcome->output);
    buffer_free(&outcome->messages);
}

TEST_EACH(each_allocation_may_fail, LENGTH(RUNS))
{
    scratch_enter();
    set_up_files();
    const char *arguments = RUNS[_i];
    Outcome right = run(arguments, -1);
    REQUIRE(right.exit != 2, "%s: %s", arguments, right.messages.items);

    long failing = 0;
    for (bool more = true; more; failing++) {
        Outcome got = run(arguments, failing);
        bool is_whole = span_equals(buffer_span(&got.output), buffer_span(&right.output));
        bool is_old = span_is(buffer_span(&got.output), OLD);
        bool is_refusal = got.exit == 2 && strstr(got.messages.items, "out of memory") &&
                          (is_old || (is_whole && strstr(arguments, "--out-dir")));
        REQUIRE(is_refusal || (is_whole && got.exit == right.exit),
                "%s: allocation %ld fails: exit %d, wrote %.300s, said %.300s", arguments, failing,
                got.exit, got.output.items, got.messages.items);
        more = got.failed_one;
        outcome_free(&got);
    }
    ck_assert_int_gt(failing, 10);
    glob_t leftovers;
    ck_assert_int_eq(glob("{.,d}/.doorpath-*", GLOB_BRACE, NULL, &leftovers), GLOB_NOMATCH);
    outcome_free(&right);
    scratch_leave();
}
