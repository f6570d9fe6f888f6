#include "model/state/state.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

Link& link_of(State& state, EventId id, Chain chain) {
  return state.events.to_change(index_of(id)).links[index_of(chain)];
}

// The field that points forwards from `id`, where `none` stands for the list's head.
EventId& forwards(State& state, EventList& list, Chain chain, EventId id) {
  return id == EventId::none ? list.first : link_of(state, id, chain).next;
}

EventId& backwards(State& state, EventList& list, Chain chain, EventId id) {
  return id == EventId::none ? list.last : link_of(state, id, chain).previous;
}

}  // namespace

const EventState& State::event(EventId id) const {
  static const EventState unborn;
  return id != EventId::none && index_of(id) < events.size() ? events[index_of(id)] : unborn;
}

const BaseState& State::base(BaseId id) const {
  static const BaseState unborn;
  return id != BaseId::none && index_of(id) < bases.size() ? bases[index_of(id)] : unborn;
}

const OpenDescriptor& WorldState::descriptor(int number) const {
  static const OpenDescriptor blank;
  const auto position = static_cast<std::size_t>(number);
  return position < descriptors.size() ? descriptors[position] : blank;
}

const ClientState& WorldState::client(ClientId id) const {
  return clients[index_of(id) < clients.size() ? index_of(id) : 0];
}

const Measurement* State::measured(int descriptor) const {
  const OpenDescriptor& known = world.descriptor(descriptor);
  if (!known.open || world.unmeasured_step == step()) return nullptr;
  return known.survey == world.survey || known.measured_at == step() ? &known.latest : nullptr;
}

std::vector<EventId> State::members(const EventList& list, Chain chain, std::size_t limit) const {
  std::vector<EventId> found;
  const std::size_t count = std::min<std::size_t>(list.size, limit);
  for (EventId id = list.first; id != EventId::none && found.size() < count;
       id = event(id).link(chain).next) {
    found.push_back(id);
  }
  return found;
}

void State::insert_after(EventList& list, Chain chain, EventId position, EventId id) {
  if (id == EventId::none) return;
  const EventId next = forwards(*this, list, chain, position);
  link_of(*this, id, chain) = {.previous = position, .next = next};
  forwards(*this, list, chain, position) = id;
  backwards(*this, list, chain, next) = id;
  ++list.size;
}

void State::append(EventList& list, Chain chain, EventId id) {
  insert_after(list, chain, list.last, id);
}

void State::remove(EventList& list, Chain chain, EventId id) {
  if (id == EventId::none || list.size == 0) return;
  const Link link = std::exchange(link_of(*this, id, chain), {});
  forwards(*this, list, chain, link.previous) = link.next;
  backwards(*this, list, chain, link.next) = link.previous;
  --list.size;
}

}  // namespace loopscope
