#include "runner/collect/places.h"

#include <fmt/format.h>

#include <algorithm>

#include "runner/collect/built_source.h"
#include "runner/system/installation.h"

namespace loopscope {

using probe::FrameKind;

void Places::add_sources(const RunSpec& spec, SourceTexts texts) {
  texts_ = std::move(texts);
  replacement_ = spec.replacement;
  in_sandbox_ = !spec.sandbox.empty();
}

// The window shows the file of `main` until a step points somewhere.
void Places::add_module(Module module) {
  const bool compiled_here = module.is_executable && !texts_.empty();
  symbols_.add(std::move(module));
  if (!compiled_here) return;
  place_of(symbols_.find_main());
  if (replacement_) return;  // a lab's classes are the engine's
  trace_.classes = symbols_.find_classes(
      [this](const std::filesystem::path& file) { return texts_.contains(canonical_path(file)); });
}

void Places::add_frame(probe::FrameId id, const probe::Message& message, std::string_view text) {
  if (id == 0 || id >= probe::frame_limit) return;
  if (id >= frames_.size()) frames_.resize(id + 1);
  layers_.resize(frames_.size());
  const PlaceId outer = frames_[id] = of(static_cast<probe::FrameId>(message.base));
  const auto kind = static_cast<FrameKind>(message.index);
  const auto address = static_cast<Address>(message.value);

  Place place;
  std::optional<Layer> layer;
  if (kind == FrameKind::callback) {
    place = function_at(address);
  } else if (kind == FrameKind::call || kind == FrameKind::distant_call) {
    // A signal handler's caller is libc's trampoline, which is no line of the program.
    if (!symbols_.is_in_program(address)) return;
    const Symbol symbol = symbols_.find(address);
    place = place_of(symbol);
    layer = symbol.layer;
  } else {
    place = engine_place(message, text);
  }
  if (place.function.empty()) return;

  // A step or a call only says which line its function has reached. But a call inside a call is
  // another function of the same name, or recursion, unless it is a deeper layer of the same one.
  layers_[id] = layer;
  const bool nests = layer && message.base < layers_.size() && layers_[message.base] >= layer;
  const Place& top = trace_.place(outer);
  const bool moves_on = !nests && kind != FrameKind::entered && kind != FrameKind::callback &&
                        top.function == place.function && top.in_program == place.in_program;
  place.caller = moves_on ? top.caller : outer;
  if (moves_on) {
    place.cause = top.cause;
    place.after_gap = top.after_gap;
  } else {
    place.after_gap = kind == FrameKind::distant_call && place.function != "main";
  }
  frames_[id] = builder_.place(place);
}

Place Places::function_at(Address address) {
  Symbol symbol = symbols_.find(address);
  if (symbol.function.empty()) {
    const auto entry = nameless_.try_emplace(address, nameless_.size() + 1).first;
    symbol.function = fmt::format("{}{}", nameless_function, entry->second);
  }
  return place_of(symbol);
}

Place Places::engine_place(const probe::Message& message, std::string_view text) {
  const auto line = static_cast<int>(message.value & (INT_MAX >> 1));
  const std::size_t split = std::min(text.find('\0'), text.size());
  const FileId file = engine_file(text.substr(0, split));
  // A template's name comes with its arguments.
  text.remove_prefix(std::min(split + 1, text.size()));
  return {.function = std::string(text.substr(0, text.find('<'))),
          .file = file,
          .line = line,
          .statement = {line, line + static_cast<std::uint8_t>(message.event)},
          .cause = std::min(static_cast<Cause>(message.event >> 8), Cause::own)};
}

// A stand-in takes the name of the file that it replaces, and includes headers by their full paths.
FileId Places::engine_file(std::filesystem::path path) {
  path = path.lexically_normal();
  const bool is_replacement = replacement_ && path == replacement_->file;
  const std::string name =
      is_replacement ? replacement_->engine_file : path.lexically_proximate(data_folder()).string();
  const std::size_t known = trace_.files.size();
  const FileId file = builder_.file(name, false);
  // A #line in a stand-in could name any file.
  if (index_of(file) == known && name.starts_with("reactor/")) {
    trace_.files.back().text = is_replacement ? texts_[path] : source_text(data_folder() / name);
  }
  return file;
}

Place Places::place_of(const Symbol& symbol) {
  if (replacement_ && symbol.file == replacement_->file) {
    return {.function = symbol.function, .file = engine_file(symbol.file), .line = symbol.line};
  }
  if (!symbol.in_program) return {.function = symbol.function};
  return {.function = symbol.function,
          .file = symbol.file.empty() ? FileId::none : program_file(symbol),
          .line = std::max(symbol.line, 0),
          .in_program = symbol.in_program};
}

// A file goes by its last name, so that a trace does not depend on where it was made, unless
// another has that name too.
FileId Places::program_file(const Symbol& symbol) {
  const std::filesystem::path full = canonical_path(symbol.file);
  // What a sandbox kept from the compiler must not reach the student by way of the trace.
  if (in_sandbox_ && !texts_.contains(full)) return FileId::none;
  const auto [entry, is_new] = program_files_.try_emplace(full, FileId::none);
  if (!is_new) return entry->second;

  const auto is_free = [this](const std::string& name) {
    return std::ranges::find(trace_.files, name, &SourceFile::name) == trace_.files.end();
  };
  std::filesystem::path name = symbol.file.filename();
  if (!is_free(name)) name = full.parent_path().filename() / name;
  if (!is_free(name)) name = full;
  entry->second = builder_.file(name, true);
  trace_.files[index_of(entry->second)] =
      built_source(name, full, symbols_.origin_of(symbol), texts_);
  return entry->second;
}

}  // namespace loopscope
