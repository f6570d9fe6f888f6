#include "runner/session.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>

#include "runner/compile/executable.h"
#include "runner/compile/missing_parts.h"
#include "runner/system/installation.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

// Pipes and the program's end ring no bell, so they are looked at after naps that grow.
constexpr Micros shortest_nap = 100us;
constexpr Micros longest_nap = 10ms;
// How long the children of a program that has ended get to finish their output.
constexpr Micros childrens_grace = 300ms;
// After this long without a word, the program is taken to be out of the probe's sight.
constexpr Micros silence_before_acting = 500ms;

constexpr std::string_view probe_library = "libloopscope-probe.so";

Ending ending_of(int status) {
  if (WIFSIGNALED(status)) return {Ending::Kind::signalled, WTERMSIG(status)};
  return {Ending::Kind::exited, WEXITSTATUS(status)};
}

// Puts `first` at the front of a list in the environment.
void prepend(std::vector<std::string>& environment, const std::string& name,
             std::string_view first) {
  const char* inherited = std::getenv(name.c_str());
  std::string rest = inherited ? inherited : "";
  for (const std::string& setting : environment) {
    if (setting.starts_with(name + '=')) rest = setting.substr(name.size() + 1);
  }
  environment.push_back(fmt::format("{}={}{}{}", name, first, rest.empty() ? "" : ":", rest));
}

}  // namespace

void Session::Unmap::operator()(probe::Channel* channel) const {
  munmap(channel, sizeof *channel);
}

Session::Session(RunSpec spec, Pace pace, Streams streams)
    : spec_(std::move(spec)), pace_(pace), streams_(streams), program_(examine_program(spec_)) {
  if (spec_.max_steps < fewest_steps || spec_.max_steps > most_steps) {
    throw Error(fmt::format("the limit on steps must be from {} to {}", fewest_steps,
                            number_text(most_steps)));
  }
  if (access((library_folder() / probe_library).c_str(), R_OK) != 0) {
    fail_to(fmt::format("find {} in {}", probe_library, library_folder().string()));
  }
  trace_.program = program_.name;
  trace_.engine = program_.engine;
  trace_.clock = spec_.clock;
  if (pace == Pace::full_speed) allowed_ = spec_.max_steps;
  if (program_.executable.empty()) compilation_.emplace(spec_, program_.engine);
}

LiveRun::Status Session::status() const {
  if (trace_.ending) return Status::ended;
  if (!collector_) return Status::compiling;
  return collector_->steps() >= allowed_ ? Status::paused : Status::running;
}

void Session::allow(std::size_t steps) {
  const std::size_t former =
      std::exchange(allowed_, std::clamp<std::size_t>(steps, 1, spec_.max_steps));
  if (!channel_ || allowed_ == former) return;
  channel_->allowed = static_cast<std::uint32_t>(allowed_);
  if (allowed_ < former) return;
  nap_ = shortest_nap;
  last_heard_ = Stopwatch::now();
  channel_->to_program.ring();
}

void Session::collect(Micros patience) {
  if (trace_.ending) return;
  if (!collector_) return compilation_ ? follow_compiler(patience) : launch(program_.executable);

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

bool Session::shares_terminal() const {
  return inherits_input() && tcgetpgrp(STDIN_FILENO) >= 0;
}

void Session::signal(int number) {
  if (process_) process_->signal(number);
}

void Session::stop(std::string reason) {
  if (trace_.ending) return;
  Ending ending{.kind = Ending::Kind::stopped, .detail = std::move(reason)};
  if (collector_) return finish(std::move(ending));
  trace_.ending = Ending{.kind = Ending::Kind::not_built, .detail = ending.detail + '\n'};
  compilation_.reset();
}

std::vector<Thing> Session::take_renamed() {
  return collector_ ? collector_->builder().take_renamed() : std::vector<Thing>{};
}

void Session::follow_compiler(Micros patience) {
  const std::optional<bool> built = compilation_->result(patience);
  if (!built) return;
  if (!*built) {
    const std::string lacks = missing_parts_text(program_.name, compilation_->messages());
    trace_.ending =
        Ending{.kind = Ending::Kind::not_built,
               .detail = (lacks.empty() ? "" : lacks + ".\n\n") + compilation_->messages()};
    return compilation_.reset();
  }
  if (streams_ == Streams::passed_through) write_quietly(STDERR_FILENO, compilation_->messages());
  launch(compilation_->executable());
}

void Session::launch(const std::filesystem::path& executable) try {
  // A library that the flags name may bring the real libevent with it.
  if (compilation_ && !spec_.compiler_flags.empty() && !spec_.confined)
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
                        .failing_allocation = spec_.failing_allocation.value_or(0)};
  channel_->allowed = static_cast<std::uint32_t>(allowed_);

  Collector& collector = collector_.emplace(trace_, *channel_, spec_, std::move(program_.sources),
                                            streams_ == Streams::passed_through);
  Pipe input = inherits_input() ? Pipe{} : pipe_to_child();
  collector.outside().connect_input(std::move(input.ours));
  for (const Action& action : early_actions_) collector.outside().ask_for(action);

  const Descriptor output = std::move(collector.stream(STDOUT_FILENO).programs_end());
  const Descriptor errors = std::move(collector.stream(STDERR_FILENO).programs_end());
  Command command{.words = {executable},
                  .environment = environment(),
                  .input = input.theirs.get(),
                  .output = output.get(),
                  .errors = errors.get(),
                  .channel = memory.get(),
                  .shares_process_group = shares_terminal()};
  if (spec_.confined) command.confinement = Confinement::limited_and_alone;
  command.words.insert(command.words.end(), spec_.arguments.begin(), spec_.arguments.end());
  process_.emplace(command);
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
std::vector<std::string> Session::environment() const {
  std::vector<std::string> settings = spec_.environment;
  prepend(settings, "LD_PRELOAD", std::string(probe_library) + program_.preloads);
  prepend(settings, "LD_LIBRARY_PATH", library_folder().native());
  prepend(settings, "ASAN_OPTIONS", "verify_asan_link_order=0");
  settings.push_back(fmt::format("{}=1", probe::channel_variable));
  return settings;
}

bool Session::attend() {
  const bool heard = collector_->drain();
  const auto now = Stopwatch::now();
  if (heard) {
    nap_ = shortest_nap;
    last_heard_ = now;
  }
  collector_->check_channel(allowed_);
  if (collector_->verdict()) {
    finish(*collector_->verdict());
  } else if (spec_.time_limit && now - started_ > *spec_.time_limit) {
    stop(fmt::format("it is still running after {}", time_text(*spec_.time_limit)));
  } else if (!heard || exited_) {
    watch_over(now);
  }
  return heard;
}

void Session::watch_over(Stopwatch::time_point now) {
  if (const std::optional<int> status = process_->status()) {
    if (!exited_) exited_ = now;
    if (!collector_->output_is_open() || now - *exited_ > childrens_grace)
      finish(ending_of(*status));
    return;
  }
  // A program in one of the probe's waits asks by itself when the time comes.
  if (status() != Status::running || channel_->threads_waiting > 0) last_heard_ = now;
  const auto silence = std::chrono::duration_cast<Micros>(now - last_heard_);
  if (silence < silence_before_acting) return;
  if (const int number = collector_->act_unasked(silence)) signal(number);
}

// The executable is still needed, to name the last addresses.
void Session::finish(Ending ending) {
  process_->end();
  collector_->finish(std::move(ending));
  compilation_.reset();
}

}  // namespace loopscope
