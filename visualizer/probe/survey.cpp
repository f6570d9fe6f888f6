#include "probe/survey.h"

#include <algorithm>
#include <span>
#include <utility>

#include "probe/child.h"
#include "probe/clock.h"
#include "probe/descriptors.h"
#include "probe/frames.h"
#include "probe/output.h"
#include "probe/succession.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constexpr std::size_t most_surveyed = 128;
constexpr std::size_t surveyed_of_crowd = 72;  // if the program has more than that

// On the real clock, a program that needs more system calls than this in so short a time is busy.
constexpr std::int64_t calls_per_period = 20'000;
constexpr Time survey_period = 100'000;
constexpr Time stays_busy = million;
// Each thread of a busy program measures one descriptor this often, on average.
constexpr Time between_touches = 400;

enum class Standing : std::uint8_t { unknown, unlisted, listed, output_pipe };

struct KnownDescriptor {
  std::atomic<Standing> standing{Standing::unknown};
  bool was_ever_open = false;
  bool of_engine = false;
  bool takes_clients = false;
  bool is_surveyed = false;
  bool is_reported = false;  // the trace has the readings below as lasting
  std::atomic<bool> is_watched{false};
  std::atomic<bool> was_adjusted{false};
  std::uint16_t own_port = 0;  // of one that the program has connected
  std::uint16_t other_port = 0;
  int peer_plus_one = 0;
  FrameId frame = 0;
  Description what;
  std::uint64_t last_use = 0;
  std::uint32_t bits = 0;
  Counts queued{0, 0};
  Counts capacities{0, 0};
  Counts totals{0, 0};
};

constinit std::array<KnownDescriptor, descriptor_limit> known_descriptors{};
constinit std::array<std::uint16_t, 1 << 16> connected_from{};  // the descriptor, by its port
constinit std::array<int, most_surveyed> surveyed{};
constinit std::atomic<std::size_t> surveyed_count{0};
constinit std::size_t listed_count = 0;
constinit int highest_listed = 0;
constinit std::uint64_t descriptor_uses = 0;

constinit std::atomic<Time> busy_until{0};
constinit Time period_began = 0;
constinit std::int64_t calls_in_period = 0;
constinit thread_local Time next_touch = 0;
constinit thread_local std::int64_t holds_at_survey = 0;

constinit std::atomic<std::uint64_t> engine_code{0};

// Guards all of the above. A holder that was lost in a fork is not waited for long.
class SurveyLock {
 public:
  SurveyLock() {
    const timespec moment = to_timespec(20);
    for (int tries = 0; held.exchange(true, std::memory_order_acquire) && tries < 20'000; ++tries) {
      syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &moment, nullptr);
      ++self.holds;
    }
  }
  SurveyLock(const SurveyLock&) = delete;
  SurveyLock& operator=(const SurveyLock&) = delete;
  ~SurveyLock() { held.store(false, std::memory_order_release); }

 private:
  static inline constinit std::atomic<bool> held{false};
  ErrnoKept kept_;
  SignalsBlocked blocked_;
};

KnownDescriptor* entry_of(int descriptor) {
  const bool is_wanted =
      channel && descriptor >= 0 && descriptor < descriptor_limit && !channel->closed.load(relaxed);
  return is_wanted ? &known_descriptors[descriptor] : nullptr;
}

// A child of vfork shares this memory, and not the descriptors.
bool has_own_descriptors() {
  return in_child || is_followed();
}

std::span<int> surveyed_now() {
  return {surveyed.data(), std::min(surveyed_count.load(relaxed), most_surveyed)};
}

std::size_t survey_room() {
  return listed_count <= most_surveyed ? most_surveyed : surveyed_of_crowd;
}

void leave_survey(int descriptor) {
  KnownDescriptor& entry = known_descriptors[descriptor];
  entry.is_reported = false;
  if (!std::exchange(entry.is_surveyed, false)) return;
  const std::span<int> members = surveyed_now();
  surveyed_count = static_cast<std::size_t>(
      std::remove(members.begin(), members.end(), descriptor) - members.begin());
}

void join_survey(int descriptor) {
  KnownDescriptor& entry = known_descriptors[descriptor];
  entry.last_use = ++descriptor_uses;
  if (std::exchange(entry.is_surveyed, true)) return;
  for (std::size_t count = surveyed_now().size(); count >= survey_room(); --count) {
    const int least = std::ranges::min(surveyed_now(), {}, [](int member) {
      return std::pair(known_descriptors[member].is_watched.load(),
                       known_descriptors[member].last_use);
    });
    if (known_descriptors[least].is_reported) observe(Observed::lapsed, least);
    leave_survey(least);
  }
  surveyed[surveyed_count++ % most_surveyed] = descriptor;
}

// Those that were left out take the places of those that have been closed.
void refill_survey() {
  static constinit int next = 0;
  for (int tried = 0;
       surveyed_count < std::min(listed_count, survey_room()) && tried <= highest_listed; ++tried) {
    next = next < highest_listed ? next + 1 : 0;
    const KnownDescriptor& entry = known_descriptors[next];
    if (entry.standing == Standing::listed && !entry.is_surveyed) join_survey(next);
  }
}

void forget_descriptor(int descriptor) {
  KnownDescriptor& entry = known_descriptors[descriptor];
  if (entry.standing.exchange(Standing::unknown) == Standing::listed) {
    observe(Observed::closed, descriptor);
    --listed_count;
  }
  leave_survey(descriptor);
  if (const int peer = std::exchange(entry.peer_plus_one, 0) - 1; peer >= 0)
    known_descriptors[peer].peer_plus_one = 0;
  entry.is_watched = entry.takes_clients = false;
  entry.own_port = 0;
}

void meet_descriptor(int descriptor, FrameId frame, bool of_engine) {
  forget_descriptor(descriptor);
  const std::optional<Description> what = describe(descriptor);
  if (!what) return;
  KnownDescriptor& entry = known_descriptors[descriptor];
  entry.what = *what;
  entry.frame = frame;
  // A connection is the program's, whoever opens it.
  entry.of_engine = of_engine && what->kind != DescriptorKind::tcp;
  entry.was_ever_open = true;
  const bool is_output = what->kind == DescriptorKind::pipe_writer && is_output_pipe(what->inode);
  entry.standing = is_output ? Standing::output_pipe : Standing::unlisted;
}

void introduce_descriptor(int descriptor) {
  const KnownDescriptor& entry = known_descriptors[descriptor];
  observe(Observed::opened, descriptor, static_cast<std::uint32_t>(entry.what.kind),
          {0, entry.of_engine}, entry.frame);
  if (entry.takes_clients) observe(Observed::listens, descriptor, 1);
  if (entry.peer_plus_one != 0)
    observe(Observed::paired, descriptor, 0, {entry.peer_plus_one - 1, 0});
}

// One end of a pair is never listed without the other.
void list_descriptor(int descriptor) {
  for (const int end : {known_descriptors[descriptor].peer_plus_one - 1, descriptor}) {
    if (end < 0) continue;
    KnownDescriptor& entry = known_descriptors[end];
    if (entry.standing == Standing::unlisted) {
      entry.standing = Standing::listed;
      ++listed_count;
      highest_listed = std::max(highest_listed, end);
      introduce_descriptor(end);
    }
    if (entry.standing == Standing::listed) join_survey(end);
  }
}

// libc closes and opens some out of the probe's sight.
void use_descriptor(int descriptor) {
  const KnownDescriptor& entry = known_descriptors[descriptor];
  if (entry.standing == Standing::unknown || inode_of(descriptor) != entry.what.inode)
    meet_descriptor(descriptor, 0, false);
  list_descriptor(descriptor);
}

void pair_descriptors(int one, int other) {
  known_descriptors[one].peer_plus_one = other + 1;
  known_descriptors[other].peer_plus_one = one + 1;
}

void report_changes(int descriptor, Counts queued, short conditions) {
  KnownDescriptor& entry = known_descriptors[descriptor];
  const bool is_new = !std::exchange(entry.is_reported, true);
  const bool was_adjusted = entry.was_adjusted.exchange(false) || is_new;
  const bool nonblocking =
      was_adjusted ? is_nonblocking(descriptor) : (entry.bits & kernel_bit::nonblocking) != 0;
  const std::uint32_t bits = kernel_bits(conditions, entry.what, queued) | kernel_bit::lasting |
                             (nonblocking ? kernel_bit::nonblocking : 0);
  const bool has_changed = is_new || bits != entry.bits || queued != entry.queued;
  entry.bits = bits;
  entry.queued = queued;
  if (has_changed) observe(Observed::levels, descriptor, bits, queued);

  const auto report = [&](Observed kind, Counts& reported, Counts counts) {
    if (std::exchange(reported, counts) != counts || is_new) observe(kind, descriptor, 0, counts);
  };
  if (has_changed || was_adjusted)
    report(Observed::capacities, entry.capacities, capacities_of(descriptor, entry.what));
  if (entry.what.kind == DescriptorKind::tcp)
    report(Observed::totals, entry.totals, totals_of(descriptor, entry.what));
}

// Returns about how many system calls it took.
std::int64_t survey_all() {
  struct Reading {
    int descriptor;
    Counts queued;
    std::optional<short> conditions;
  };
  static constinit std::array<Reading, most_surveyed> readings{};
  static constinit std::array<pollfd, most_surveyed> asked{};
  refill_survey();
  std::size_t count = 0;
  for (const int descriptor : surveyed_now()) {
    const KnownDescriptor& entry = known_descriptors[descriptor];
    const Counts queued = queued_bytes(descriptor, entry.what, entry.peer_plus_one - 1);
    readings[count] = {descriptor, queued, conditions_if_full(descriptor, entry.what, queued)};
    asked[count] = {readings[count].conditions ? -1 : descriptor, all_conditions};
    ++count;
  }
  timespec no_time{};
  // It refuses more than the program may have open.
  const bool answered = syscall(SYS_ppoll, asked.data(), count, &no_time, nullptr, 0) >= 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [descriptor, queued, if_full] = readings[i];
    short conditions = if_full.value_or(asked[i].revents);
    if (!answered && !if_full) conditions = conditions_of(descriptor, all_conditions);
    if ((conditions & POLLNVAL) != 0) {
      forget_descriptor(descriptor);
    } else {
      report_changes(descriptor, queued, conditions);
    }
  }
  return static_cast<std::int64_t>(3 * count + 3);
}

// What a survey costs is not the program's own slowness.
void charge_survey(std::int64_t calls) {
  self.reports += 4 * calls;
  if (settings.virtual_clock || settings.live) return;
  const Time time = step_time();
  if (time - period_began > survey_period) {
    period_began = time;
    calls_in_period = 0;
  }
  if ((calls_in_period += calls) < calls_per_period) return;
  busy_until = time + stays_busy;
  observe(Observed::lapsed, -1);
  for (const int descriptor : surveyed_now()) known_descriptors[descriptor].is_reported = false;
}

void measure_once(int descriptor) {
  const Time time = step_time();
  if (next_touch > time) return;
  next_touch = std::max(next_touch, time - survey_period) + between_touches;
  const ErrnoKept kept;
  const KnownDescriptor& entry = known_descriptors[descriptor];
  const Counts queued = queued_bytes(descriptor, entry.what, entry.peer_plus_one - 1);
  const std::optional<short> if_full = conditions_if_full(descriptor, entry.what, queued);
  const short conditions = if_full ? *if_full : conditions_of(descriptor, all_conditions);
  if ((conditions & POLLNVAL) != 0) return;
  observe(Observed::levels, descriptor,
          kernel_bits(conditions, entry.what, queued) |
              (is_nonblocking(descriptor) ? kernel_bit::nonblocking : 0),
          queued);
}

}  // namespace

void observe(Observed kind, int descriptor, std::uint32_t bits, Counts counts, FrameId frame) {
  if (in_child || descriptor >= descriptor_limit) return;
  note(Note::observation, frame,
       {counts.first, descriptor, static_cast<std::uint64_t>(counts.second),
        static_cast<std::uint64_t>(kind) << 32 | bits});
}

bool is_busy_server() {
  const Time until = busy_until.load(relaxed);
  return until != 0 && step_time() < until;
}

void survey_if_due() {
  if (surveyed_count.load(relaxed) == 0) return;
  const bool was_held = std::exchange(holds_at_survey, self.holds) != self.holds;
  const bool is_trusted =
      std::exchange(self.surveyed, self.in_engine) && self.in_engine && !was_held;
  if (is_trusted || is_busy_server() || in_child || self.publishing || channel->closed) return;
  const SurveyLock lock;
  if (!is_busy_server()) charge_survey(survey_all());
  holds_at_survey = self.holds;
}

void note_engine(const void* code) {
  engine_code = number_of(code);
}

// In a lab the engine is a part of the executable.
bool is_engines_call(const void* caller) {
  return self.in_engine && (!is_in_executable(number_of(caller)) || is_in_executable(engine_code));
}

FrameId frame_of_io_call(const void* caller) {
  self.reports += 40;
  return is_in_executable(number_of(caller)) || !is_busy_server() ? frame_of_call(caller) : 0;
}

int note_opened(int descriptor, const void* caller, Listing listing) {
  if (!entry_of(descriptor) || !has_own_descriptors()) return descriptor;
  const bool of_engine = is_engines_call(caller);
  const FrameId frame = frame_of_io_call(caller);
  const SurveyLock lock;
  meet_descriptor(descriptor, frame, of_engine);
  if (listing == Listing::at_once && !of_engine) list_descriptor(descriptor);
  distrust_survey();
  return descriptor;
}

int note_accepted(int descriptor, const void* caller) {
  const KnownDescriptor* entry = entry_of(note_opened(descriptor, caller, Listing::when_used));
  if (!entry) return descriptor;
  const SurveyLock lock;
  const std::uint16_t port = entry->what.kind == DescriptorKind::tcp ? far_port(descriptor) : 0;
  const std::uint16_t listening = port != 0 ? local_port(descriptor) : 0;
  const KnownDescriptor& other = known_descriptors[connected_from[port]];
  const bool is_own = port != 0 && other.own_port == port && other.other_port == listening;
  if (is_own) pair_descriptors(descriptor, connected_from[port]);
  list_descriptor(descriptor);
  if (port != 0 && !is_own) observe(Observed::accepted, descriptor, 0, {port, listening});
  return descriptor;
}

void note_pair(int one, int other, const void* caller) {
  if (!entry_of(one) || !entry_of(other) || !has_own_descriptors()) return;
  const bool of_engine = is_engines_call(caller);
  const FrameId frame = frame_of_io_call(caller);
  const SurveyLock lock;
  meet_descriptor(one, frame, of_engine);
  meet_descriptor(other, frame, of_engine);
  pair_descriptors(one, other);
  if (!of_engine) list_descriptor(other);
}

void note_connected(int socket) {
  KnownDescriptor* entry = entry_of(socket);
  if (!entry || entry->what.kind != DescriptorKind::tcp) return;
  const SurveyLock lock;
  entry->own_port = local_port(socket);
  entry->other_port = far_port(socket);
  connected_from[entry->own_port] = static_cast<std::uint16_t>(socket);
}

void note_listening(int socket, bool takes_clients) {
  KnownDescriptor* entry = entry_of(socket);
  if (!entry) return;
  const SurveyLock lock;
  use_descriptor(socket);
  entry->what.kind = DescriptorKind::listener;
  entry->takes_clients = takes_clients;
  entry->is_reported = false;
  observe(Observed::listens, socket, takes_clients);
  distrust_survey();
}

bool note_closed(int descriptor) {
  const KnownDescriptor* entry = entry_of(descriptor);
  if (!entry || !has_own_descriptors()) return false;
  distrust_survey();
  if (entry->standing == Standing::unknown) return entry->was_ever_open;
  const SurveyLock lock;
  forget_descriptor(descriptor);
  return true;
}

bool touch(int descriptor) {
  const KnownDescriptor* entry = entry_of(descriptor);
  if (!entry) return channel != nullptr;
  distrust_survey();
  const bool is_busy = is_busy_server();
  if (entry->standing == Standing::output_pipe && (is_busy || descriptor <= STDERR_FILENO)) {
    const ErrnoKept kept;
    if (is_busy || inode_of(descriptor) == entry->what.inode) return false;
  }
  if ((!is_busy || entry->standing != Standing::listed) && has_own_descriptors()) {
    const SurveyLock lock;
    use_descriptor(descriptor);
  }
  if (is_busy && entry->standing == Standing::listed) measure_once(descriptor);
  return entry->standing != Standing::output_pipe;
}

void note_watched(int descriptor, bool is_watched) {
  KnownDescriptor* entry = entry_of(descriptor);
  if (!entry) return;
  if (is_watched && (entry->standing != Standing::listed || !is_busy_server())) touch(descriptor);
  entry->is_watched.store(is_watched, relaxed);
}

void note_adjusted(int descriptor) {
  if (KnownDescriptor* entry = entry_of(descriptor)) entry->was_adjusted = true;
  distrust_survey();
}

void forget_parents_descriptors() {
  observe(Observed::closed, -1);
}

void list_descriptors_again() {
  const SurveyLock lock;
  for (int descriptor = 0; descriptor <= highest_listed; ++descriptor) {
    known_descriptors[descriptor].is_reported = false;
    if (known_descriptors[descriptor].standing == Standing::listed)
      introduce_descriptor(descriptor);
  }
  distrust_survey();
}

}  // namespace loopscope::probe
