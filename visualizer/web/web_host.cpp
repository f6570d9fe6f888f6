#include "web/web_host.h"

#include <algorithm>
#include <random>

#include "course/text/lines.h"
#include "trace/file.h"
#include "web/browser.h"
#include "web/parts.h"

namespace loopscope {
namespace {

class ArrivingRun : public LiveRun {
 public:
  ArrivingRun(std::string part, const Lesson& lesson)
      : part_(std::move(part)), trace_("the recording") {
    trace_.engine = lesson.run.engine.value_or(Engine::classic);
  }

  [[nodiscard]] const Trace& trace() const override { return trace_; }
  [[nodiscard]] Status status() const override {
    return trace_.ending ? Status::ended : Status::running;
  }
  void allow(std::size_t) override {}
  void act(const Action&) override {}

  void collect(std::chrono::microseconds) override {
    try {
      if (!trace_.ending && have_part(part_)) trace_ = load_trace(site::trace_file(part_));
    } catch (const Error& failure) {
      trace_.ending = {.kind = Ending::Kind::not_built, .detail = failure.what()};
      throw;
    }
  }

 private:
  std::string part_;
  Trace trace_;
};

}  // namespace

WebHost::WebHost()
    : contents_(nlohmann::json::parse(read_text(site::contents_file))),
      course_(Library("/lessons").course_in(contents_.listed)) {
  std::ranges::shuffle(contents_.problems, std::random_device());
}

bool WebHost::has_recording(const Lesson& lesson) const {
  return have_part(contents_.recordings.at(lesson.folder));
}

std::unique_ptr<Player> WebHost::start(const Lesson& lesson) {
  const std::string& part = contents_.recordings.at(lesson.folder);
  if (have_part(part)) return std::make_unique<Player>(load_trace(site::trace_file(part)));
  return std::make_unique<Player>(std::make_unique<ArrivingRun>(part, lesson));
}

void WebHost::refuse() {
  throw Error("This page plays recordings. To run a program, start “loopscope serve”.");
}

const Reference& WebHost::reference() {
  if (!reference_) reference_ = load_reference("/");
  return *reference_;
}

// The one given goes to the back of the bank. Its run loads while the student thinks.
Problem WebHost::problem(ProblemStyle style) {
  std::vector<RecordedProblem>& bank = contents_.problems;
  const auto next =
      std::ranges::find(bank, style, [](const RecordedProblem& one) { return one.problem.style; });
  if (next == bank.end()) throw Error("This site was made without practice problems.");
  std::rotate(next, next + 1, bank.end());
  have_part(bank.back().part);
  return bank.back().problem;
}

Trace WebHost::run_of(const Problem& problem) {
  const auto asked = std::ranges::find_if(
      contents_.problems.rbegin(), contents_.problems.rend(), [&](const RecordedProblem& one) {
        return one.problem.style == problem.style && one.problem.program == problem.program;
      });
  if (!have_part(asked->part))
    throw Error("This problem's recording is still loading. Check again in a moment.");
  return load_trace(site::trace_file(asked->part));
}

std::string WebHost::save_file(const std::string& name, std::string_view bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  browser().call<void>("download", name, emscripten::typed_memory_view(bytes.size(), first));
  return name + ", among your downloads";
}

std::optional<std::string> WebHost::save_progress() {
  stored_.save();
  return stored_.take_message();
}

}  // namespace loopscope
