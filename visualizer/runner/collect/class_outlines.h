// The classes of a C++ program, from its debugging information.
#pragma once

#include <elfutils/libdw.h>

#include <functional>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

// Adds those that the unit defines, that have a member function, and that `is_wanted`.
void add_class_outlines(Dwarf_Die* unit, const std::function<bool(Dwarf_Die*)>& is_wanted,
                        std::vector<ClassOutline>& classes);

}  // namespace loopscope
