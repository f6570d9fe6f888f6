// Nothing in a file is trusted: whatever the model will use as an index is checked here.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <fstream>
#include <sstream>

#include "trace/chunks.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/format_1.h"

namespace loopscope {
namespace {

constexpr std::size_t most_kinds = 1 << 16;
constexpr std::size_t read_at_once = 1 << 20;

struct Damage {
  const char* what;
};

void require(bool sound, const char* what) {
  if (!sound) throw Damage{what};
}

bool is_index(std::int64_t number, const auto& table) {
  return number >= 0 && number < std::ssize(table);
}

bool is_skipped(std::string_view tag) {
  return tag[0] >= 'a' && tag[0] <= 'z' && tag != "mark" && tag != "open" && tag != "clas";
}

class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool more() const { return !rest_.empty(); }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      require(more() && shift < 64, "a number is incomplete");
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
  }

  template <typename Type>
  Type below(std::size_t limit) {
    const std::uint64_t found = number();
    require(found < limit, "it refers to something that it does not hold");
    return static_cast<Type>(found);
  }
  template <typename Enum>
  Enum up_to(Enum last) {
    return below<Enum>(index_of(last) + 1);
  }
  int whole() { return below<int>(INT_MAX); }
  bool flag() { return number() != 0; }

  std::string text() {
    const std::uint64_t size = number();
    require(size <= rest_.size(), "a text is incomplete");
    std::string text(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return text;
  }
  std::vector<std::string> texts() {
    std::vector<std::string> all(below<std::size_t>(std::min<std::size_t>(rest_.size(), 1 << 16)));
    for (std::string& one : all) one = text();
    return all;
  }

 private:
  std::string_view rest_;
};

class ChunkReader {
 public:
  ChunkReader(std::istream& in, std::string_view name) : in_(in), name_(name) {}

  Trace read(std::uintmax_t size) {
    read_signature();
    if (size > largest_trace) {
      throw Error(
          fmt::format("{} is over the limit of {} GiB for a trace", name_, largest_trace >> 30));
    }
    try {
      trace_.records.reserve(static_cast<std::size_t>(size / sizeof(Record)));
      while (!trace_.ending && read_chunk()) {
      }
      if (!trace_.ending) trace_.ending = Ending{.kind = Ending::Kind::cut_short};
      require_owners();
      if (format_ == 1) migrate_from_format_1(trace_);
      if (trace_.records.empty() && trace_.ending->kind != Ending::Kind::not_built) {
        throw Error(fmt::format("{} is cut short before its first step", name_));
      }
    } catch (const Damage& damage) {
      throw Error(fmt::format("{} is damaged: {}", name_, damage.what));
    } catch (const std::bad_alloc&) {
      throw Error(fmt::format("there is not enough memory to open {}", name_));
    }
    return std::move(trace_);
  }

 private:
  // Memory grows with what is really there, not with what a header claims.
  bool fill(std::size_t size) {
    buffer_.clear();
    while (buffer_.size() < size && in_) {
      const std::size_t had = buffer_.size();
      buffer_.resize(std::min(size, had + read_at_once));
      in_.read(buffer_.data() + had, static_cast<std::streamsize>(buffer_.size() - had));
      buffer_.resize(had + static_cast<std::size_t>(in_.gcount()));
    }
    return buffer_.size() == size;
  }

  bool read_plain(auto& plain) {
    if (!fill(sizeof plain)) return false;
    std::memcpy(&plain, buffer_.data(), sizeof plain);
    return true;
  }

  void read_signature() {
    if (!fill(chunks::magic.size()) || buffer_ != chunks::magic) {
      throw Error(
          fmt::format("{} is {}not a loopscope trace", name_, buffer_.empty() ? "empty, " : ""));
    }
    if (read_plain(format_) && format_ > trace_format) {
      throw Error(
          fmt::format("{} is a trace of format {}, and needs a newer loopscope: this one "
                      "reads up to format {}",
                      name_, format_, trace_format));
    }
  }

  bool read_chunk() {
    chunks::Header header{};
    if (!read_plain(header)) return false;
    require(header.own_sum == header.expected_sum(), "a chunk's header fails its checksum");
    const bool whole = fill(header.size);
    require(!whole || chunks::checksum(buffer_) == header.payload_sum,
            "a chunk fails its checksum");
    if (header.name() == "STEP") {
      require(header.size % sizeof(Record) == 0, "a step is incomplete");
      read_records();
    } else if (whole && !is_skipped(header.name())) {
      for (Fields fields(buffer_); fields.more();) read_entry(header.name(), fields);
    }
    return whole;
  }

  // The fields of a braced list are evaluated in order.
  void read_entry(std::string_view tag, Fields& in) {
    if (tag == "HEAD") {
      trace_.program = in.text();
      trace_.engine = in.up_to(Engine::modern);
      trace_.clock = in.up_to(Clock::virtual_time);
    } else if (tag == "KIND") {
      add_kind(in.text());
    } else if (tag == "FILE") {
      trace_.files.push_back({.name = in.text(), .in_program = in.flag()});
    } else if (tag == "CODE") {
      SourceFile& file = trace_.files[in.below<std::size_t>(trace_.files.size())];
      file.text = in.text();
    } else if (tag == "NOTE") {
      SourceFile& file = trace_.files[in.below<std::size_t>(trace_.files.size())];
      file.notice = in.text();
    } else if (tag == "PLAC") {
      add_place(in);
    } else if (tag == "THNG" || tag == "EVNT") {
      add_thing(in);
    } else if (tag == "CHNG") {
      add_change(in);
    } else if (tag == "ERRS") {
      trace_.errors.push_back(in.text());
    } else if (tag == "TEXT") {
      trace_.texts.push_back(in.text());
    } else if (tag == "ACTN") {
      add_action(in);
    } else if (tag == "OBSV") {
      add_observation(in);
    } else if (tag == "clas") {
      require(trace_.classes.size() < 256, "it has too many classes");
      trace_.classes.push_back({in.text(), in.texts(), in.texts(), in.texts()});
    } else if (tag == "mark") {
      add_bookmark({in.below<StepIndex>(trace_.records.size()), in.text()});
    } else if (tag == "open") {
      trace_.opening_step = in.below<StepIndex>(trace_.records.size());
    } else if (tag == "GAPS") {
      trace_.gaps.insert(in.up_to(Gap::children_ended));
    } else if (tag == "DONE") {
      read_ending(in);
    } else {
      throw Error(fmt::format("{} has a part that needs a newer loopscope", name_));
    }
  }

  void add_place(Fields& in) {
    // A caller comes before its callee, so no call stack is a cycle.
    Place place{in.below<PlaceId>(trace_.places.size()), in.text(),
                in.below<FileId>(trace_.files.size()), in.whole(), in.flag()};
    if (format_ > 1) {
      place.statement = {in.whole(), in.whole()};
      place.cause = in.up_to(Cause::own);
      place.after_gap = in.flag();
    }
    trace_.places.push_back(std::move(place));
  }

  static Thing read_thing(Fields& in) {
    return Thing::from_bits(in.below<std::uint32_t>(UINT32_MAX));
  }

  [[nodiscard]] bool holds(Thing thing) const {
    return index_of(thing.event()) < trace_.events.size() &&
           index_of(thing.object()) < trace_.objects.size();
  }

  Identity read_identity(Fields& in) const {
    Identity identity{in.text(), in.text(), in.below<FileId>(trace_.files.size()), in.whole()};
    if (format_ > 1) {
      identity.kind = in.text();
      identity.owner = read_thing(in);
    }
    return identity;
  }

  void add_thing(Fields& in) {
    const Thing thing = read_thing(in);
    if (index_of(thing.event()) == trace_.events.size()) trace_.events.emplace_back();
    if (index_of(thing.object()) == trace_.objects.size()) trace_.objects.emplace_back();
    require(holds(thing), "it refers to something that it does not hold");
    trace_.first_identity(thing) = read_identity(in);
  }

  void add_change(Fields& in) {
    IdentityChange change{read_thing(in), in.below<StepIndex>(UINT32_MAX), read_identity(in)};
    const auto& earlier = trace_.identity_changes();
    require(holds(change.thing) && holds(change.identity.owner),
            "it refers to something that it does not hold");
    require(earlier.empty() || earlier.back().step <= change.step, "its names are out of order");
    trace_.add(std::move(change));
  }

  // An owner may be listed after its part, in the same chunk.
  void require_owners() const {
    for (const auto* table : {&trace_.events, &trace_.objects}) {
      for (const Identity& identity : *table)
        require(holds(identity.owner), "it refers to something that it does not hold");
    }
  }

  void read_ending(Fields& in) {
    Ending& ending =
        trace_.ending.emplace(Ending{in.up_to(Ending::Kind::ran_on), in.whole(), in.text()});
    if (format_ == 1) return;
    ending.reason = in.up_to(Ending::Reason::slow_compiler);
    ending.parents_status = in.whole();
  }

  void add_kind(std::string_view name) {
    require(kinds_.size() < most_kinds, "it has too many kinds of step");
    const auto known = std::ranges::find(step_names, name);
    kinds_.push_back(known == step_names.end() ? Step::unknown_step
                                               : static_cast<Step>(known - step_names.begin()));
  }

  void add_bookmark(Bookmark mark) {
    require(trace_.bookmarks.empty() || trace_.bookmarks.back().step <= mark.step,
            "its bookmarks are out of order");
    trace_.bookmarks.push_back(std::move(mark));
  }

  void add_action(Fields& in) {
    TimedAction timed{{in.up_to(Action::Kind::client_end_stream),
                       static_cast<std::int64_t>(in.number()), in.text(), in.text()},
                      Micros{static_cast<std::int64_t>(
                          std::min<std::uint64_t>(in.number(), latest_time.count()))},
                      in.flag()};
    if (const std::uint64_t steps = in.number(); steps > 0) timed.after_step = steps - 1;
    trace_.actions.push_back(std::move(timed));
  }

  void add_observation(Fields& in) {
    const Observation seen{in.up_to(Observed::raised),
                           in.below<int>(descriptor_limit + 1) - 1,
                           in.below<std::uint32_t>(UINT32_MAX),
                           static_cast<std::int64_t>(in.number() - 1),
                           static_cast<std::int64_t>(in.number() - 1),
                           in.below<std::uint32_t>(UINT32_MAX)};
    require((!holds_place(seen.kind) || is_index(seen.first, trace_.places)) &&
                (seen.kind != Observed::client || is_index(seen.second, trace_.texts)),
            "it refers to something that it does not hold");
    require(trace_.observations.empty() || trace_.observations.back().step <= seen.step,
            "its observations are out of order");
    trace_.observations.push_back(seen);
  }

  void read_records() {
    Record record{};
    for (std::size_t at = 0; at + sizeof record <= buffer_.size(); at += sizeof record) {
      std::memcpy(&record, buffer_.data() + at, sizeof record);
      require(index_of(record.kind) < kinds_.size(), "a step is of no kind");
      record.kind = kinds_[index_of(record.kind)];
      require(is_sound(record), "a step refers to something that the trace does not hold");
      bases_ = std::max(bases_, index_of(record.base));
      trace_.records.push_back(record);
    }
  }

  [[nodiscard]] bool is_sound(const Record& record) const {
    if (record.time_us < 0 || !holds(record.subject) ||
        index_of(record.place) >= trace_.places.size() || index_of(record.base) > bases_ + 1) {
      return false;
    }
    switch (record.kind) {
      case Step::output: return is_index(record.value, trace_.texts);
      case Step::client_saw_close: return is_index(record.index, trace_.texts);
      case Step::client_received:
        return is_index(record.value, trace_.texts) && is_index(record.index, trace_.texts);
      case Step::outside_action: return is_index(record.value, trace_.actions);
      case Step::callback:
      case Step::library_callback: return is_index(record.value, trace_.places);
      default:
        return !leaves_callback(record.kind) ||
               (record.value >= 0 && record.value <= std::ssize(trace_.records));
    }
  }

  std::istream& in_;
  std::string_view name_;
  std::uint32_t format_ = 0;
  std::string buffer_;
  std::vector<Step> kinds_;
  std::size_t bases_ = 0;
  Trace trace_;
};

}  // namespace

Trace load_trace(const std::filesystem::path& path) {
  const std::string name = path.string();
  std::error_code error;
  if (is_directory(path, error)) throw Error(fmt::format("{} is a folder, not a trace", name));
  std::ifstream in(path, std::ios::binary);
  if (!in) throw Error(fmt::format("cannot open {}: {}", name, std::strerror(errno)));
  const std::uintmax_t size = file_size(path, error);
  return ChunkReader(in, name).read(error ? 0 : size);
}

Trace read_trace(std::string_view bytes, std::string_view name) {
  std::istringstream in{std::string(bytes)};
  return ChunkReader(in, name).read(bytes.size());
}

}  // namespace loopscope
