// A changed byte only fails a checksum, so most changes are made inside a chunk that is sealed
// again.
#include <algorithm>
#include <random>

#include "targets/targets.h"
#include "trace/chunks.h"

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

namespace {

namespace chunks = loopscope::chunks;
using Dice = std::minstd_rand;

constexpr std::size_t signature_size = chunks::magic.size() + sizeof(std::uint32_t);
constexpr std::size_t step_size = sizeof(loopscope::Record);

struct Chunk {
  chunks::Header header;
  std::string payload;
};

// Source text is cut down, since it is most of a trace and the reader only stores it.
std::vector<Chunk> split(std::string_view bytes) {
  std::vector<Chunk> found;
  bytes.remove_prefix(std::min(signature_size, bytes.size()));
  for (chunks::Header header{}; bytes.size() >= sizeof header;) {
    std::memcpy(&header, bytes.data(), sizeof header);
    const std::string_view payload = bytes.substr(sizeof header, header.size);
    bytes.remove_prefix(sizeof header + payload.size());
    if (header.name() != "CODE" || payload.size() < 1000)
      found.push_back({header, std::string(payload)});
  }
  return found;
}

void change_step(std::string& steps, Dice& dice) {
  const auto any_step = [&] { return dice() % (steps.size() / step_size) * step_size; };
  const std::size_t at = any_step();
  const std::string other = steps.substr(any_step(), step_size);
  loopscope::Record step{};
  std::memcpy(&step, &steps[at], step_size);
  const auto small = [&] { return static_cast<int>(dice() % 9) - 1; };
  switch (dice() % 8) {
    case 0: steps.erase(at, step_size); return;
    case 1: steps.insert(at, other); return;
    case 2: LLVMFuzzerMutate(&steps[at], step_size, step_size); return;
    case 3: step.value = dice() % 2 == 0 ? small() : INT64_MAX ^ -(small() & 1); break;
    case 4: step.index = dice() % 2 == 0 ? small() : INT32_MAX ^ -(small() & 1); break;
    case 5: step.subject = static_cast<loopscope::EventId>(dice() % 4); break;
    case 6: step.base = static_cast<loopscope::BaseId>(dice() % 3); break;
    default: step.kind = static_cast<loopscope::Step>(dice() % loopscope::step_names.size());
  }
  steps.replace(at, step_size, chunks::bytes_of(&step));
}

void change(Chunk& chunk, Dice& dice) {
  std::string& payload = chunk.payload;
  if (chunk.header.name() == "STEP" && payload.size() >= step_size)
    return change_step(payload, dice);
  const std::size_t size = payload.size();
  payload.resize(size + 64);
  payload.resize(LLVMFuzzerMutate(payload.data(), size, payload.size()));
}

std::string sealed(Chunk chunk) {
  chunk.header.size = static_cast<std::uint32_t>(chunk.payload.size());
  chunk.header.payload_sum = chunks::checksum(chunk.payload);
  chunk.header.own_sum = chunk.header.expected_sum();
  return std::string(chunks::bytes_of(&chunk.header)) + chunk.payload;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  Dice dice(seed);
  std::vector<Chunk> parts = split({bytes, size});
  if (parts.empty() || dice() % 20 == 0) return LLVMFuzzerMutate(bytes, size, room);
  if (dice() % 4 == 0) {
    change(parts[dice() % parts.size()], dice);
  } else {
    for (Chunk& chunk : parts) {
      if (chunk.header.name() == "STEP") change(chunk, dice);
    }
  }
  std::string whole(bytes, signature_size);
  for (const Chunk& chunk : parts) whole += sealed(chunk);
  return whole.copy(bytes, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  loopscope::fuzz::use_as_trace({bytes, size});
  return 0;
}
