#include "model/state/buffer_state.h"

#include <algorithm>

namespace loopscope {
namespace {

template <typename Entry>
const Entry& entry_or_unborn(const PagedTable<Entry>& entries, ObjectId id) {
  static const Entry unborn;
  return id != ObjectId::none && index_of(id) < entries.size() ? entries[index_of(id)] : unborn;
}

}  // namespace

void ChainList::insert(std::size_t position, std::span<const ChainState> chains) {
  chains_.insert(chains_.begin() + static_cast<std::ptrdiff_t>(gone_ + position), chains.begin(),
                 chains.end());
}

void ChainList::erase(std::size_t position) {
  const auto front = chains_.begin() + static_cast<std::ptrdiff_t>(gone_);
  const auto doomed = front + static_cast<std::ptrdiff_t>(position);
  if (position > size() / 2) {
    chains_.erase(doomed);
    return;
  }
  std::copy_backward(front, doomed, doomed + 1);
  forget_front(1);
}

std::vector<ChainState> ChainList::take_front(std::size_t count) {
  const auto taken = all().first(std::min(count, size()));
  std::vector<ChainState> chains(taken.begin(), taken.end());
  forget_front(chains.size());
  return chains;
}

void ChainList::forget_front(std::size_t count) {
  gone_ += count;
  if (gone_ <= size()) return;
  chains_.erase(chains_.begin(), chains_.begin() + static_cast<std::ptrdiff_t>(gone_));
  gone_ = 0;
}

const BufferState& BufferLayerState::buffer(ObjectId id) const {
  return entry_or_unborn(buffers, id);
}

const BuffereventState& BufferLayerState::bufferevent(ObjectId id) const {
  return entry_or_unborn(bufferevents, id);
}

const ListenerState& BufferLayerState::listener(ObjectId id) const {
  return entry_or_unborn(listeners, id);
}

std::size_t BufferLayerState::cost_of_copy() const {
  return buffers.cost_of_copy() + bufferevents.cost_of_copy() + listeners.cost_of_copy() +
         by_descriptor.cost_of_copy() + static_cast<std::size_t>(chain_count) * sizeof(ChainState);
}

}  // namespace loopscope
