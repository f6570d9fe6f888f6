// Turns the probe's frames into the trace's places, and puts the text of their files in the trace.
#pragma once

#include "model/run/run_spec.h"
#include "probe/channel.h"
#include "runner/collect/symbols.h"
#include "runner/compile/source_text.h"

namespace loopscope {

class Places {
 public:
  Places(Trace& trace, TraceBuilder& builder) : trace_(trace), builder_(builder) {}

  // What the compiler read, if loopscope ran it.
  void add_sources(const RunSpec& spec, SourceTexts texts);
  void add_module(Module module);
  // `text` and `message` are those of a Note::frame.
  void add_frame(probe::FrameId id, const probe::Message& message, std::string_view text);

  [[nodiscard]] PlaceId of(probe::FrameId frame) const {
    return frame < frames_.size() ? frames_[frame] : PlaceId::none;
  }
  Place function_at(Address address);

 private:
  Place engine_place(const probe::Message& message, std::string_view text);
  Place place_of(const Symbol& symbol);
  FileId engine_file(std::filesystem::path path);
  FileId program_file(const Symbol& symbol);

  Trace& trace_;
  TraceBuilder& builder_;
  Symbols symbols_;
  SourceTexts texts_;
  std::optional<Replacement> replacement_;
  bool in_sandbox_ = false;
  std::map<std::filesystem::path, FileId> program_files_;
  std::map<Address, int> nameless_;
  std::vector<PlaceId> frames_;
  std::vector<std::optional<Layer>> layers_;  // of the frames found on the program's own stack
};

}  // namespace loopscope
