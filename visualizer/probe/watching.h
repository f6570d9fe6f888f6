// What an exercise's checks may ask to see: calls of named functions, and the program's own blocks
// of memory. Only a program that was built for it calls in here: see compiler_words.cpp.
#pragma once

namespace loopscope::probe {

void note_block_freed(const void* block, const void* caller);

}  // namespace loopscope::probe
