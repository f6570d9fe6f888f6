// Two bufferevents that are joined without a socket.
#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

void join_pair(const Change& c) {
  ObjectId& first = c.state.buffers.handovers[c.record.thread].from;
  if (c.record.value == 0) {
    first = c.record.subject.object();
    return;
  }
  bufferevent_in(c).partner = first;
  c.state.buffers.bufferevents.to_change(index_of(first)).partner = c.record.subject.object();
}

void separate_pair(const Change& c) {
  const ObjectId partner = std::exchange(bufferevent_in(c).partner, ObjectId::none);
  c.state.buffers.bufferevents.to_change(index_of(partner)).partner = ObjectId::none;
}

constexpr auto pair_table = std::to_array<Meaning>({
    {Step::pair_joined, Topic::buffers, Detail::setup, join_pair,
     [](const Moment& m) {
       return fmt::format("The {} end of the pair, {}, now points at its partner.",
                          m.record.value == 0 ? "first" : "second", subject_text(m));
     }},
    {Step::pair_separated, Topic::buffers, Detail::key, separate_pair,
     [](const Moment& m) {
       return fmt::format("The pair loses {}. Its partner is told nothing.", subject_text(m));
     }},
    {Step::pair_not_ready, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("Nothing is sent by {}, because {}.", subject_text(m),
                          hindrance_text(static_cast<Hindrance>(m.record.index)));
     },
     [](const Trace&, const Record& record) {
       return static_cast<Hindrance>(record.index) == Hindrance::no_output;
     }},
    {Step::pair_receiver_full, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The input of {} is at its high watermark, so it takes nothing from its partner.",
           subject_text(m));
     }},
    {Step::pair_transfers, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("With no system call, {} sends {} straight to its partner's input.",
                          subject_text(m), bytes_in(m));
     }},
});

}  // namespace

MeaningTable pair_meanings() {
  return pair_table;
}

}  // namespace loopscope::buffers
