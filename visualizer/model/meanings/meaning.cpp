#include "model/meanings/meaning.h"

#include "model/meanings/tables.h"
#include "model/world/changes.h"

namespace loopscope {
namespace {

using Meanings = std::array<Meaning, step_names.size()>;

Meanings gather() {
  Meanings all{};
  for (const auto& group : {program_meanings(), shared_meanings(), classic_meanings(),
                            modern_meanings(), buffer_meanings()}) {
    for (const MeaningTable table : group) {
      for (const Meaning& meaning : table) all[index_of(meaning.kind)] = meaning;
    }
  }
  return all;
}

template <typename Entry, typename Id>
Entry& entry_for(std::vector<Entry>& table, Id id) {
  if (index_of(id) >= table.size()) table.resize(index_of(id) + 1);
  return table[index_of(id)];
}

}  // namespace

const Meaning& meaning_of(Step kind) {
  static const Meanings all = gather();
  return all[index_of(kind)];
}

Detail detail_of(const Trace& trace, const Record& record) {
  const Meaning& meaning = meaning_of(record.kind);
  return meaning.routine && meaning.routine(trace, record) ? Detail::bookkeeping : meaning.detail;
}

void apply(const Trace& trace, const Record& record, State& state) {
  ++state.steps;
  state.time = record.time();
  if (record.base != BaseId::none) state.stepping = record.base;
  entry_for(state.threads, record.thread);
  change_world(trace, record, state);
  const Change change{trace, record, state, state.events.to_change(index_of(record.event())),
                      entry_for(state.bases, record.base)};
  if (const auto change_state = meaning_of(record.kind).apply) change_state(change);
}

std::string sentence(const Moment& moment) {
  const auto say = meaning_of(moment.record.kind).say;
  return say ? say(moment) : std::string(name_of(moment.record.kind));
}

}  // namespace loopscope
