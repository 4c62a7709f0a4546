// From an opaque canvas to the bytes of a PNG file.
#pragma once

#include "base/buffer.h"
#include "write/png/canvas.h"

bool encode_png(const Canvas *canvas, Buffer *out);
