// A problem's program that writes to one end of a socket pair, and runs the loop in between.
#pragma once

#include "course/problems/program_text.h"

namespace loopscope {

// The program reads `ends[0]`.
class SocketText : public ProgramText {
 public:
  explicit SocketText(std::vector<std::string> event_names);

  // Each call's letters go on from those of the one before.
  std::string write_call(std::string_view descriptor, int size);
  // These append one statement to `main`.
  void write(int size) { main.push_back(write_call("ends[1]", size)); }
  void close_far_end() { main.emplace_back("close(ends[1]);"); }
  void run_loop() { main.emplace_back("loop_for_100_ms();"); }

 private:
  int letters_used_ = 0;
};

}  // namespace loopscope
