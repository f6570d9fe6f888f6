// Positions, searches and lines. A socket carries bytes, not
// messages: one read may bring half a line, or three lines. So the
// bytes stay in the buffer until the end of a line is among them.
// Finding where a message ends is called framing. A match may begin
// in one chain and end in another. In libevent: buffer.c.
#include <cstring>
#include <string_view>

#include "modern/buffers/evbuffer.h"
#include "support/line_ends.h"
#include "trace/buffers.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

constexpr evbuffer_ptr not_found{-1, {nullptr, 0}};

// Returns the chain that holds a position's byte. It is null at the
// end of the buffer, and for not_found.
evbuffer_chain* chain_at(const evbuffer_ptr& at) {
  return static_cast<evbuffer_chain*>(at.internal_.chain);
}

// Returns the data from a position to the end of its chain.
std::string_view text_at(const evbuffer_ptr& at) {
  const size_t skip = at.internal_.pos_in_chain;
  const auto* data = reinterpret_cast<char*>(chain_at(at)->data());
  return {data + skip, chain_at(at)->off - skip};
}

// Returns the position that is `distance` bytes after another, or
// not_found if that is beyond the end.
evbuffer_ptr advanced(const evbuffer_ptr& at, size_t distance) {
  evbuffer_chain* chain = chain_at(at);
  size_t offset = at.internal_.pos_in_chain + distance;
  for (; chain && offset >= chain->off; chain = chain->next)
    offset -= chain->off;
  if (!chain && offset > 0) return not_found;
  return {at.pos + static_cast<ev_ssize_t>(distance),
          {chain, offset}};
}

// Returns `start`, or the front of the buffer if that is null.
evbuffer_ptr start_or_front(const evbuffer& buf,
                            const evbuffer_ptr* start) {
  return start ? *start : advanced({0, {buf.first, 0}}, 0);
}

// Returns the first position from `at` on that `find` picks, or
// not_found. `find` is given the text of one chain at a time.
evbuffer_ptr scan(evbuffer_ptr at, auto find) {
  while (chain_at(at)) {
    const std::string_view text = text_at(at);
    const size_t offset = find(text);
    if (offset != std::string_view::npos)
      return advanced(at, offset);
    at = advanced(at, text.size());
  }
  return not_found;
}

// Returns the first position from `at` on that has this byte.
evbuffer_ptr find_byte(const evbuffer_ptr& at, char byte) {
  return scan(at, [byte](std::string_view text) {
    return text.find(byte);
  });
}

// Returns true if the data at a position begins with `what`.
bool matches(evbuffer_ptr at, std::string_view what) {
  while (!what.empty()) {
    if (!chain_at(at)) return false;
    const std::string_view text =
        text_at(at).substr(0, what.size());
    if (!what.starts_with(text)) return false;
    what.remove_prefix(text.size());
    at = advanced(at, text.size());
  }
  return true;
}

// Returns the first match of `what` from `at` on that ends at or
// before the position `end`.
evbuffer_ptr find_text(evbuffer_ptr at, std::string_view what,
                       ev_ssize_t end) {
  for (;; at = advanced(at, 1)) {
    at = find_byte(at, what.front());
    if (at.pos < 0 || at.pos + std::ssize(what) > end)
      return not_found;
    if (matches(at, what)) return at;
  }
}

// Where a line ends, and how many bytes end it.
struct LineEnd {
  evbuffer_ptr at;
  size_t size;

  [[nodiscard]] bool found() const { return at.pos >= 0; }
};

// Returns the first run of CR and LF bytes.
LineEnd find_any_end(const evbuffer& buf,
                     const evbuffer_ptr& start) {
  const evbuffer_ptr at = scan(start, find_eol_char);
  const auto after = scan(at, [](std::string_view text) {
    return text.find_first_not_of("\r\n");
  });
  const size_t end = after.pos < 0 ? buf.total_len : after.pos;
  return {at, end - at.pos};
}

// Returns the first LF, together with a CR just before it.
LineEnd find_crlf_end(const evbuffer_ptr& start) {
  const evbuffer_ptr lf = find_byte(start, '\n');
  if (lf.pos <= start.pos) return {lf, 1};
  const evbuffer_ptr before =
      advanced(start, lf.pos - start.pos - 1);
  if (text_at(before).front() == '\r') return {before, 2};
  return {lf, 1};
}

// Returns the end of the first line from `start` on.
LineEnd find_line_end(const evbuffer& buf,
                      const evbuffer_ptr& start,
                      evbuffer_eol_style style) {
  switch (style) {
    case EVBUFFER_EOL_ANY: return find_any_end(buf, start);
    case EVBUFFER_EOL_CRLF: return find_crlf_end(start);
    case EVBUFFER_EOL_CRLF_STRICT:
      return {find_text(start, "\r\n", EV_SSIZE_MAX), 2};
    case EVBUFFER_EOL_LF: return {find_byte(start, '\n'), 1};
    case EVBUFFER_EOL_NUL: return {find_byte(start, '\0'), 1};
  }
  return {not_found, 0};
}

// Returns the end of the buffer's first line.
LineEnd first_line_end(const evbuffer& buf,
                       evbuffer_eol_style style) {
  return find_line_end(buf, start_or_front(buf, nullptr), style);
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Sets a position, or advances it. Returns 0, or -1 if that is
// beyond the end. The end itself is a position.
int evbuffer_ptr_set(evbuffer* buf, evbuffer_ptr* ptr,
                     size_t position, evbuffer_ptr_how how) {
  const Locked locked(buf->lock);
  const evbuffer_ptr from =
      start_or_front(*buf, how == EVBUFFER_PTR_ADD ? ptr : nullptr);
  const bool may_exist =
      from.pos >= 0 && position <= buf->total_len;
  *ptr = may_exist ? advanced(from, position) : not_found;
  return ptr->pos < 0 ? -1 : 0;
}

// Returns the position of the first match between two positions. A
// null one means that end of the buffer.
evbuffer_ptr evbuffer_search_range(evbuffer* buf, const char* what,
                                   size_t size,
                                   const evbuffer_ptr* start,
                                   const evbuffer_ptr* end) {
  const Locked locked(buf->lock);
  const evbuffer_ptr from = start_or_front(*buf, start);
  if (size == 0) return from;
  trace<1, 2>(Step::buffer_asked, *buf, buf->total_len);
  return find_text(from, {what, size},
                   end ? end->pos : EV_SSIZE_MAX);
}

// Like evbuffer_search_range, up to the end of the buffer.
evbuffer_ptr evbuffer_search(evbuffer* buf, const char* what,
                             size_t size,
                             const evbuffer_ptr* start) {
  return evbuffer_search_range(buf, what, size, start, nullptr);
}

// Returns where the first line ends, and stores how many bytes end
// it.
evbuffer_ptr evbuffer_search_eol(evbuffer* buf, evbuffer_ptr* start,
                                 size_t* eol_length,
                                 evbuffer_eol_style style) {
  const Locked locked(buf->lock);
  const LineEnd end =
      find_line_end(*buf, start_or_front(*buf, start), style);
  trace<-2, -1>(Step::buffer_asked, *buf, buf->total_len,
                !end.found());
  if (eol_length) *eol_length = end.found() ? end.size : 0;
  return end.at;
}

// Removes one line and returns it, or returns null. The caller must
// free it. Its length is stored, since it may contain zero bytes.
char* evbuffer_readln(evbuffer* buf, size_t* length,
                      evbuffer_eol_style style) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (length) *length = 0;
  if (front_refuses(*buf)) return nullptr;
  const LineEnd end = first_line_end(*buf, style);
  if (!end.found()) {
    trace(Step::line_incomplete, *buf);
    return nullptr;
  }

  const size_t size = end.at.pos;
  auto* line = static_cast<char*>(mm_malloc(size + 1));
  if (!line) return nullptr;
  trace<1>(Step::line_found, *buf, size, end.size);
  evbuffer_remove(buf, line, size);
  line[size] = '\0';
  evbuffer_drain(buf, end.size);
  trace_if<-1>(traced_line_remains(*buf, style, first_line_end),
               Step::line_remains, *buf);
  if (length) *length = size;
  return line;
}

// 1.4's way to read a line.
char* evbuffer_readline(evbuffer* buf) {
  const TraceFrame frame;
  return evbuffer_readln(buf, nullptr, EVBUFFER_EOL_ANY);
}

// 1.4's search. It returns an address, so the data up to the end of
// the match must first be made contiguous.
unsigned char* evbuffer_find(evbuffer* buf,
                             const unsigned char* what,
                             size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  const char* text = reinterpret_cast<const char*>(what);
  const ev_ssize_t pos =
      evbuffer_search(buf, text, size, nullptr).pos;
  if (pos < 0) return nullptr;
  unsigned char* data = evbuffer_pullup(buf, pos + size);
  return data ? data + pos : nullptr;
}
