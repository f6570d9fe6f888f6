// A camera stores its sensor's rows, and an Exif note of which way is up. stb_image reads no Exif.
#pragma once

#include <string_view>

#include "course/text/image_file.h"

namespace loopscope {

// `jpeg` is the file that the bitmap was decoded from.
Bitmap upright(Bitmap stored, std::string_view jpeg);

}  // namespace loopscope
