#include "runner/trial.h"

#include <fmt/format.h>

#include "runner/session.h"
#include "runner/system/installation.h"
#include "trace/error.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// A compiler that found no room has removed its files by now, so a little is not enough.
void require_room() {
  constexpr std::uintmax_t least = 16 << 20;
  const fs::path folder = fs::temp_directory_path();
  if (fs::space(folder).available >= least) return;
  throw Error(
      fmt::format("the disk that holds {} is full. Free {} MiB, or set TMPDIR to a folder "
                  "on another disk",
                  folder.string(), least >> 20));
}

RunSpec within_limits(RunSpec spec, Micros time_limit) {
  spec.confined = true;
  spec.time_limit = time_limit;
  return spec;
}

}  // namespace

struct Trial::Work {
  Work(RunSpec spec, Micros limit) : first(within_limits(std::move(spec), limit)), build(first) {}

  void compile(Micros patience) {
    const Micros limit = 6 * *first.time_limit;
    if (const std::optional<bool> succeeded = build.result(patience)) {
      if (*succeeded) return accept();
      require_room();
      const std::string cause = build.cause();
      failure = (cause.empty() ? "" : "error: " + cause + ".\n\n") + build.outcome().messages();
    } else if (clock.read(build.compiler().supervisor()) > limit) {
      failure = reason_text({.code = static_cast<int>(limit / std::chrono::milliseconds(1)),
                             .reason = Ending::Reason::slow_compiler});
    }
  }

  // A lab needs the engine's headers, and the file that it replaces lies among them.
  void accept() {
    built.emplace(build.outcome(), first.watched_functions);
    if (!first.replacement) return;
    const Replacement& lab = *first.replacement;
    const fs::path real = canonical_path(data_folder() / lab.engine_file);
    if (real != canonical_path(lab.file) && built->sources.contains(real))
      failure = fmt::format("error: it includes the engine's own {}", lab.engine_file);
  }

  RunSpec first;
  Build build;
  WorkClock clock;
  std::optional<std::string> failure;
  std::optional<Prebuilt> built;
  std::optional<Session> session;
};

Trial::Trial(RunSpec spec, Micros time_limit) {
  require_room();
  examine_program(spec);
  work_ = std::make_unique<Work>(std::move(spec), time_limit);
}

Trial::~Trial() = default;

std::optional<Trace> Trial::advance(const RunSpec& spec, Micros patience) {
  Work& work = *work_;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  do {
    if (work.failure) {
      Trace trace(examine_program(spec).name);
      trace.ending = Ending{.kind = Ending::Kind::not_built, .detail = *work.failure};
      return trace;
    }
    if (!work.built) {
      work.compile(patience);
      continue;
    }
    if (!work.session) {
      work.session.emplace(within_limits(spec, *work.first.time_limit), Session::Pace::full_speed,
                           Streams::captured, &*work.built);
    }
    work.session->collect(patience);
    if (work.session->status() != LiveRun::Status::ended) continue;
    Trace trace = std::move(*work.session).take_trace();
    work.session.reset();
    const std::string& why = trace.ending->detail;
    if (trace.records.empty()) throw Error(why.substr(0, why.find('\n')));
    return trace;
  } while (std::chrono::steady_clock::now() < deadline);
  return std::nullopt;
}

std::set<std::string> Trial::functions() const {
  return work_->built ? work_->built->watched.names : std::set<std::string>{};
}

}  // namespace loopscope
