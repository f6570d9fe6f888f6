// An evbuffer as a whole: its length, its lines, its system calls and its callbacks.
#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

void set_length(const Change& c) {
  BufferState& buffer = changing_buffer(c);
  buffer.last_change = size_in(c.record) - std::exchange(buffer.total_len, size_in(c.record));
  if (buffer.flat && buffer.chains.size() > 0) buffer.chains.all()[0].off = buffer.total_len;
}

// The source's step comes just before the destination's.
void shrink(const Change& c) {
  set_length(c);
  if (static_cast<ByteFlow>(c.record.index) == ByteFlow::moved)
    c.state.buffers.handovers[c.record.thread].from = c.record.subject.object();
}

void grow(const Change& c) {
  set_length(c);
  if (static_cast<ByteFlow>(c.record.index) == ByteFlow::moved)
    buffer_in(c).moved_with = c.state.buffers.handovers[c.record.thread].from;
}

std::string say_grew(const Moment& m) {
  const std::string bytes = bytes_text(buffer_in(m).last_change);
  const auto how = [&]() -> std::string {
    switch (static_cast<ByteFlow>(m.record.index)) {
      case ByteFlow::prepended: return ", copied to its front";
      case ByteFlow::committed: return ", written straight into its room";
      case ByteFlow::referenced: return " of the program's own memory, with no copy";
      case ByteFlow::loaded: return " from a file";
      case ByteFlow::read: return " from that read";
      case ByteFlow::moved: return " from " + name_of(m, buffer_in(m).moved_with);
      default: return ", copied to its back";
    }
  };
  return fmt::format("{} gains {}{}, and now holds {}.", m.name(), bytes, how(),
                     number_text(m.record.value));
}

std::string say_shrank(const Moment& m) {
  const bool moved = static_cast<ByteFlow>(m.record.index) == ByteFlow::moved;
  return fmt::format(
      "{} loses {} {}, and {}.", m.name(), bytes_text(-buffer_in(m).last_change),
      moved ? "to another buffer" : "from its front",
      m.record.value == 0 ? "is empty" : "still holds " + number_text(m.record.value));
}

std::string failure_text(const Moment& m) {
  return m.trace.error_text(-std::max(m.record.value, -largest_size));
}

std::string say_read(const Moment& m) {
  const std::string opening = fmt::format("A read of fd {} into {}", m.record.index, m.name());
  const Measurement* kernel = m.state.measured(m.record.index);
  const bool is_stream = m.state.world.descriptor(m.record.index).kind != DescriptorKind::udp;
  if (m.record.value > 0 && kernel && kernel->unread > 0 && is_stream) {
    return fmt::format(
        "{} gives {}, and leaves {} for the next: a read takes no more than it asks for, and knows "
        "nothing of messages.",
        opening, bytes_in(m), number_text(kernel->unread));
  }
  if (m.record.value > 0) return fmt::format("{} gives {}.", opening, bytes_in(m));
  if (m.record.value == 0)
    return opening + " gives 0 bytes. Unless it asked for none, that is the end of the file.";
  if (m.record.value == -io_error::again) return opening + " finds nothing yet (EAGAIN).";
  return fmt::format("{} fails: {}.", opening, failure_text(m));
}

std::string say_written(const Moment& m) {
  if (m.record.value >= 0) {
    return fmt::format("The kernel takes {} of the {} in {}, to send on fd {}.",
                       number_text(m.record.value), bytes_text(buffer_in(m).total_len), m.name(),
                       m.record.index);
  }
  if (m.record.value == -io_error::again)
    return fmt::format("fd {} has no room (EAGAIN), so the bytes stay in {}.", m.record.index,
                       m.name());
  return fmt::format("A write from {} to fd {} fails: {}.", m.name(), m.record.index,
                     failure_text(m));
}

std::string_view end_text(const Record& record) {
  return record.index != 0 ? "front" : "back";
}

constexpr auto evbuffer_table = std::to_array<Meaning>({
    {Step::buffer_made, Topic::buffers, Detail::setup,
     [](const Change& c) {
       changing_buffer(c).life = Life::alive;
       buffer_in(c).flat = c.record.value != 0;
     },
     [](const Moment& m) {
       return fmt::format("{} is made: an empty queue of bytes, with no {} yet.", m.name(),
                          m.record.value != 0 ? "array" : "chains");
     }},
    {Step::buffer_grew, Topic::buffers, Detail::key, grow, say_grew},
    {Step::buffer_shrank, Topic::buffers, Detail::key, shrink, say_shrank,
     [](const Trace&, const Record& r) {
       return static_cast<ByteFlow>(r.index) == ByteFlow::moved;
     }},
    {Step::buffer_copied_out, Topic::buffers, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("The caller gets a copy of {} from {}, which still holds them.",
                          bytes_in(m), m.name());
     }},
    {Step::buffer_read, Topic::buffers, Detail::key, nullptr, say_read},
    {Step::buffer_written, Topic::buffers, Detail::key, nullptr, say_written},
    {Step::line_found, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("{} holds a whole line: {}, and {} more for its end.", m.name(),
                          bytes_in(m), m.record.index);
     }},
    {Step::line_incomplete, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       if (buffer_in(m).total_len == 0)
         return fmt::format("{} is empty, so there is no line to take.", m.name());
       return fmt::format("{} holds {}, but no end of a line. It keeps that until more arrives.",
                          m.name(), bytes_text(buffer_in(m).total_len));
     }},
    {Step::line_remains, Topic::buffers, Detail::bookkeeping, nullptr,
     [](const Moment& m) { return fmt::format("Another whole line is waiting in {}.", m.name()); }},
    {Step::buffer_asked, Topic::buffers, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("The caller looks at what is left in {}: {}.", m.name(), bytes_in(m));
     }},
    {Step::freeze_set, Topic::buffers, Detail::bookkeeping,
     [](const Change& c) {
       (c.record.index != 0 ? buffer_in(c).freeze_start : buffer_in(c).freeze_end) =
           c.record.value != 0;
     },
     [](const Moment& m) {
       return fmt::format(
           "The {} of {} is {}.", end_text(m.record), m.name(),
           m.record.value != 0 ? "frozen, and refuses changes" : "thawed, and can be changed");
     }},
    {Step::freeze_refuses, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The call fails, because the {} of {} is frozen.", end_text(m.record),
                          m.name());
     }},
    {Step::locking_refused, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The call fails: {} can get no lock, because threads are not enabled.",
                          m.name());
     }},
    {Step::buffer_callback_added, Topic::buffers, Detail::setup,
     [](const Change& c) { ++buffer_in(c).callbacks; },
     [](const Moment& m) {
       return fmt::format("{} gets a callback for changes of its length.", m.name());
     }},
    {Step::buffer_callback_removed, Topic::buffers, Detail::bookkeeping,
     [](const Change& c) { --buffer_in(c).callbacks; },
     [](const Moment& m) {
       return fmt::format("A callback is removed from {}, which has {} left.", m.name(),
                          buffer_in(m).callbacks);
     }},
    {Step::buffer_notice_deferred, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The callbacks of {} are deferred. The loop will tell them of all the changes together.",
           m.name());
     }},
});

}  // namespace

MeaningTable evbuffer_meanings() {
  return evbuffer_table;
}

}  // namespace loopscope::buffers
