// Parses a ROS map's YAML, and never opens the picture that it names.
#include "read/picture/ros.h"
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MapFile file = {{(const char *)data, size}, "map", .path = "folder/map.yaml"};
    RosMap ros;
    Error error = {0};
    if (!ros_test(file.bytes))
        return 0;
    if (ros_parse(&ros, &file, &error)) {
        EXPECT(ros.picture[0] && ros.frame.tile > 0);
        (void)frame_tile(&ros.frame, frame_place(&ros.frame, (Point){MAX_SIDE, MAX_SIDE}));
    } else {
        EXPECT(error.code == ERROR_INPUT && span_starts_with(span_of(error.text), "map:"));
    }
    return 0;
}
