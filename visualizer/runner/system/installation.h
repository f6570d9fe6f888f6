// Where loopscope's own files are. A build folder has the same shape as an installation.
#pragma once

#include <filesystem>

namespace loopscope {

std::filesystem::path library_folder();  // the engines, the probe and the supervisor
std::filesystem::path include_folder();  // a folder of headers for each engine, and "common"
std::filesystem::path data_folder();     // "reactor" and "lessons"

}  // namespace loopscope
