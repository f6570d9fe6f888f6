#include "runner/family_watch.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>

#include "runner/compile/executable.h"
#include "runner/system/process_tree.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

// How long the children of a program that has ended get to finish, or to begin a loop.
constexpr Micros childrens_grace = 300ms;
constexpr Micros childrens_grace_at_terminal = 2s;

Ending ending_of(int status) {
  if (WIFSIGNALED(status)) return {Ending::Kind::signalled, WTERMSIG(status)};
  return {Ending::Kind::exited, WEXITSTATUS(status)};
}

// A process that still has the probe says for itself whether it runs a loop.
bool has_libevent_without_probe(int process) {
  const std::set<std::string> files = files_mapped_by(process);
  return !files.contains(probe::library_name) &&
         std::ranges::any_of(files, [](const std::string& file) {
           return is_libevent(file) || file.starts_with("libloopscope-");
         });
}

}  // namespace

FamilyWatch::FamilyWatch(Process& process, probe::Family& shared, Collector& collector,
                         bool at_terminal)
    : process_(process),
      shared_(shared),
      collector_(collector),
      at_terminal_(at_terminal),
      followed_(process.pid()) {}

bool FamilyWatch::look(Stopwatch::time_point now) {
  while (const auto report = all_gone_ ? std::nullopt : process_.next_report()) {
    note_successor();
    all_gone_ = report->pid == 0;
    if (!exit_ && (all_gone_ || report->pid == followed_)) note_exit(*report);
  }
  note_successor();
  if (all_gone_) return true;
  look_for_libevent(now);
  if (!exit_ || now - exit_->time < childrens_grace) return false;
  if (exit_->ending.kind != Ending::Kind::exited) return true;
  if (!children_matter()) return !at_terminal_ || now - exit_->time > childrens_grace_at_terminal;
  if (!std::exchange(has_told_of_waiting_, true))
    tell("the program has exited, and loopscope waits for the children that it left running");
  return false;
}

std::set<Gap> FamilyWatch::gaps(bool is_over) const {
  std::set<Gap> gaps;
  if (shared_.unrecorded_loops > 0) gaps.insert(Gap::childs_loop);
  if (shared_.replaced) {
    gaps.insert(Gap::after_exec);
  } else if (other_program_uses_libevent_) {
    gaps.insert(Gap::childs_program);
  }
  if (is_over && gaps.empty() && collector_.steps_of_engine() == 0) gaps.insert(Gap::no_engine);
  if (is_over && exit_ && !all_gone_) gaps.insert(Gap::children_ended);
  return gaps;
}

void FamilyWatch::signal(int number, bool from_terminal) const {
  for (const int target : exit_ ? children_of(process_.supervisor()) : std::vector{followed_}) {
    if (!from_terminal || getpgid(target) != getpgrp()) process_.signal(target, number);
  }
}

void FamilyWatch::note_successor() {
  const int successor = shared_.followed;
  if (!exit_ || !may_be_succeeded_ || successor <= 0) return;
  followed_ = successor;
  if (first_status_ == 0) first_status_ = exit_->ending.code;
  exit_.reset();
  tell(fmt::format("the program goes on in its child, process {}, which is recorded", successor));
}

void FamilyWatch::note_exit(const supervisor::Report& report) {
  exit_ = {ending_of(report.status), Stopwatch::time_point(Micros{report.time})};
  exit_->ending.parents_status = first_status_;
  collector_.part_with_process();
  shared_.steps_of_engine = static_cast<std::uint32_t>(collector_.steps_of_engine());
  may_be_succeeded_ = WIFEXITED(report.status) && shared_.forks > 0 &&
                      shared_.steps_at_fork >= shared_.steps_of_engine && !collector_.is_finished();
  shared_.followed = may_be_succeeded_ ? probe::Family::vacant : probe::Family::ended;
}

// Often at first, when a script starts its server, and later seldom.
void FamilyWatch::look_for_libevent(Stopwatch::time_point now) {
  if (other_program_uses_libevent_ || now < next_search_) return;
  std::vector<int> others = descendants_of(process_.supervisor());
  if (!shared_.replaced) std::erase(others, followed_);
  other_program_uses_libevent_ = std::ranges::any_of(others, has_libevent_without_probe);
  const auto cost = Stopwatch::now() - now;
  next_search_ = now + std::clamp<Stopwatch::duration>((now - began_) / 20, 1ms, 100ms) + 10 * cost;
}

bool FamilyWatch::children_matter() const {
  return may_be_succeeded_ ||
         (at_terminal_ && (shared_.unrecorded_loops > 0 || other_program_uses_libevent_));
}

void FamilyWatch::tell(std::string_view news) const {
  if (at_terminal_) write_quietly(STDERR_FILENO, fmt::format("loopscope: {}\n", news));
}

}  // namespace loopscope
