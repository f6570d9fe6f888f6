// Saved traces. docs/trace-format.md describes the bytes.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>
#include <string_view>

#include "trace/contents.h"

namespace loopscope {

inline constexpr std::uint32_t trace_format = 2;
inline constexpr std::uintmax_t largest_trace = std::uintmax_t{8} << 30;  // bytes

// Writes a trace while it grows, so that a file which is cut short still opens.
class TraceWriter {
 public:
  explicit TraceWriter(std::ostream& out) : out_(out) {}

  // Writes these records, which follow those written before, with all that is new in the trace's
  // tables, the things whose first identity has changed, and the ending if there is one.
  void append(const Trace& trace, std::span<const Record> records,
              std::span<const Thing> renamed = {});

 private:
  void write_head(const Trace& trace);
  void write_tables(const Trace& trace, std::span<const Thing> renamed);
  void write_observations(const Trace& trace, std::size_t steps);

  std::ostream& out_;
  bool has_head_ = false;
  std::size_t files_ = 1;
  std::size_t places_ = 1;
  std::size_t events_ = 1;
  std::size_t objects_ = 1;
  std::size_t changes_ = 0;
  std::size_t classes_ = 0;
  std::size_t texts_ = 0;
  std::size_t actions_ = 0;
  std::size_t steps_ = 0;
};

std::string trace_bytes(const Trace& trace);
// The run so far, with these bookmarks in place of its own.
std::string moment_bytes(Trace trace, std::vector<Bookmark> bookmarks, StepIndex opening_step);

// These throw Error if it is damaged, too large, of a newer format or not a trace. A trace that
// they return has at least one step, unless it is `not_built`, and every id in it is valid.
Trace load_trace(const std::filesystem::path& path);
Trace read_trace(std::string_view bytes, std::string_view name = "the file");

}  // namespace loopscope
