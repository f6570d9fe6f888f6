// Framing. A socket carries bytes, not messages: one read may bring
// half a line, or three lines. So the bytes stay in the buffer
// until the end of a line is among them. In libevent: buffer.c.
#include <event.h>

#include <algorithm>
#include <cstring>
#include <string_view>

#include "support/line_ends.h"
#include "support/memory.h"
#include "trace/buffers.h"

using namespace loopscope;

namespace {

constexpr size_t nowhere = std::string_view::npos;

// Where a line ends, and how many bytes end it.
struct LineEnd {
  size_t position = nowhere;
  size_t size = 0;

  [[nodiscard]] bool found() const { return position != nowhere; }
};

// Returns the buffer's data, without copying it.
std::string_view text_of(const evbuffer& buf) {
  return {reinterpret_cast<const char*>(buf.buffer), buf.off};
}

// Returns the end of the first line, in one of the four styles.
LineEnd first_line_end(const evbuffer& buf,
                       evbuffer_eol_style style) {
  const std::string_view text = text_of(buf);
  switch (style) {
    case EVBUFFER_EOL_ANY: {
      const size_t first = find_eol_char(text);
      const size_t after = text.find_first_not_of("\r\n", first);
      return {first, std::min(after, text.size()) - first};
    }
    case EVBUFFER_EOL_CRLF: {
      const size_t lf = text.find('\n');
      const bool has_cr =
          lf != nowhere && lf > 0 && text[lf - 1] == '\r';
      return has_cr ? LineEnd{lf - 1, 2} : LineEnd{lf, 1};
    }
    case EVBUFFER_EOL_CRLF_STRICT: return {text.find("\r\n"), 2};
    case EVBUFFER_EOL_LF: return {text.find('\n'), 1};
  }
  return {};
}

// Returns a copy of the line, and drains it with its end. Returns
// null if there is no whole line, or no memory.
char* take_line(evbuffer& buf, LineEnd end) {
  const TraceFrame frame;
  if (!end.found()) {
    trace(Step::line_incomplete, buf);
    return nullptr;
  }
  auto* line = static_cast<char*>(mm_malloc(end.position + 1));
  if (!line) return nullptr;
  std::memcpy(line, buf.buffer, end.position);
  trace(Step::line_found, buf, end.position, end.size);
  line[end.position] = '\0';
  evbuffer_drain(&buf, end.position + end.size);
  return line;
}

}  // namespace

// Removes one line and returns it, or returns null. The caller must
// free it. Its length is stored, since it may contain zero bytes.
char* evbuffer_readln(evbuffer* buf, size_t* length,
                      evbuffer_eol_style style) {
  const TraceFrame frame;
  const LineEnd end = first_line_end(*buf, style);
  char* line = take_line(*buf, end);
  trace_if<-1>(
      line && traced_line_remains(*buf, style, first_line_end),
      Step::line_remains, *buf);
  if (length) *length = line ? end.position : 0;
  return line;
}

// Like evbuffer_readln, for a line that ends with CR, LF, CR LF or
// LF CR. If a CR LF comes in two reads, it ends two lines.
char* evbuffer_readline(evbuffer* buf) {
  const TraceFrame frame;
  const std::string_view text = text_of(*buf);
  LineEnd end{find_eol_char(text), 1};
  if (end.found()) {
    const std::string_view two = text.substr(end.position, 2);
    if (two == "\r\n" || two == "\n\r") end.size = 2;
  }
  char* line = take_line(*buf, end);
  trace_if<-1>(line && traced_line_remains(*buf, EVBUFFER_EOL_ANY,
                                           first_line_end),
               Step::line_remains, *buf);
  return line;
}

// Returns the address of the first match in the data, or null.
unsigned char* evbuffer_find(evbuffer* buf,
                             const unsigned char* what,
                             size_t size) {
  const std::string_view wanted{reinterpret_cast<const char*>(what),
                                size};
  const size_t position = text_of(*buf).find(wanted);
  return position == nowhere ? nullptr : buf->buffer + position;
}
