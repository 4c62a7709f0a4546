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
#define SETTING_CLEARANCE SETTING("clearance")
#define SETTING_IGNORED_FINDINGS SETTING("ignored findings")
#define SETTING_NO_OVERLAP SETTING("no overlap")
#define SETTING_PICTURE_SCALE SETTING("picture scale")
#define SETTING_THREADS SETTING("threads")
