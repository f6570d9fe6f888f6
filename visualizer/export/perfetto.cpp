#include "export/perfetto.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "model/replay/replay.h"
#include "model/world/queries.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using Json = nlohmann::ordered_json;

// A kind of slice, and the steps between which it lies.
struct SliceKind {
  std::string_view category;
  std::string_view name;  // empty: its event's
  Step begins;
  std::vector<Step> ends;
};

const std::vector<SliceKind>& slice_kinds() {
  using enum Step;
  static const std::vector<SliceKind> kinds{
      {"loop", "event_base_loop", loop_entered, {loop_returned, loop_abandoned}},
      {"iteration", "iteration", iteration, {iteration}},
      {"wait", "wait", wait_begins, {wait_ended, wait_timed_out, wait_interrupted, wait_failed}},
      {"callback", "", callback, {callback_returned, callback_abandoned}},
      {"library", "", library_callback, {library_callback_returned}},
      {"blocked", "sleep", sleep_begins, {sleep_ends}},
      {"blocked", "blocked in read", read_blocks, {read_resumes}},
      {"blocked", "blocked in write", write_blocks, {write_resumes}},
      {"blocked", "blocked in accept", accept_blocks, {accept_resumes}},
      {"blocked", "blocked in poll", poll_blocks, {poll_resumes}},
      {"blocked", "blocked", thread_blocks, {thread_resumes, io_connect}},
      {"blocked", "blocked on a running callback", callback_awaited, {callback_wait_over}},
  };
  return kinds;
}

// How long a callback is drawn at least. On the virtual clock it takes no time at all, so it
// borrows a little from the wait after it: enough to see, and never a quarter of the run in all.
std::int64_t shortest_callback(const Trace& trace) {
  if (trace.clock != Clock::virtual_time) return 1;
  const auto calls = std::ranges::count_if(trace.records, [](const Record& record) {
    return record.kind == Step::callback || record.kind == Step::library_callback;
  });
  return std::max<std::int64_t>(
      trace.records.back().time_us / std::max<std::int64_t>(4 * calls, 400), 1);
}

class Writer {
 public:
  Writer(const Trace& trace, std::ostream& out)
      : trace_(trace), out_(out), shortest_callback_(shortest_callback(trace)) {}

  void write() {
    out_ << R"({"displayTimeUnit":"ms","traceEvents":[)";
    name("process_name", ThreadId{}, trace_.program);
    auto mark = trace_.bookmarks.begin();
    for (StepIndex step = 0; step < trace_.records.size(); ++step) {
      take(step);
      for (; mark != trace_.bookmarks.end() && mark->step == step; ++mark)
        instant("bookmark", mark->note, step);
    }
    for (auto& [thread, stack] : open_) close_from(stack, 0, trace_.records.size() - 1, false);
    out_ << "\n]}\n";
  }

 private:
  struct Slice {
    const SliceKind* kind;
    StepIndex step;
    std::int64_t start;
  };
  using Stack = std::vector<Slice>;

  void take(StepIndex step) {
    const Record& record = trace_.records[step];
    const auto [entry, is_new] = open_.try_emplace(record.thread);
    if (is_new) name("thread_name", record.thread, thread_text(record.thread));
    Stack& stack = entry->second;

    if (const auto depth = depth_ended_by(stack, record)) close_from(stack, *depth, step, true);
    const auto begun = std::ranges::find(slice_kinds(), Step{record.kind}, &SliceKind::begins);
    if (begun != slice_kinds().end()) stack.push_back({&*begun, step, tick(record.time_us)});
    if (record.kind == Step::output) instant("output", trace_.texts[record.value], step);
    if (record.kind == Step::outside_action) {
      replay_.seek(step);
      instant("outside", sentence(replay_.moment()), step);
    }
  }

  // A loop inside a callback has iterations of its own, so the search stops at the nearest loop.
  static std::optional<std::size_t> depth_ended_by(const Stack& stack, const Record& record) {
    for (std::size_t depth = stack.size(); depth-- > 0;) {
      const SliceKind& kind = *stack[depth].kind;
      if (std::ranges::count(kind.ends, Step{record.kind}) > 0) return depth;
      if (kind.begins == Step::loop_entered) break;
    }
    return std::nullopt;
  }

  // No two edges share a microsecond, which leaves no doubt about what is inside what.
  std::int64_t tick(std::int64_t time) { return now_ = std::max(time, now_ + 1); }

  void close_from(Stack& stack, std::size_t depth, StepIndex step, bool finished) {
    const std::int64_t time = trace_.records[step].time_us;
    for (; stack.size() > depth; stack.pop_back()) {
      const auto [kind, first_step, start] = stack.back();
      const Record& first = trace_.records[first_step];
      const Identity& event = trace_.subject(first);
      const bool is_call = kind->name.empty();
      const std::int64_t end = tick(std::max(time, start + (is_call ? shortest_callback_ : 0)));
      Json details{{"step", first_step},
                   {"last_step", step},
                   {"time_us", first.time().count()},
                   {"duration_us", time - first.time_us}};
      if (is_call) details["callback"] = event.callback;
      if (is_call) details["conditions"] = conditions_text(first.index);
      if (first.kind == Step::wait_begins) details["timeout_us"] = first.value;
      if (!finished) details["unfinished"] = true;
      const bool transfers = first.kind == Step::read_blocks || first.kind == Step::write_blocks;
      const std::string name =
          transfers ? "blocked in " + std::string(blocking_call_text(trace_, trace_.step_of(first)))
                    : std::string(kind->name);
      emit(first.thread, {{"ph", "X"},
                          {"cat", kind->category},
                          {"name", is_call ? event.name : name},
                          {"ts", start},
                          {"dur", end - start},
                          {"args", details}});
    }
  }

  void instant(std::string_view category, const std::string& text, StepIndex step) {
    const Record& record = trace_.records[step];
    emit(record.thread, {{"ph", "i"},
                         {"s", "t"},
                         {"cat", category},
                         {"name", text},
                         {"ts", tick(record.time_us)},
                         {"args", {{"step", step}}}});
  }

  void name(std::string_view what, ThreadId thread, const std::string& text) {
    emit(thread, {{"ph", "M"}, {"name", what}, {"args", {{"name", text}}}});
  }

  // Perfetto keeps thread 0 for the kernel, and takes the thread with the process's id as its main.
  void emit(ThreadId thread, Json event) {
    event["pid"] = 1;
    event["tid"] = index_of(thread) + 1;
    out_ << std::exchange(separator_, ",\n")
         << event.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  const Trace& trace_;
  std::ostream& out_;
  std::int64_t shortest_callback_;
  Replay replay_{trace_};
  std::map<ThreadId, Stack> open_;
  std::int64_t now_ = -1;
  std::string_view separator_ = "\n";
};

}  // namespace

void write_perfetto(const Trace& trace, std::ostream& out) {
  Writer(trace, out).write();
}

}  // namespace loopscope
