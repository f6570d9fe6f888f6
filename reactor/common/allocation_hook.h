// Memory rarely runs out by itself. Lessons and tests use this hook
// to show what an engine does then.
#pragma once

namespace loopscope {

// If not null, it is called before each allocation, which fails if
// it returns true.
inline bool (*mm_should_fail)() = nullptr;

}  // namespace loopscope
