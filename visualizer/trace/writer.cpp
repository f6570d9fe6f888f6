#include <algorithm>
#include <sstream>

#include "trace/chunks.h"
#include "trace/file.h"

namespace loopscope {
namespace {

using chunks::bytes_of;

constexpr std::size_t records_per_chunk = 16384;

void write_chunk(std::ostream& out, std::string_view tag, std::string_view payload) {
  if (payload.empty()) return;
  chunks::Header header{.size = static_cast<std::uint32_t>(payload.size()),
                        .payload_sum = chunks::checksum(payload)};
  std::ranges::copy(tag, header.tag.begin());
  header.own_sum = header.expected_sum();
  out << bytes_of(&header) << payload;
}

// A number takes seven bits a byte, the lowest first. A text is its size and its bytes.
class Payload {
 public:
  void add(const auto&... fields) { (put(fields), ...); }
  void write(std::ostream& out, std::string_view tag) {
    write_chunk(out, tag, bytes_);
    bytes_.clear();
  }

 private:
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  void put(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put(text);
  }
  void put(Thing thing) { put(thing.bits()); }
  void put(const Identity& it) {
    add(it.name, it.callback, it.callback_file, it.callback_line, it.kind, it.owner);
  }
  void put(const auto& number) {
    auto rest = static_cast<std::uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7) bytes_ += static_cast<char>(rest | 0x80);
    bytes_ += static_cast<char>(rest);
  }

  std::string bytes_;
};

void write_records(std::ostream& out, std::span<const Record> records) {
  while (!records.empty()) {
    const std::size_t count = std::min(records.size(), records_per_chunk);
    write_chunk(out, "STEP", bytes_of(records.data(), count));
    records = records.subspan(count);
  }
}

void write_ending(std::ostream& out, const std::set<Gap>& gaps, const Ending& ending) {
  Payload payload;
  for (const Gap gap : gaps) payload.add(gap);
  payload.write(out, "GAPS");
  payload.add(ending.kind, ending.code, ending.detail, ending.reason, ending.parents_status);
  payload.write(out, "DONE");
}

void write_bookmarks(std::ostream& out, const Trace& trace) {
  Payload payload;
  for (const Bookmark& mark : trace.bookmarks) payload.add(mark.step, mark.note);
  payload.write(out, "mark");
  if (trace.opening_step > 0) payload.add(trace.opening_step);
  payload.write(out, "open");
}

}  // namespace

// Source text comes after the steps that point into it, since a cut file can best do without it.
void TraceWriter::append(const Trace& trace, std::span<const Record> records,
                         std::span<const Thing> renamed) {
  if (!has_head_) write_head(trace);
  const std::size_t first_new_file = files_;
  write_tables(trace, renamed);
  write_observations(trace, records.size());
  write_records(out_, records);

  Payload payload;
  for (std::size_t id = first_new_file; id < files_; ++id) {
    payload.add(id, trace.files[id].text);
    payload.write(out_, "CODE");
    if (!trace.files[id].notice.empty()) payload.add(id, trace.files[id].notice);
    payload.write(out_, "NOTE");
  }
  if (trace.ending) {
    write_bookmarks(out_, trace);
    write_ending(out_, trace.gaps, *trace.ending);
  }
  out_.flush();
}

void TraceWriter::write_head(const Trace& trace) {
  has_head_ = true;
  out_ << chunks::magic << bytes_of(&trace_format);
  Payload payload;
  payload.add(trace.program, trace.engine, trace.clock);
  payload.write(out_, "HEAD");
  for (const char* name : step_names) payload.add(std::string(name));
  payload.write(out_, "KIND");
  for (const std::string& text : trace.errors) payload.add(text);
  payload.write(out_, "ERRS");
}

void TraceWriter::write_tables(const Trace& trace, std::span<const Thing> renamed) {
  Payload payload;
  for (; files_ < trace.files.size(); ++files_) {
    payload.add(trace.files[files_].name, trace.files[files_].in_program);
  }
  payload.write(out_, "FILE");

  for (; places_ < trace.places.size(); ++places_) {
    const Place& place = trace.places[places_];
    payload.add(place.caller, place.function, place.file, place.line, place.in_program,
                place.statement.first, place.statement.last, place.cause, place.after_gap);
  }
  payload.write(out_, "PLAC");

  const auto add_first = [&](Thing thing) { payload.add(thing, trace.first_identity(thing)); };
  for (const Thing thing : renamed) {
    if (index_of(thing.event()) < events_ && index_of(thing.object()) < objects_) add_first(thing);
  }
  for (; events_ < trace.events.size(); ++events_) add_first(static_cast<EventId>(events_));
  for (; objects_ < trace.objects.size(); ++objects_) add_first(static_cast<ObjectId>(objects_));
  payload.write(out_, "THNG");

  for (; changes_ < trace.identity_changes().size(); ++changes_) {
    const auto& [thing, step, identity] = trace.identity_changes()[changes_];
    payload.add(thing, step, identity);
  }
  payload.write(out_, "CHNG");

  for (; classes_ < trace.classes.size(); ++classes_) {
    const auto& [name, methods, bases, holds] = trace.classes[classes_];
    payload.add(name, methods, bases, holds);
  }
  payload.write(out_, "clas");

  for (; texts_ < trace.texts.size(); ++texts_) payload.add(trace.texts[texts_]);
  payload.write(out_, "TEXT");

  for (; actions_ < trace.actions.size(); ++actions_) {
    const auto& [action, time, before_wait, after_step] = trace.actions[actions_];
    payload.add(action.kind, action.number, action.client, action.text, time.count(), before_wait,
                after_step ? *after_step + 1 : 0);
  }
  payload.write(out_, "ACTN");
}

// Those of the next so many steps.
void TraceWriter::write_observations(const Trace& trace, std::size_t steps) {
  auto next = std::partition_point(trace.observations.begin(), trace.observations.end(),
                                   [this](const Observation& seen) { return seen.step < steps_; });
  steps_ += steps;
  Payload payload;
  for (std::size_t count = 1; next != trace.observations.end() && next->step < steps_; ++next) {
    payload.add(next->kind, next->descriptor + 1, next->bits,
                static_cast<std::uint64_t>(next->first) + 1,
                static_cast<std::uint64_t>(next->second) + 1, next->step);
    if (count++ % records_per_chunk == 0) payload.write(out_, "OBSV");
  }
  payload.write(out_, "OBSV");
}

std::string trace_bytes(const Trace& trace) {
  std::ostringstream out;
  TraceWriter(out).append(trace, trace.records);
  return std::move(out).str();
}

std::string moment_bytes(Trace trace, std::vector<Bookmark> bookmarks, StepIndex opening_step) {
  // A restarted run may not have come as far as the one that was marked.
  for (Bookmark& mark : bookmarks) mark.step = std::min(mark.step, trace.records.size() - 1);
  trace.bookmarks = std::move(bookmarks);
  trace.opening_step = opening_step;
  if (!trace.ending)
    trace.ending = {.kind = Ending::Kind::stopped, .reason = Ending::Reason::saved_while_running};
  return trace_bytes(trace);
}

}  // namespace loopscope
