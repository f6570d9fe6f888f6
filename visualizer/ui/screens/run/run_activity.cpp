#include "ui/screens/run/run_activity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trace/words.h"
#include "ui/host/files.h"

namespace loopscope {
namespace {

// It outlasts changes to the source, as bookmarks do while the run is open.
std::string run_key_of(Files& files, const RunSpec& spec) {
  std::vector<std::string> words(spec.program.size());
  std::ranges::transform(spec.program, words.begin(), [&](const std::filesystem::path& file) {
    return (files.present_folder() / file).lexically_normal().string();
  });
  words.insert(words.end(), spec.compiler_flags.begin(), spec.compiler_flags.end());
  words.insert(words.end(), spec.arguments.begin(), spec.arguments.end());
  if (spec.engine) words.emplace_back(engine_text(*spec.engine));
  return fmt::format("run {} {}", fmt::join(words, " "), clock_text(spec.clock));
}

}  // namespace

RunActivity::RunActivity(Host& host, const RunSpec& spec)
    : run_key_(run_key_of(*host.files(), spec)),
      start_([&host, spec] { return host.start(spec); }),
      start_again_(WhatIf::starter(host, spec)),
      rerun_(std::in_place, start_, host.watch(spec)),
      player_(start_()) {
  std::vector<std::filesystem::path> sources;
  for (const std::filesystem::path& file : spec.program) {
    if (host.files()->kind_of(file) == FileKind::source)
      sources.push_back(host.files()->present_folder() / file);
  }
  if (!sources.empty()) editor_.emplace(*host.documents(), sources);
  if (editor_ && editor_->has_unsaved_text()) workspace_.show_editor();
}

bool RunActivity::poll() {
  const bool edited = editor_ && editor_->poll();
  return (rerun_ ? workspace_.poll(player_, *rerun_) : workspace_.poll(*player_)) || edited;
}

Activity::Then RunActivity::draw(Frame& frame) {
  frame.run_key = run_key_;
  const WorkspaceRequests requests = workspace_.draw(frame, *player_,
                                                     {.title = player_->trace().program,
                                                      .problem = rerun_ ? rerun_->problem() : "",
                                                      .start_again = start_again_,
                                                      .editor = editor_ ? &*editor_ : nullptr});
  if (requests.restart && start_) {
    workspace_.restart(player_, start_());
  } else if (requests.restart) {
    player_->go_to(0);
  }
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
