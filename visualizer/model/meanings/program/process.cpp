// The program's life: its start and end, its output, its memory, its threads and children.
#include <fmt/format.h>

#include <algorithm>

#include "model/meanings/program/program.h"
#include "trace/bits.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

std::string say_started(const Moment& m) {
  return fmt::format(
      "{} starts, on the {} clock{}.", m.trace.program, clock_text(m.trace.clock),
      m.trace.clock == Clock::virtual_time ? ", which moves only while the program waits" : "");
}

void end_program(const Change& c) {
  if (c.trace.ending && !c.trace.ending->is_death()) return;
  c.state.ended = true;
  for (BaseState& base : c.state.bases) base.loop.asleep = false;
}

std::string say_child_followed(const Moment& m) {
  return fmt::format(
      "The parent process has exited, and the trace follows its child, which goes on.{}",
      m.record.index != 0 ? " From here time is real, and the run may not repeat." : "");
}

std::string say_ended(const Moment& m) {
  return m.trace.ending ? ending_text(*m.trace.ending) : "The program ends.";
}

std::string say_output(const Moment& m) {
  std::string_view text = m.trace.texts[static_cast<std::size_t>(m.record.value)];
  if (text.ends_with('\n')) text.remove_suffix(1);
  return fmt::format("The program prints {}{}.", text.empty() ? "an empty line" : quoted_text(text),
                     m.record.index == 2 ? " to stderr" : "");
}

std::string say_output_limit(const Moment& m) {
  return fmt::format("The program has printed over {} MiB. The trace keeps no more of its output.",
                     m.record.value >> 20);
}

std::string say_memory_freed(const Moment& m) {
  const bool linked = (m.event().ev_flags & (flag::inserted | flag::timeout | flag::active)) != 0;
  const std::string_view result = linked ? "The base still points at it, which is a mistake."
                                         : "The base does not point at it, so that is safe.";
  if (m.record.index != 0) {
    return fmt::format(
        "{} was a local variable, and a new one has taken its place on the stack. {}", m.name(),
        result);
  }
  return fmt::format("The program frees the memory that holds {}. {}", m.name(), result);
}

std::string say_thread_created(const Moment& m) {
  return fmt::format("Thread {} creates thread {}{}.", index_of(m.record.thread), m.record.index,
                     m.trace.clock == Clock::virtual_time
                         ? ", which gets its turn when those before it block"
                         : ", and from here the two run side by side");
}

constexpr auto process_table = std::to_array<Meaning>({
    {Step::program_started, Topic::program, Detail::key, nullptr, say_started},
    {Step::program_ended, Topic::program, Detail::key, end_program, say_ended},
    {Step::output, Topic::output, Detail::key, nullptr, say_output},
    {Step::output_limit, Topic::output, Detail::key, nullptr, say_output_limit},
    {Step::memory_freed, Topic::flags, Detail::key,
     [](const Change& c) { c.event.life = Life::freed; }, say_memory_freed},
    {Step::function_entered, Topic::program, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The function {} begins.", m.trace.place(m.record.place).function);
     }},
    {Step::block_allocated, Topic::program, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("The program allocates {} of memory, as block {}.",
                          count_text(m.record.value, "byte"), m.record.index);
     }},
    {Step::block_freed, Topic::program, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("The program frees block {}, which has {}.", m.record.index,
                          count_text(m.record.value, "byte"));
     }},
    {Step::unknown_step, Topic::program, Detail::bookkeeping, nullptr,
     [](const Moment&) -> std::string {
       return "This kind of step was recorded by another release of loopscope, and is not shown.";
     }},
    {Step::forked, Topic::program, Detail::key, nullptr,
     [](const Moment&) -> std::string {
       return "The program forks. The child gets a copy of every base and event, and shares the "
              "descriptors. The trace follows the parent.";
     }},
    {Step::child_followed, Topic::program, Detail::key, nullptr, say_child_followed},
    {Step::thread_created, Topic::threads, Detail::key,
     [](const Change& c) { entry_at(c.state.threads, c.record.index, 1 << 16); },
     say_thread_created},
    {Step::thread_ended, Topic::threads, Detail::key, nullptr,
     [](const Moment& m) { return fmt::format("Thread {} ends.", index_of(m.record.thread)); }},
    {Step::turns_abandoned, Topic::threads, Detail::key, nullptr,
     [](const Moment&) -> std::string {
       return "A thread is blocked or spinning where loopscope cannot see it, so all threads now "
              "run freely in real time. From here the run may not repeat.";
     }},
});

}  // namespace

MeaningTable process_meanings() {
  return process_table;
}

}  // namespace loopscope
