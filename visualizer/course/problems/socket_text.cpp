#include "course/problems/socket_text.h"

#include <fmt/format.h>

namespace loopscope {

// EVLOOP_NONBLOCK would be shorter, but 1.4 then stops after one wait, and 2.1 does not.
SocketText::SocketText(std::vector<std::string> event_names) : ProgramText(0) {
  events = std::move(event_names);
  helpers = function_text("loop_for_100_ms(void)",
                          {"event_loopexit(&(struct timeval){0, 100000});", "event_dispatch();"});
  main.insert(main.end(),
              {"int ends[2];", "socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);"});
}

std::string SocketText::write_call(std::string_view descriptor, int size) {
  std::string letters;
  while (std::ssize(letters) < size) letters += static_cast<char>('a' + letters_used_++ % 26);
  return fmt::format("write({}, \"{}\", {});", descriptor, letters, size);
}

}  // namespace loopscope
