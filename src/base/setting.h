// The settings that a message can offer as its remedy: "give " SETTING_START " X,Y".
//
// Each is a token between two Unicode noncharacters, which are meant for such internal use. The
// front end replaces it with its own name for that setting before anyone sees the message.
#pragma once

#define SETTING_BEGIN "\xef\xb7\x90"
#define SETTING_END "\xef\xb7\x91"
#define SETTING(name) SETTING_BEGIN name SETTING_END

#define SETTING_START SETTING("start")
#define SETTING_GOAL SETTING("goal")
#define SETTING_QUERY_LIST SETTING("query list")
#define SETTING_MOVE_COUNT SETTING("move count")
#define SETTING_HELD_KEYS SETTING("held keys")
#define SETTING_LEGEND_ENTRY SETTING("legend entry")
#define SETTING_LEGEND SETTING("legend")
#define SETTING_INPUT_FORMAT SETTING("input format")
#define SETTING_CELL_SIZE SETTING("cell size")
#define SETTING_WALL_THRESHOLD SETTING("wall threshold")
#define SETTING_COLOUR_TOLERANCE SETTING("colour tolerance")
#define SETTING_SIZE SETTING("size")
#define SETTING_CLEARANCE SETTING("clearance")
#define SETTING_IGNORED_FINDINGS SETTING("ignored findings")
#define SETTING_NO_OVERLAP SETTING("no overlap")
#define SETTING_PICTURE_SCALE SETTING("picture scale")
#define SETTING_THREADS SETTING("threads")
#define SETTING_VIA SETTING("via")
#define SETTING_COLLECT SETTING("collected keys")
#define SETTING_WITHIN SETTING("arrival radius")
#define SETTING_TURN_COST SETTING("turn cost")
#define SETTING_FACING SETTING("first heading")
#define SETTING_CORNERS SETTING("corner rule")
#define SETTING_APPROXIMATE SETTING("approximate")
#define SETTING_INSIDE SETTING("inside")
#define SETTING_OUTSIDE SETTING("outside")
#define SETTING_JOIN SETTING("join")
#define SETTING_LEVEL SETTING("level")
#define SETTING_GREY_COST SETTING("grey cost")
#define SETTING_STRICT SETTING("strict")
#define SETTING_REQUIRE SETTING("required keys")
#define SETTING_ORDER SETTING("key order")
#define SETTING_MIN_COST SETTING("least cost")
#define SETTING_MAX_COST SETTING("greatest cost")
#define SETTING_FAIL_ON SETTING("failing severity")
#define SETTING_SUMMARY SETTING("summary")
#define SETTING_INCLUDE SETTING("included names")
#define SETTING_EXCLUDE SETTING("excluded names")
#define SETTING_NO_CAPTION SETTING("no caption")

// The command that shows how a file was read.
#define SETTING_INSPECT SETTING("inspect")

// A value to be pasted after a setting. The front end quotes it for the shell, whatever it holds.
#define SETTING_QUOTE_BEGIN "\xef\xb7\x92"
#define SETTING_QUOTE_END "\xef\xb7\x93"
#define SETTING_QUOTED(value) SETTING_QUOTE_BEGIN value SETTING_QUOTE_END
