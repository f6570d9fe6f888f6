#include "export/json.h"

#include <nlohmann/json.hpp>

#include "explain/diagnosis/finding.h"
#include "model/world/queries.h"
#include "trace/call_stack.h"
#include "trace/io_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The hole in a heap that is being sifted is null.
Json names(const Moment& moment, const std::vector<EventId>& ids) {
  Json list = Json::array();
  for (const EventId id : ids) list.push_back(id == EventId::none ? Json() : Json(moment.name(id)));
  return list;
}

Json signal_pair_json(const Moment& moment, const SignalPairState& pair) {
  Json signals = Json::array();
  for (const auto& [number, signal] : pair.signals) {
    signals.push_back(
        {{"signal", signal_text(number)},
         {"caught", signal.caught},
         {"events", names(moment, moment.state.members(signal.events, Chain::watchers))}});
  }
  return {{"bytes", pair.bytes}, {"signals", std::move(signals)}};
}

Json base_json(const Moment& moment, std::size_t id) {
  const BaseState& base = moment.state.bases[id];
  Json active = Json::array();
  for (const EventList& queue : base.activequeues) {
    active.push_back(names(moment, moment.state.members(queue, Chain::active)));
  }
  Json json{{"base", id},
            {"freed", base.life == Life::freed},
            {"method", method_text(base.method)},
            {"heap", names(moment, base.timeheap.slots)},
            {"active", std::move(active)},
            {"eventqueue", names(moment, moment.state.members(base.eventqueue, Chain::inserted))},
            {"signal_pair", signal_pair_json(moment, base.sig)},
            {"event_count", base.event_count},
            {"event_count_active", base.event_count_active},
            {"iteration", base.loop.iteration}};
  if (base.timeheap.sifting != EventId::none) json["sifting"] = moment.name(base.timeheap.sifting);
  return json;
}

Json event_json(const Moment& moment, EventId id) {
  const EventState& event = moment.state.event(id);
  return {{"name", moment.name(id)},
          {"callback", moment.trace.identity(id, moment.state.step()).callback},
          {"base", index_of(event.ev_base)},
          {"freed", event.life == Life::freed},
          {"ev_flags", event.ev_flags},
          {"ev_fd", event.ev_fd},
          {"ev_events", event.ev_events},
          {"ev_res", event.ev_res},
          {"ev_pri", event.ev_pri},
          {"ev_ncalls", event.ev_ncalls},
          {"min_heap_idx", event.min_heap_idx}};
}

Json name_json(const Moment& moment, ObjectId id) {
  return id == ObjectId::none ? Json() : Json(moment.trace.identity(id, moment.state.step()).name);
}

Json fields_json(const Moment& moment, const BufferState& buffer) {
  constexpr std::array kinds{"plain", "reference", "file"};
  Json chains = Json::array();
  for (const ChainState& chain : buffer.chains.all()) {
    chains.push_back({{"number", chain.number},
                      {"kind", kinds.at(static_cast<std::size_t>(chain.kind))},
                      {"buffer_len", chain.buffer_len},
                      {"misalign", chain.misalign},
                      {"off", chain.off}});
  }
  return {{"owner", name_json(moment, buffer.parent)},
          {"total_len", buffer.total_len},
          {"freeze_start", buffer.freeze_start},
          {"freeze_end", buffer.freeze_end},
          {"chains", std::move(chains)}};
}

Json direction_json(const Moment& moment, const DirectionState& half) {
  return {{"event", moment.name(half.event)},
          {"buffer", name_json(moment, half.buffer)},
          {"enabled", half.enabled},
          {"low", half.low},
          {"high", half.high},
          {"timeout_us", half.timeout.count()},
          {"pending", half.pending}};
}

Json fields_json(const Moment& moment, const BuffereventState& whole) {
  const int fd = moment.state.event(whole.read.event).ev_fd;
  return {
      {"fd", fd < 0 ? Json() : Json(fd)},           {"partner", name_json(moment, whole.partner)},
      {"read_suspended", whole.read_suspended},     {"connecting", whole.connecting},
      {"read", direction_json(moment, whole.read)}, {"write", direction_json(moment, whole.write)}};
}

Json fields_json(const Moment& moment, const ListenerState& listener) {
  return {{"event", moment.name(listener.event)}, {"enabled", listener.enabled}};
}

// Every buffer, bufferevent or listener that has been made.
Json objects_json(const Moment& moment, const auto& table) {
  Json objects = Json::array();
  for (std::size_t id = 1; id < table.size(); ++id) {
    if (table[id].life == Life::unborn) continue;
    Json object{{"name", name_json(moment, static_cast<ObjectId>(id))},
                {"freed", table[id].life == Life::freed}};
    object.update(fields_json(moment, table[id]));
    objects.push_back(std::move(object));
  }
  return objects;
}

Json count_json(std::int64_t count) {
  return count < 0 ? Json() : Json(count);
}

// What is not known is null.
Json descriptor_json(const Moment& moment, int number) {
  const OpenDescriptor& known = moment.state.world.descriptor(number);
  const Measurement* measured = moment.state.measured(number);
  const Measurement now = measured ? *measured : Measurement{};
  const auto truth = [&](bool is_so) { return measured ? Json(is_so) : Json(); };
  Json json{{"fd", number},
            {"unread", count_json(now.unread)},
            {"unsent", count_json(now.unsent)},
            {"readable", truth(now.readable)},
            {"writable", truth(now.writable)},
            {"end_of_file", truth(now.end_of_file)},
            {"kind", descriptor_kind_text(known.kind)}};
  if (known.kind == DescriptorKind::listener) json["accept_queue"] = count_json(now.waiting);
  if (known.peer >= 0) json["peer"] = known.peer;
  if (known.client != ClientId::none)
    json["client"] = client_name(moment.trace, moment.state, known.client);
  return json;
}

void add_call(Json& json, const Moment& moment) {
  const int number = moment.state.world.stepping_descriptor;
  const OpenDescriptor& known = moment.state.world.descriptor(number);
  const Step kind = moment.record.kind;
  const bool is_own = kind >= Step::io_read && kind <= Step::io_watch;
  if (!is_own && known.last_call_at != moment.state.step()) return;
  const IoCall call = is_own ? IoCall::unpacked(moment.record.value) : known.last_call;
  if (call.function == IoFunction::none) return;
  json["call"] = function_text(call.function);
  json["fd"] = number;
  if (call.function < IoFunction::accept && call.asked >= 0) json["asked"] = call.asked;
  json["result"] = std::max(call.result, -1);
  if (call.result < 0) json["error"] = error_name(-std::int64_t{call.result});
}

}  // namespace

std::string step_json(StepIndex step, const Moment& moment) {
  const Record& record = moment.record;
  const Place& place = moment.trace.place(record.place);
  Json json{{"step", step},
            {"kind", name_of(record.kind)},
            {"function", place.function},
            {"file", moment.trace.file(place.file).name},
            {"line", place.line},
            {"text", sentence(moment)},
            {"time_us", record.time().count()},
            {"thread", index_of(record.thread)}};
  if (record.event() != EventId::none) json["event"] = moment.name();
  const Identity& subject = moment.trace.subject(record);
  if (record.subject.object() != ObjectId::none) {
    json["object"] = subject.name;
    json["object_kind"] = subject.kind;
  }
  if (subject.owner != Thing{}) json["owner"] = moment.trace.identity(subject.owner, step).name;
  if (stack_is_partial(moment.trace, record)) json["partial_stack"] = true;
  if (record.base != BaseId::none) json["base"] = index_of(record.base);
  if (const auto line = program_line(moment.trace, record)) {
    json["program_file"] = moment.trace.file(line->file).name;
    json["program_line"] = line->line;
  }
  add_call(json, moment);
  if (record.kind == Step::output) {
    json["stream"] = record.index == 2 ? "stderr" : "stdout";
    json["output"] = moment.trace.texts[static_cast<std::size_t>(record.value)];
  }
  return dump(json);
}

std::string state_json(StepIndex step, const Moment& moment) {
  Json bases = Json::array();
  for (std::size_t id = 1; id < moment.state.bases.size(); ++id) {
    bases.push_back(base_json(moment, id));
  }
  Json events = Json::array();
  for (std::size_t id = 1; id < moment.state.events.size(); ++id) {
    if (moment.state.events[id].life == Life::unborn) continue;
    events.push_back(event_json(moment, static_cast<EventId>(id)));
  }
  Json descriptors = Json::array();
  for (const int number : open_descriptors(moment.state))
    descriptors.push_back(descriptor_json(moment, number));
  return dump({{"step", step},
               {"time_us", moment.record.time().count()},
               {"engine", engine_text(moment.trace.engine)},
               {"clock", clock_text(moment.trace.clock)},
               {"bases", std::move(bases)},
               {"events", std::move(events)},
               {"descriptors", std::move(descriptors)},
               {"buffers", objects_json(moment, moment.state.buffers.buffers)},
               {"bufferevents", objects_json(moment, moment.state.buffers.bufferevents)},
               {"listeners", objects_json(moment, moment.state.buffers.listeners)}});
}

std::string finding_json(const Trace& trace, const Finding& finding) {
  Json json{{"kind", kind_text(finding.pitfall)},
            {"step", finding.step},
            {"text", finding.text + ' ' + finding.fix},
            {"fix", finding.fix}};
  if (finding.event != EventId::none) json["event"] = finding.event_name;
  if (finding.line) {
    json["file"] = trace.file(finding.line->file).name;
    json["line"] = finding.line->line;
  }
  return dump(json);
}

}  // namespace loopscope
