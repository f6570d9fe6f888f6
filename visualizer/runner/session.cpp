#include "runner/session.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>

#include "runner/compile/executable.h"
#include "runner/sleep_watch.h"
#include "runner/system/inheritance.h"
#include "runner/system/installation.h"
#include "runner/system/sandbox.h"
#include "trace/error.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

// Pipes and the program's end ring no bell, so they are looked at after naps that grow.
constexpr Micros shortest_nap = 100us;
constexpr Micros longest_nap = 10ms;
// After this long without a word, the program is taken to be out of the probe's sight.
constexpr Micros silence_before_acting = 500ms;

// So that the program can run itself again, without the environment that loopscope gave it.
RunSpec with_path_to_engine(RunSpec spec) {
  spec.compiler_flags.insert(spec.compiler_flags.end(),
                             {"-Xlinker", "-rpath", "-Xlinker", library_folder()});
  return spec;
}

// Puts `first` at the front of one of probe::borrowed_variables.
void prepend(std::vector<std::string>& environment, const std::string& name,
             std::string_view first) {
  std::optional<std::string> former;
  if (const char* inherited = std::getenv(name.c_str())) former = inherited;
  for (const std::string& setting : environment) {
    if (setting.starts_with(name + '=')) former = setting.substr(name.size() + 1);
  }
  const std::string rest = former.value_or("");
  environment.push_back(fmt::format("{}={}{}{}", name, first, rest.empty() ? "" : ":", rest));
  if (former) environment.push_back(fmt::format("{}{}={}", probe::former_prefix, name, rest));
}

}  // namespace

void Session::Unmap::operator()(probe::Channel* channel) const {
  munmap(channel, sizeof *channel);
}

Session::Session(RunSpec spec, Pace pace, Streams streams, const Prebuilt* built)
    : spec_(std::move(spec)),
      pace_(pace),
      streams_(streams),
      program_(examine_program(spec_)),
      built_(built) {
  if (spec_.max_steps < fewest_steps || spec_.max_steps > most_steps) {
    throw Error(fmt::format("the limit on steps must be from {} to {}", fewest_steps,
                            number_text(most_steps)));
  }
  if (access((library_folder() / probe::library_name).c_str(), R_OK) != 0) {
    fail_to(fmt::format("find {} in {}", probe::library_name, library_folder().string()));
  }
  trace_.program = program_.name;
  trace_.engine = program_.engine;
  trace_.clock = spec_.clock;
  if (pace == Pace::full_speed) allowed_ = spec_.max_steps;
  if (built_) program_.executable = built_->executable;
  if (program_.executable.empty()) build_.emplace(with_path_to_engine(spec_));
  if (!program_.notice.empty() && streams_ == Streams::passed_through)
    write_quietly(STDERR_FILENO, fmt::format("loopscope: {}\n", program_.notice));
}

LiveRun::Status Session::status() const {
  if (trace_.ending) return Status::ended;
  if (!collector_) return Status::compiling;
  const bool may_step = collector_->steps() < allowed_ && collector_->time() < allowed_time_;
  return may_step ? Status::running : Status::paused;
}

void Session::allow(std::size_t steps) {
  allow(std::clamp<std::size_t>(steps, 1, spec_.max_steps), Micros{probe::never});
}

void Session::allow_until(Micros time) {
  allow(spec_.max_steps, time);
}

// The limit that is tightened is set first, so that the program never finds both loose.
void Session::allow(std::size_t steps, Micros time) {
  const std::size_t former = std::exchange(allowed_, steps);
  const Micros former_time = std::exchange(allowed_time_, time);
  if (!channel_ || (steps == former && time == former_time)) return;
  if (time < former_time) channel_->allowed_time = time.count();
  channel_->allowed = static_cast<std::uint32_t>(steps);
  channel_->allowed_time = time.count();
  if (steps <= former && time <= former_time) return;
  nap_ = shortest_nap;
  last_heard_ = Stopwatch::now();
  channel_->to_program.ring();
}

void Session::collect(Micros patience) {
  if (runs_on()) return see_off(patience);
  if (trace_.ending) return;
  if (!collector_) return build_ ? follow_compiler(patience) : launch(program_.executable);

  const auto deadline = Stopwatch::now() + std::min<Micros>(patience, 24h);
  const std::size_t had = collector_->steps();
  for (;;) {
    const std::uint32_t rings = channel_->to_runner.rings;
    const bool heard = attend();
    // Reading just behind the program would take each line of the ring from under its core.
    if (heard && pace_ == Pace::full_speed && !trace_.ending && collector_->has_caught_up())
      channel_->to_runner.wait(rings, shortest_nap.count());
    const auto left = std::chrono::duration_cast<Micros>(deadline - Stopwatch::now());
    if (collector_->steps() > had || status() != Status::running || left <= 0us) return;
    if (heard) continue;
    channel_->to_runner.wait(rings, std::min(left, nap_).count());
    nap_ = channel_->to_runner.rings != rings ? shortest_nap : std::min(nap_ * 2, longest_nap);
  }
}

void Session::act(const Action& action) {
  if (collector_) {
    collector_->outside().ask_for(action);
    last_heard_ = Stopwatch::now();
  } else {
    early_actions_.push_back(action);
  }
}

void Session::signal(int number, bool from_terminal) {
  if (family_) family_->signal(number, from_terminal);
}

bool Session::runs_on() const {
  return family_ && trace_.ending && trace_.ending->kind == Ending::Kind::ran_on;
}

void Session::stop(Ending::Reason reason, int code) {
  if (trace_.ending && !runs_on()) return;
  Ending ending{.kind = Ending::Kind::stopped, .code = code, .reason = reason};
  if (family_) return finish(family_->exit() ? family_->exit()->ending : ending);
  trace_.ending = Ending{.kind = Ending::Kind::not_built, .detail = reason_text(ending) + '\n'};
  build_.reset();
}

std::vector<Thing> Session::take_renamed() {
  return collector_ ? collector_->builder().take_renamed() : std::vector<Thing>{};
}

// A terminal shows the end of long output, and the window its start. The cause goes there.
void Session::follow_compiler(Micros patience) {
  const std::optional<bool> built = build_->result(patience);
  if (!built) return;
  const Compilation& outcome = build_->outcome();
  trace_.engine = program_.engine = outcome.recipe().engine;
  const bool echoes = streams_ == Streams::passed_through;
  if (echoes) write_quietly(STDERR_FILENO, outcome.messages());
  if (*built) return launch(outcome.executable());

  std::string detail = build_->cause();
  if (!echoes) detail += (detail.empty() ? "" : ".\n\n") + outcome.messages();
  trace_.ending = Ending{.kind = Ending::Kind::not_built, .detail = std::move(detail)};
  build_.reset();
}

void Session::launch(const std::filesystem::path& executable) try {
  // A library that the flags name may bring the real libevent with it.
  if (build_ && !spec_.compiler_flags.empty() && !spec_.confined)
    program_.preloads = examine_executable(executable, program_.name, program_.engine).preloads;
  const Descriptor memory(memfd_create("loopscope", MFD_CLOEXEC), "make shared memory");
  if (ftruncate(memory.get(), sizeof(probe::Channel)) != 0) fail_to("make shared memory");
  void* mapped =
      mmap(nullptr, sizeof(probe::Channel), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  if (mapped == MAP_FAILED) fail_to("map shared memory");
  channel_.reset(new (mapped) probe::Channel);
  channel_->settings = {.vocabulary = step_vocabulary,
                        .virtual_clock = spec_.clock == Clock::virtual_time,
                        .live = pace_ == Pace::stepped,
                        .closed_world = !inherits_input(),
                        .refuse_monotonic_clock = spec_.refuse_monotonic_clock,
                        .failing_allocation = spec_.failing_allocation.value_or(0),
                        .longer_sleeps = spec_.longer_sleeps.count()};
  const std::vector<std::int64_t> distances =
      built_ ? built_->watched.distances
             : find_watched_functions(executable, spec_.watched_functions).distances;
  auto& watched = channel_->settings.watched_functions;
  std::copy_n(distances.begin(), std::min(distances.size(), watched.size()), watched.begin());
  channel_->allowed = static_cast<std::uint32_t>(allowed_);
  channel_->allowed_time = allowed_time_.count();

  Collector& collector = collector_.emplace(trace_, *channel_, spec_,
                                            build_   ? build_->outcome().take_sources()
                                            : built_ ? built_->sources
                                                     : SourceTexts{},
                                            streams_ == Streams::passed_through);
  Pipe input = inherits_input() ? Pipe{} : pipe_to_child();
  collector.outside().connect_input(std::move(input.ours));
  for (const Action& action : early_actions_) collector.outside().ask_for(action);

  const Descriptor output = std::move(collector.stream(STDOUT_FILENO).programs_end());
  const Descriptor errors = std::move(collector.stream(STDERR_FILENO).programs_end());
  Command command{.words = {executable},
                  .environment = environment(memory.get()),
                  .input = input.theirs.get(),
                  .output = output.get(),
                  .errors = errors.get(),
                  .channel = memory.get(),
                  .inherits = spec_.inherits,
                  .shares_process_group = inherits_input() && tcgetpgrp(STDIN_FILENO) >= 0};
  if (spec_.confined) command.confinement = Confinement::limited_and_alone;
  if (!spec_.sandbox.empty()) put_program_in_sandbox(command, spec_.sandbox);
  command.words.insert(command.words.end(), spec_.arguments.begin(), spec_.arguments.end());
  process_.emplace(command);
  family_.emplace(*process_, channel_->family, collector, streams_ == Streams::passed_through);
  if (spec_.inherits && streams_ == Streams::passed_through) give_up_inherited_descriptors();
  started_ = last_heard_ = Stopwatch::now();
  nap_ = shortest_nap;
} catch (const Error& error) {
  collector_.reset();
  trace_.records.clear();
  trace_.ending =
      Ending{.kind = Ending::Kind::not_built, .detail = fmt::format("{}\n", error.what())};
}

// A script stands for the whole world, so it has stdin too.
bool Session::inherits_input() const {
  return streams_ == Streams::passed_through && spec_.script.empty();
}

// LD_PRELOAD cannot hold a path with a space, so the probe is found through LD_LIBRARY_PATH.
std::vector<std::string> Session::environment(int channel) const {
  std::vector<std::string> settings = spec_.environment;
  prepend(settings, "LD_PRELOAD", std::string(probe::library_name) + program_.preloads);
  prepend(settings, "LD_LIBRARY_PATH", library_folder().native());
  prepend(settings, "ASAN_OPTIONS", "verify_asan_link_order=0");
  settings.push_back(fmt::format("{}={}", probe::channel_variable, channel));
  return settings;
}

Micros Session::time_used(Stopwatch::time_point now) {
  return spec_.confined ? work_.read(process_->supervisor())
                        : std::chrono::duration_cast<Micros>(now - started_);
}

bool Session::attend() {
  const bool heard = collector_->drain();
  const auto now = Stopwatch::now();
  if (heard) {
    nap_ = shortest_nap;
    last_heard_ = now;
    work_.note_news();
  }
  collector_->check_channel(allowed_);
  if (const std::optional<Ending>& verdict = collector_->verdict()) {
    verdict->kind == Ending::Kind::ran_on ? let_run_on() : finish(*verdict);
  } else if (spec_.time_limit && time_used(now) > *spec_.time_limit) {
    stop(Ending::Reason::time_limit, static_cast<int>(*spec_.time_limit / 1ms));
  } else if (!heard || family_->exit()) {
    watch_over(now);
  }
  return heard;
}

void Session::watch_over(Stopwatch::time_point now) {
  if (family_->look(now)) return finish(family_->exit()->ending);
  trace_.gaps = family_->gaps(false);
  // A program in one of the probe's waits asks by itself when the time comes.
  if (status() != Status::running || channel_->threads_waiting > 0 || family_->exit())
    last_heard_ = now;
  auto silence = std::chrono::duration_cast<Micros>(now - last_heard_);
  if (spec_.confined) silence = std::min(silence, work_.since_news());
  if (status() == Status::running && nudge_sleeper(*channel_, silence)) {
    nap_ = shortest_nap;
    last_heard_ = now;
    return;
  }
  if (silence < silence_before_acting) return;
  if (const int number = collector_->act_unasked(silence)) signal(number);
}

void Session::let_run_on() {
  channel_->closed = true;
  channel_->to_program.ring();
  trace_.gaps = family_->gaps(false);
  collector_->finish(*collector_->verdict(), Stopwatch::now());
}

void Session::see_off(Micros patience) {
  if (family_->look(Stopwatch::now())) return finish(family_->exit()->ending);
  nap_ = collector_->pass_output_on() ? shortest_nap : std::min(nap_ * 2, longest_nap);
  channel_->to_runner.wait(channel_->to_runner.rings, std::min(patience, nap_).count());
}

// The executable is still needed, to name the last addresses.
void Session::finish(Ending ending) {
  const Stopwatch::time_point moment = family_->exit() ? family_->exit()->time : Stopwatch::now();
  process_->end();
  if (runs_on()) {
    collector_->pass_output_on();
    trace_.ending = std::move(ending);
  } else {
    collector_->finish(std::move(ending), moment);
    if (trace_.ending->reason != Ending::Reason::channel_overwritten)
      trace_.gaps = family_->gaps(true);
  }
  family_.reset();
  build_.reset();
}

}  // namespace loopscope
