// Where an evbuffer keeps its bytes: 2.1's chains, and 1.4's one array.
#include <algorithm>
#include <optional>

#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

// A step's index counts from the front, or below zero from the back.
std::optional<std::size_t> position_in(const Record& record, std::size_t size) {
  const std::int64_t position =
      record.index + (record.index < 0 ? static_cast<std::int64_t>(size) : 0);
  if (position < 0 || position >= static_cast<std::int64_t>(size)) return std::nullopt;
  return position;
}

void insert_chain(const Change& c, std::size_t position, ChainState chain) {
  BufferLayerState& layer = c.state.buffers;
  chain.number = ++layer.chains_made;
  changing_buffer(c).chains.insert(position, {&chain, 1});
  layer.stepping_chain = chain;
  ++layer.chain_count;
}

template <ChainKind kind>
void link_chain(const Change& c) {
  const std::int64_t size = size_in(c.record);
  if (const auto position = position_in(c.record, buffer_in(c).chains.size() + 1))
    insert_chain(c, *position,
                 {.buffer_len = size, .off = kind == ChainKind::plain ? 0 : size, .kind = kind});
}

// Whatever a trace says, the data stays inside its block.
template <void (*change)(ChainState&, std::int64_t)>
void change_chain(const Change& c) {
  ChainList& chains = changing_buffer(c).chains;
  const auto position = position_in(c.record, chains.size());
  if (!position) return;
  ChainState& chain = chains.all()[*position];
  change(chain, size_in(c.record));
  chain.misalign = std::clamp<std::int64_t>(chain.misalign, 0, chain.buffer_len);
  chain.off = std::clamp<std::int64_t>(chain.off, 0, chain.buffer_len - chain.misalign);
  c.state.buffers.stepping_chain = chain;
}

void fill_back(ChainState& chain, std::int64_t size) {
  chain.off += size;
}
void fill_front(ChainState& chain, std::int64_t size) {
  chain.misalign = (chain.off == 0 ? chain.buffer_len : chain.misalign) - size;
  chain.off += size;
}
void drain_front(ChainState& chain, std::int64_t size) {
  chain.misalign += size;
  chain.off -= size;
}
void slide(ChainState& chain, std::int64_t) {
  chain.misalign = 0;
}
void advance_to(ChainState& chain, std::int64_t misalign) {
  chain.misalign = misalign;
}
void resize(ChainState& chain, std::int64_t size) {
  chain.buffer_len = size;
}
void leave_as_it_is(ChainState&, std::int64_t) {}

void free_chain(const Change& c) {
  ChainList& chains = changing_buffer(c).chains;
  const auto position = position_in(c.record, chains.size());
  if (!position) return;
  c.state.buffers.stepping_chain = chains.all()[*position];
  chains.erase(*position);
  --c.state.buffers.chain_count;
}

void unlink_chains(const Change& c) {
  c.state.buffers.handovers[c.record.thread] = {
      c.record.subject.object(), changing_buffer(c).chains.take_front(size_in(c.record))};
}

void relink_chains(const Change& c) {
  Handover& handover = c.state.buffers.handovers[c.record.thread];
  BufferState& buffer = changing_buffer(c);
  buffer.chains.insert(c.record.index != 0 ? 0 : buffer.chains.size(), handover.chains);
  buffer.moved_with = handover.from;
  buffer.last_change = std::ssize(std::exchange(handover.chains, {}));
}

void grow_array(const Change& c) {
  if (buffer_in(c).chains.size() == 0) insert_chain(c, 0, {});
  change_chain<resize>(c);
}

void swap_arrays(const Change& c) {
  const ObjectId from = c.state.buffers.handovers[c.record.thread].from;
  BufferState& destination = changing_buffer(c);
  BufferState& source = c.state.buffers.buffers.to_change(index_of(from));
  std::swap(destination.chains, source.chains);
  std::swap(destination.total_len, source.total_len);
  destination.moved_with = from;
}

const ChainState& chain_in(const Moment& m) {
  return m.state.buffers.stepping_chain;
}

std::string say_chain_freed(const Moment& m) {
  const std::string opening = fmt::format("Chain {} of {} is freed", chain_in(m).number, m.name());
  if (chain_in(m).kind == ChainKind::reference)
    return opening + ". The memory that it pointed at is the program's again.";
  if (chain_in(m).kind == ChainKind::file) return opening + ", and its file is closed.";
  return opening +
         (m.record.value == 0 ? ". It was empty." : fmt::format(", with its {}.", bytes_in(m)));
}

constexpr auto chain_table = std::to_array<Meaning>({
    {Step::chain_linked, Topic::buffers, Detail::bookkeeping, link_chain<ChainKind::plain>,
     [](const Moment& m) {
       return fmt::format("{} gets a new chain, number {}, with room for {}.", m.name(),
                          chain_in(m).number, bytes_in(m));
     }},
    {Step::reference_linked, Topic::buffers, Detail::bookkeeping, link_chain<ChainKind::reference>,
     [](const Moment& m) {
       return fmt::format("{} gets chain {}, which only points at {} of the program's memory.",
                          m.name(), chain_in(m).number, bytes_in(m));
     }},
    {Step::file_linked, Topic::buffers, Detail::bookkeeping, link_chain<ChainKind::file>,
     [](const Moment& m) {
       return fmt::format("{} gets chain {}, which holds {} of a file and owns its descriptor.",
                          m.name(), chain_in(m).number, bytes_in(m));
     }},
    {Step::chain_filled, Topic::buffers, Detail::bookkeeping, change_chain<fill_back>,
     [](const Moment& m) {
       return fmt::format("Chain {} of {} takes {} behind its data, which leaves room for {}.",
                          chain_in(m).number, m.name(), bytes_in(m),
                          number_text(chain_in(m).room()));
     }},
    {Step::chain_front_filled, Topic::buffers, Detail::bookkeeping, change_chain<fill_front>,
     [](const Moment& m) {
       return fmt::format(
           "Chain {} of {} takes {} at its front, which leaves room for {} before them.",
           chain_in(m).number, m.name(), bytes_in(m), number_text(chain_in(m).misalign));
     }},
    {Step::chain_drained, Topic::buffers, Detail::bookkeeping, change_chain<drain_front>,
     [](const Moment& m) {
       return fmt::format(
           "Chain {} of {} gives up {}. Nothing moves: its misalign only rises to {}.",
           chain_in(m).number, m.name(), bytes_in(m), number_text(chain_in(m).misalign));
     }},
    {Step::chain_slid, Topic::buffers, Detail::key, change_chain<slide>,
     [](const Moment& m) {
       return fmt::format(
           "The data in chain {} of {} is moved to its start, which turns {} in front into room.",
           chain_in(m).number, m.name(), bytes_in(m));
     }},
    {Step::chain_outgrown, Topic::buffers, Detail::key, change_chain<leave_as_it_is>,
     [](const Moment& m) {
       return fmt::format(
           "Chain {} of {} lacks room for {} in one piece, so its data is copied to a larger "
           "chain.",
           chain_in(m).number, m.name(), bytes_in(m));
     }},
    {Step::chain_freed, Topic::buffers, Detail::bookkeeping, free_chain, say_chain_freed},
    {Step::buffer_gathers, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The first chain of {} does not hold all {} that are wanted, so they are copied into "
           "it.",
           m.name(), bytes_in(m));
     }},
    {Step::chains_unlinked, Topic::buffers, Detail::bookkeeping, unlink_chains,
     [](const Moment& m) {
       return fmt::format("{} gives up {} from the front of its list.", m.name(),
                          count_text(m.record.value, "chain"));
     }},
    {Step::chains_relinked, Topic::buffers, Detail::key, relink_chains,
     [](const Moment& m) {
       return fmt::format("{} takes over {} from {}. Only pointers change: no byte is copied.",
                          m.name(), count_text(buffer_in(m).last_change, "chain"),
                          name_of(m, buffer_in(m).moved_with));
     }},

    {Step::array_realigned, Topic::buffers, Detail::key, change_chain<slide>,
     [](const Moment& m) {
       return fmt::format(
           "{} is short of room, so its data is moved to the start of the array. That wins back "
           "{}.",
           m.name(), bytes_in(m));
     }},
    {Step::array_grown, Topic::buffers, Detail::key, grow_array,
     [](const Moment& m) {
       return fmt::format(
           "{} needs more room, so its array now has {}. The size doubles from 256, and never "
           "shrinks.",
           m.name(), bytes_in(m));
     }},
    {Step::array_advanced, Topic::buffers, Detail::bookkeeping, change_chain<advance_to>,
     [](const Moment& m) {
       if (m.record.value == 0)
         return fmt::format("{} is empty, so it starts again at the beginning of its array.",
                            m.name());
       return fmt::format("No byte of {} moves. Its data now starts {} into the array.", m.name(),
                          bytes_in(m));
     }},
    {Step::array_offered, Topic::buffers, Detail::bookkeeping,
     [](const Change& c) {
       changing_buffer(c);
       c.state.buffers.handovers[c.record.thread].from = c.record.subject.object();
     },
     [](const Moment& m) {
       return fmt::format("The destination is empty, so it can take the whole array of {}.",
                          m.name());
     }},
    {Step::arrays_swapped, Topic::buffers, Detail::key, swap_arrays,
     [](const Moment& m) {
       return fmt::format("{} and {} swap their arrays. That moves {}, and copies nothing.",
                          m.name(), name_of(m, buffer_in(m).moved_with),
                          bytes_text(buffer_in(m).total_len));
     }},
});

}  // namespace

MeaningTable chain_meanings() {
  return chain_table;
}

}  // namespace loopscope::buffers
