#include "trace/contents.h"

#include <algorithm>

namespace loopscope {

Trace::Trace() = default;
Trace::Trace(std::string program_name) : program(std::move(program_name)) {}
Trace::Trace(const Trace& other) = default;
Trace::Trace(Trace&& other) noexcept = default;
Trace& Trace::operator=(const Trace& other) = default;
Trace& Trace::operator=(Trace&& other) noexcept = default;
Trace::~Trace() = default;

const Identity& Trace::identity(Thing thing, StepIndex step) const {
  if (const auto own = changes_of_.find(thing); own != changes_of_.end()) {
    const auto later = std::ranges::upper_bound(
        own->second, step, {}, [this](std::uint32_t change) { return changes_[change].step; });
    if (later != own->second.begin()) return changes_[*std::prev(later)].identity;
  }
  return first_identity(thing);
}

const Identity& Trace::subject(const Record& record) const {
  return identity(record.subject, leaves_callback(record.kind)
                                      ? static_cast<StepIndex>(record.value)
                                      : step_of(record));
}

StepIndex Trace::step_of(const Record& record) const {
  const auto address = [](const Record* at) { return reinterpret_cast<std::uintptr_t>(at); };
  return (address(&record) - address(records.data())) / sizeof(Record);
}

void Trace::add(IdentityChange change) {
  changes_of_[change.thing].push_back(static_cast<std::uint32_t>(changes_.size()));
  changes_.push_back(std::move(change));
}

std::string Trace::error_text(std::int64_t number) const {
  const auto position = static_cast<std::uint64_t>(number);
  if (position < errors.size() && !errors[position].empty()) return errors[position];
  return "error " + std::to_string(number);
}

}  // namespace loopscope
