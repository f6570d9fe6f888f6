// What a bufferevent decides as bytes come and go, and what it reports to the program.
#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

std::string say_resumed(const Moment& m) {
  if (m.record.index == 0) {
    return fmt::format("The input of {} is not full, so reading is started again if it is enabled.",
                       subject_text(m));
  }
  return fmt::format("The input of {} holds {}, and is no longer full. Reading {}.",
                     subject_text(m), bytes_in(m),
                     bufferevent_in(m).read.enabled ? "resumes" : "may resume once it is enabled");
}

std::string say_failed(const Moment& m) {
  const bool reads = (m.record.index & happening::reading) != 0;
  std::string cause = "fails: " + error_text(m);
  if ((m.record.index & happening::timeout) != 0) cause = "has timed out";
  if ((m.record.index & happening::eof) != 0) cause = "has met the end of the file";
  return fmt::format("{} by {} {}. It stops, and the {} stays open.", reads ? "Reading" : "Writing",
                     subject_text(m), cause, bufferevent_in(m).is_pair ? "pair" : "descriptor");
}

std::string say_low_mark_met(const Moment& m) {
  if (is_reading(m.record)) {
    return fmt::format(
        "The input of {} holds {}, and its low watermark is {}, so that is reported.",
        subject_text(m), bytes_in(m), number_text(direction_in(m).low));
  }
  return fmt::format(
      "The output of {} is down to {}, and its low watermark is {}, so that is reported.",
      subject_text(m), bytes_in(m), number_text(direction_in(m).low));
}

std::string say_low_mark_not_met(const Moment& m) {
  const bool reads = is_reading(m.record);
  return fmt::format(
      "The {} of {} holds {}, {} its low watermark of {}, so nothing is reported yet.",
      reads ? "input" : "output", subject_text(m), bytes_in(m), reads ? "below" : "above",
      number_text(direction_in(m).low));
}

std::string_view notice_text(const Record& record) {
  switch (static_cast<Notice>(record.index)) {
    case Notice::read: return "read";
    case Notice::write: return "write";
    default: return "event";
  }
}

template <bool pending>
void set_pending(const Change& c) {
  BuffereventState& whole = bufferevent_in(c);
  const auto bits = static_cast<std::uint16_t>(c.record.value);
  switch (static_cast<Notice>(c.record.index)) {
    case Notice::read: whole.read.pending = pending; return;
    case Notice::write: whole.write.pending = pending; return;
    default:
      whole.eventcb_pending =
          pending ? whole.eventcb_pending | bits : whole.eventcb_pending & ~bits;
      if (!pending) whole.reported = bits;
  }
}

void note_reported(const Change& c) {
  bufferevent_in(c).reported = static_cast<std::uint16_t>(c.record.value);
}

constexpr auto traffic_table = std::to_array<Meaning>({
    {Step::reading_suspended, Topic::buffers, Detail::key,
     [](const Change& c) { bufferevent_in(c).read_suspended = true; },
     [](const Moment& m) {
       return fmt::format(
           "The input of {} holds {} and has reached its high watermark. Reading is suspended "
           "until it is drained.",
           subject_text(m), bytes_in(m));
     }},
    {Step::reading_resumed, Topic::buffers, Detail::key,
     [](const Change& c) { bufferevent_in(c).read_suspended = false; }, say_resumed,
     [](const Trace&, const Record& record) { return record.index == 0; }},
    {Step::read_limited, Topic::buffers, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The input of {} is {} below its high watermark, so this read asks for at most that.",
           subject_text(m), bytes_in(m));
     }},
    {Step::writing_started, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "With {} to send, {} adds its write event. Nothing is written until the loop finds "
           "room.",
           bytes_in(m), subject_text(m));
     }},
    {Step::output_held, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("Writing is disabled for {}, so its {} of output must wait.",
                          subject_text(m), bytes_in(m));
     }},
    {Step::output_emptied, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The output of {} is empty, so it stops waiting for room. Otherwise the loop would "
           "never sleep.",
           subject_text(m));
     }},
    {Step::direction_failed, Topic::buffers, Detail::key,
     [](const Change& c) {
       bufferevent_in(c).reported = static_cast<std::uint16_t>(c.record.index);
     },
     say_failed},
    {Step::connect_begun, Topic::buffers, Detail::key,
     [](const Change& c) { bufferevent_in(c).connecting = true; },
     [](const Moment& m) {
       return fmt::format(
           "Connecting {} {}. Its write event will report the outcome.", subject_text(m),
           m.record.value == 0 ? "has succeeded at once" : "has begun, and does not block");
     }},
    {Step::connect_refused, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The connection of {} is refused. {}", subject_text(m),
                          m.record.value != 0
                              ? "A read found that out, and leaves it to the write event to report."
                              : "That is reported as an error, from the loop.");
     }},
    {Step::connect_finished, Topic::buffers, Detail::key,
     [](const Change& c) { bufferevent_in(c).connecting = false; },
     [](const Moment& m) {
       if (m.record.value == 0)
         return fmt::format("The socket of {} is writable and has no error, so it is connected.",
                            subject_text(m));
       return fmt::format("Connecting {} has failed: {}.", subject_text(m), error_text(m));
     }},

    {Step::low_mark_met, Topic::buffers, Detail::bookkeeping, nullptr, say_low_mark_met},
    {Step::low_mark_not_met, Topic::buffers, Detail::key, nullptr, say_low_mark_not_met},
    {Step::notice_unheard, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("There is no {} callback for {}, so the program is not told.",
                          notice_text(m.record), subject_text(m));
     },
     [](const Trace&, const Record& record) {
       return static_cast<Notice>(record.index) == Notice::write;
     }},
    {Step::notice_deferred, Topic::buffers, Detail::key, set_pending<true>,
     [](const Moment& m) {
       return fmt::format(
           "The {} callback of {} is deferred: it is marked as pending, for the loop to call.",
           notice_text(m.record), subject_text(m));
     }},
    {Step::notice_taken, Topic::buffers, Detail::bookkeeping, set_pending<false>,
     [](const Moment& m) {
       return fmt::format("The {} callback of {} was pending, and its turn has come.",
                          notice_text(m.record), subject_text(m));
     }},
    {Step::event_reported, Topic::buffers, Detail::bookkeeping, note_reported,
     [](const Moment& m) {
       return fmt::format("The event callback of {} is to be told {} at once.", subject_text(m),
                          happenings_text(bufferevent_in(m).reported));
     }},
    {Step::input_still_full, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The read callback has left the input of {} full. No read will follow, so the input is "
           "reported again.",
           subject_text(m));
     }},
});

}  // namespace

MeaningTable traffic_meanings() {
  return traffic_table;
}

}  // namespace loopscope::buffers
