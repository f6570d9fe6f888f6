#include "model/buffers/queries.h"

#include <algorithm>

#include "trace/words.h"

namespace loopscope {

ObjectId bufferevent_on(const State& state, int descriptor) {
  const PagedTable<ObjectId>& owners = state.buffers.by_descriptor;
  if (descriptor < 0 || index_of(descriptor) >= owners.size()) return ObjectId::none;
  const ObjectId id = owners[index_of(descriptor)];
  const BuffereventState& found = state.buffers.bufferevent(id);
  const bool has_it =
      found.life == Life::alive && state.event(found.read.event).ev_fd == descriptor;
  return has_it ? id : ObjectId::none;
}

ObjectId owner_of(const Trace& trace, const State& state, Thing part) {
  return trace.identity(part, state.step()).owner.object();
}

ObjectId whole_of(const Trace& trace, const State& state, Thing thing) {
  const ObjectId owner = owner_of(trace, state, thing);
  return owner != ObjectId::none ? owner : thing.object();
}

std::int64_t bytes_in_chains(const BufferState& buffer) {
  std::int64_t sum = 0;
  for (const ChainState& chain : buffer.chains.all()) sum = std::min(sum + chain.off, largest_size);
  return sum;
}

std::int64_t length_at(const Record& record, const BufferState& buffer) {
  const bool moves = record.kind == Step::chains_unlinked || record.kind == Step::chains_relinked ||
                     (record.kind == Step::buffer_shrank &&
                      static_cast<ByteFlow>(record.index) == ByteFlow::moved);
  return moves ? bytes_in_chains(buffer) : buffer.total_len;
}

std::string bytes_text(std::int64_t count) {
  return count_text(count, "byte");
}

std::string happenings_text(int bits) {
  constexpr std::array<std::pair<int, std::string_view>, 6> names{
      {{happening::reading, "READING"},
       {happening::writing, "WRITING"},
       {happening::eof, "EOF"},
       {happening::error, "ERROR"},
       {happening::timeout, "TIMEOUT"},
       {happening::connected, "CONNECTED"}}};
  std::string text;
  for (const auto& [bit, name] : names) {
    if ((bits & bit) != 0) text.append(text.empty() ? "" : "|").append(name);
  }
  return text.empty() ? hex_text(bits) : text;
}

// One that has no callback to be named after is called by its kind already.
std::string object_text(const Identity& object) {
  const bool says_kind = object.kind == "evbuffer" || object.name.starts_with(object.kind + '#') ||
                         object.name.starts_with(object.kind + ' ') || object.name == object.kind;
  return says_kind ? object.name : object.kind + ' ' + object.name;
}

std::string_view hindrance_text(Hindrance cause) {
  switch (cause) {
    case Hindrance::no_output: return "its output is empty";
    case Hindrance::writing_disabled: return "its writing is disabled";
    case Hindrance::no_partner: return "its partner has been freed";
    case Hindrance::reading_disabled: return "its partner's reading is disabled";
    default: return "its partner's input is at its high watermark";
  }
}

}  // namespace loopscope
