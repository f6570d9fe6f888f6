#include "runner/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "runner/session.h"
#include "runner/signal_relay.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;
using Stopwatch = std::chrono::steady_clock;

// If loopscope itself is killed, the file lacks at most this much.
constexpr Micros write_interval = 50ms;
constexpr std::size_t records_per_write = 12288;

// So far, it might be a program that the dynamic linker or a shell is about to give up on.
bool has_only_printed(const Trace& trace) {
  return std::ranges::all_of(trace.records, [](const Record& record) {
    return record.kind == Step::program_started || record.kind == Step::output ||
           record.kind == Step::io_read || record.kind == Step::io_close ||
           record.kind == Step::program_ended;
  });
}

// Lets the program run until it is clear whether it has started. By convention, status 126 or 127
// says that it has not.
bool fails_to_start(Session& session, SignalRelay& relay, std::size_t max_steps) {
  const Trace& trace = session.trace();
  session.allow(max_steps);
  while (!trace.ending && trace.records.size() < records_per_write && has_only_printed(trace)) {
    session.collect(write_interval);
    relay.pass_on(session);
  }
  return trace.ending && trace.ending->kind == Ending::Kind::exited &&
         (trace.ending->code == 126 || trace.ending->code == 127) && has_only_printed(trace);
}

}  // namespace

std::unique_ptr<LiveRun> start_run(const RunSpec& spec) {
  return std::make_unique<Session>(spec, Session::Pace::stepped, Streams::captured);
}

Trace record_run(const RunSpec& spec, Streams streams) {
  Session session(spec, Session::Pace::full_speed, streams);
  while (session.status() != LiveRun::Status::ended) session.collect(1s);
  return std::move(session).take_trace();
}

Trace record_to_file(const RunSpec& spec, Streams streams, const std::filesystem::path& file) {
  SignalRelay relay;
  Session session(spec, Session::Pace::full_speed, streams);
  const Trace& trace = session.trace();
  // The program stays on its first step until there is a file for the others.
  session.allow(1);
  while (session.status() == LiveRun::Status::compiling) {
    session.collect(write_interval);
    relay.pass_on(session);
  }
  if (trace.records.empty()) return std::move(session).take_trace();
  if (std::error_code missing; is_regular_file(file, missing) && !is_empty(file, missing) &&
                               fails_to_start(session, relay, spec.max_steps)) {
    Trace unstarted = std::move(session).take_trace();
    unstarted.ending = {.kind = Ending::Kind::not_built};
    return unstarted;
  }

  std::ofstream out(file, std::ios::binary);
  TraceWriter writer(out);
  constexpr Stopwatch::time_point never;
  for (auto written = never;; session.collect(write_interval)) {
    relay.pass_on(session);
    if (!trace.ending && trace.records.size() < records_per_write &&
        Stopwatch::now() - written < write_interval) {
      continue;
    }
    if (out) writer.append(trace, trace.records, session.take_renamed());
    if (!out) {
      throw Error(fmt::format("cannot write {}: {}{}", file.string(), std::strerror(errno),
                              written == never ? "" : ". It holds the steps up to there"));
    }
    session.discard_records();
    if (trace.ending) break;
    written = Stopwatch::now();
    session.allow(spec.max_steps);
  }
  out.close();
  if (session.runs_on()) fmt::print(stderr, "{}\n", ending_text(*trace.ending));
  for (; session.runs_on(); relay.pass_on(session)) session.collect(write_interval);
  return std::move(session).take_trace();
}

}  // namespace loopscope
