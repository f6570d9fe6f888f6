#include "runner/collect/collector.h"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "trace/program_words.h"
#include "trace/step_set.h"

namespace loopscope {
namespace {

using probe::Note;

constexpr std::size_t longest_spelling = 1 << 16;
// The program learns of free entries this often, and the caller gets control back this often.
constexpr std::uint32_t entries_per_release = 4096;
constexpr std::uint32_t entries_per_drain = 8 * entries_per_release;

constexpr Ending::Reason scribbled = Ending::Reason::channel_overwritten;

constexpr StepSet involving_runner{
    Step::output,        Step::output_limit,    Step::outside_action,  Step::program_started,
    Step::program_ended, Step::client_received, Step::client_saw_close};

}  // namespace

Collector::Collector(Trace& trace, probe::Channel& channel, const RunSpec& spec,
                     SourceTexts sources, bool echo)
    : trace_(trace),
      channel_(channel),
      max_steps_(spec.max_steps),
      at_limit_(spec.outlasts_recording ? Ending::Kind::ran_on : Ending::Kind::step_limit),
      builder_(trace, [this](Address address) { return places_.function_at(address); }),
      places_(trace, builder_),
      outside_(channel, spec.script),
      streams_{{{channel.output[0], echo ? STDOUT_FILENO : -1},
                {channel.output[1], echo ? STDERR_FILENO : -1}}} {
  places_.add_sources(spec, std::move(sources));
  add({.kind = Step::program_started});
}

bool Collector::drain() {
  if (read_entries(false)) return true;
  // Output is read before a last look at the ring, so what is left over belongs to no step there.
  const bool printed = read_output();
  if (printed && read_entries(false)) return true;
  for (OutputStream& output : streams_) {
    output.echo_rest();
    if (output.unclaimed() > 0) channel_.output_arrived = true;
    if (output.unclaimed() > probe::output_limit) output.stop_keeping();
  }
  outside_.tend();
  return printed;
}

void Collector::part_with_process() {
  if (is_finished()) return;
  finishing_ = true;
  while (read_entries(true)) {
  }
  finishing_ = false;
  owed_.reset();
  channel_.cursor = consumed_ * probe::one_ticket + steps_;
  channel_.threads_waiting = 0;
  channel_.to_program.sleepers = 0;
}

void Collector::finish(Ending ending, std::chrono::steady_clock::time_point moment) {
  finishing_ = true;
  while (read_entries(true)) {
  }
  observations_.stop_measuring();
  add_unclaimed_output();
  if (const auto misuse = channel_.childs_word.take()) add_misuse(*misuse);
  while (const auto news = verdict_ ? std::nullopt : outside_.next_news()) add_happening({}, *news);

  trace_.ending = verdict_.value_or(std::move(ending));
  if (trace_.ending->kind == Ending::Kind::signalled && trace_.ending->code == SIGPIPE)
    note_fatal_write();
  last_step_.value = exit_status(*trace_.ending);
  // After a verdict the steps were dropped, and their time with them.
  const bool is_seen = !verdict_ || verdict_->reason == Ending::Reason::stuck;
  last_step_.time = is_seen ? in_order(clock_at(moment)) : time_;
  observations_.attach(steps_, last_step_.thread);
  builder_.add(last_step_);
  ++steps_;
}

bool Collector::pass_output_on() {
  stop_keeping_output();
  const bool printed = read_output();
  for (OutputStream& output : streams_) output.echo_rest();
  return printed;
}

int Collector::act_unasked(Micros silence) {
  if (owed_) return 0;
  const auto happening = outside_.next_unasked(time_ + silence, steps_);
  if (!happening) return 0;
  ++channel_.cursor;
  observations_.note_unmeasured();
  add_happening({}, *happening);
  return happening->answer().signal;
}

// With any of these wrong, the program and the runner would wait for each other for ever.
void Collector::check_channel(std::size_t allowed) {
  const std::uint64_t cursor = channel_.cursor;
  const std::uint32_t unread = probe::ticket_of(cursor) - consumed_;
  const bool sound =
      channel_.settings.vocabulary == step_vocabulary && channel_.allowed == allowed &&
      channel_.consumed == consumed_ - consumed_ % entries_per_release &&
      unread <= probe::ring_size && (unread > 0 || probe::steps_of(cursor) == steps_);
  if (!sound) stop(scribbled);
}

// A thread that was killed while writing its entry leaves a hole before the others' finished ones.
bool Collector::read_entries(bool skip_holes) {
  const std::uint32_t first = consumed_;
  const std::uint32_t reserved = skip_holes ? probe::ticket_of(channel_.cursor) - first : 0;
  while (!verdict_ && consumed_ - first < entries_per_drain) {
    probe::Entry& entry = channel_.ring[consumed_ % probe::ring_size];
    const std::uint32_t stamp = entry.stamp.load(std::memory_order_acquire);
    if (stamp == consumed_ + 1) {
      look_ahead();
      take_entry(entry);
    } else if (stamp != consumed_ + 1 - probe::ring_size) {
      stop(scribbled);
    } else if (consumed_ - first >= reserved || reserved > probe::ring_size) {
      break;
    } else {
      entry.stamp = consumed_ + 1;
    }
    if (++consumed_ % entries_per_release == 0) {
      channel_.consumed = consumed_;
      channel_.to_program.ring();
    }
  }
  caught_up_ = consumed_ - first < entries_per_drain;
  return consumed_ != first;
}

void Collector::look_ahead() const {
  constexpr std::uint32_t distance = 24;
  const probe::Entry& coming = channel_.ring[(consumed_ + distance) % probe::ring_size];
  if (coming.stamp.load(std::memory_order_acquire) == consumed_ + distance + 1)
    builder_.expect(coming.message.event);
}

bool Collector::read_output() {
  const bool out = streams_[0].read();
  return streams_[1].read() || out;
}

// The program could still change the entry, so whatever is checked is read only once.
void Collector::take_entry(const probe::Entry& entry) {
  const probe::Message& message = entry.message;
  const std::uint16_t kind = message.kind;
  if (kind >= step_names.size()) return take_note(message, entry.frame);
  const RawStep step{static_cast<Step>(kind),
                     message.index,
                     message.value,
                     message.event,
                     message.base,
                     places_.of(entry.frame),
                     static_cast<ThreadId>(message.thread),
                     in_order(Micros{message.time})};
  if (involving_runner.contains(step.kind)) return take_shared_step(step);
  add(step);
  if (message.base != 0 || message.event != 0) steps_of_engine_ = steps_;
}

void Collector::take_shared_step(RawStep step) {
  switch (step.kind) {
    case Step::output: return add_output(step, static_cast<std::uint64_t>(step.value));
    case Step::output_limit: stop_keeping_output(); return add(step);
    case Step::outside_action:
      if (!owed_) return stop(scribbled);
      return add_happening(step, *std::exchange(owed_, std::nullopt));
    default: return stop(scribbled);  // only the runner takes the others
  }
}

void Collector::take_note(probe::Message message, probe::FrameId frame) {
  switch (static_cast<Note>(message.kind)) {
    case Note::text: {
      std::array<char, probe::text_piece> piece{};
      const std::array words{static_cast<std::uint64_t>(message.value), message.event,
                             message.base};
      std::memcpy(piece.data(), words.data(), piece.size());
      std::string& text = spelt_[message.thread];
      if (text.size() > longest_spelling) return stop(scribbled);
      text.append(piece.data(), std::min<std::size_t>(message.index, piece.size()));
      return;
    }
    case Note::module:
    case Note::frame:
    case Note::object:
    case Note::name: return take_text(message, frame, std::exchange(spelt_[message.thread], {}));
    case Note::introduce: return builder_.introduce(message.event, message.value);
    case Note::added: return builder_.check_callback(message.event, message.value);
    case Note::alias: return builder_.alias(message.event, message.value);
    case Note::owner: return builder_.set_owner(message.event, message.base);
    case Note::forget: return builder_.forget(message.event);
    case Note::observation:
      return observations_.take(message, places_.of(frame), outside_.clients());
    case Note::question: return answer(message);
    case Note::stuck: stop(Ending::Reason::stuck); [[fallthrough]];
    case Note::crashed:
      last_step_.place = places_.of(frame);
      last_step_.thread = static_cast<ThreadId>(message.thread);
      return;
    case Note::wrong_engine: return stop(Ending::Reason::wrong_engine);
    default: return stop(scribbled);
  }
}

void Collector::take_text(const probe::Message& message, probe::FrameId frame,
                          const std::string& text) {
  if (static_cast<Note>(message.kind) == Note::name) {
    builder_.name(message.event, text);
  } else if (static_cast<Note>(message.kind) == Note::object) {
    builder_.begin_object(message.event, text);
  } else if (static_cast<Note>(message.kind) == Note::module) {
    places_.add_module({text, static_cast<Address>(message.value), message.event, message.base,
                        message.index != 0});
  } else {
    places_.add_frame(frame, message, text);
  }
}

void Collector::answer(const probe::Message& question) {
  if (finishing_) return;
  owed_ =
      outside_.next(static_cast<probe::Occasion>(question.index), Micros{question.value}, steps_);
  channel_.answer = owed_ ? owed_->answer() : probe::Answer{};
  ++channel_.answers;
  channel_.to_program.ring();
}

Micros Collector::clock_at(std::chrono::steady_clock::time_point moment) const {
  const probe::Time word = channel_.clock;
  const Micros half{word >> 1};
  return probe::stands(word) ? half
                             : std::chrono::duration_cast<Micros>(moment.time_since_epoch()) - half;
}

// Threads read the clock and take their places in the ring at slightly different moments.
Micros Collector::in_order(Micros time) const {
  return std::clamp(time, time_, latest_time);
}

// The limit counts the last step, which says that the limit was reached.
void Collector::add(const RawStep& step) {
  if (verdict_) return;
  if (steps_ + 1 >= max_steps_) {
    verdict_ = Ending{at_limit_, static_cast<int>(max_steps_)};
    return;
  }
  time_ = step.time;
  observations_.attach(steps_, step.thread);
  builder_.add(step);
  ++steps_;
}

void Collector::add_output(RawStep step, std::uint64_t end) {
  std::string text = stream(step.index).claim(end);
  text.resize(std::min<std::uint64_t>(text.size(), probe::output_limit - output_kept_));
  output_kept_ += text.size();
  step.value = std::ssize(trace_.texts);
  trace_.texts.push_back(std::move(text));
  add(step);
}

void Collector::add_unclaimed_output() {
  read_output();
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (stream(descriptor).unclaimed() > 0) {
      add_output({.kind = Step::output, .index = descriptor, .time = time_}, UINT64_MAX);
    }
    stream(descriptor).echo_rest();
  }
}

// If several threads were writing, it is not known whose write raised the signal.
void Collector::note_fatal_write() {
  const auto is_open = [](const probe::OpenWrite& write) { return write.caller != 0; };
  if (std::ranges::count_if(channel_.writes, is_open) != 1) return;
  const probe::OpenWrite write = *std::ranges::find_if(channel_.writes, is_open);
  last_step_.thread = static_cast<ThreadId>(write.thread);
  last_step_.place = places_.of(write.top);
  if (write.is_in_executable != 0) {
    Place call = places_.function_at(write.caller - 1);
    call.caller = last_step_.place;
    call.after_gap = true;
    last_step_.place = builder_.place(call);
  }
  observations_.note_call(write.descriptor,
                          {static_cast<IoFunction>(write.function), -1, -io_error::broken_pipe});
}

// The parent took no step after it, so it never passed its child's word on.
void Collector::add_misuse(const probe::Misuse& misuse) {
  add({.kind = Step::child_used_base,
       .index = misuse.descriptor,
       .value = misuse.conditions,
       .base = misuse.base,
       .place = misuse.call != 0 ? builder_.place(places_.function_at(misuse.call)) : PlaceId::none,
       .time = time_});
}

void Collector::stop_keeping_output() {
  for (OutputStream& output : streams_) output.stop_keeping();
}

void Collector::add_happening(RawStep step, const Happening& happening) {
  step.time = in_order(step.time);
  happening.describe(step, trace_);
  observations_.note_client(happening);
  add(step);
}

void Collector::stop(Ending::Reason reason) {
  if (!verdict_) verdict_ = Ending{.kind = Ending::Kind::stopped, .reason = reason};
}

}  // namespace loopscope
