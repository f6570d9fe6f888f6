#include <sstream>

#include "common/unseen_run.h"
#include "explain/diagnosis/diagnosis.h"
#include "explain/fields.h"
#include "explain/why/why.h"
#include "export/json.h"
#include "export/perfetto.h"
#include "targets/targets.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/program_words.h"

namespace loopscope::fuzz {
namespace {

constexpr StepIndex steps_between_looks = 61;

void look_closely(const Replay& replay) {
  const Moment moment = replay.moment();
  state_json(replay.step(), moment);
  base_fields(moment.trace, moment.state, moment.state.stepping);
  if (moment.record.event() == EventId::none) return;
  event_fields(moment.trace, moment.state, moment.record.event());
  explain(replay, moment.record.event());
}

void walk(const Trace& trace) {
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    replay.seek(step);
    sentence(replay.moment());
    program_line(trace, trace.records[step]);
    detail_of(trace, trace.records[step]);
    if (trace.records[step].kind == Step::callback) why_it_ran(replay, step);
    if ((trace.records.size() - 1 - step) % steps_between_looks == 0) look_closely(replay);
  }
}

void show(Trace trace) {
  const StepIndex last = trace.records.size() - 1;
  auto owned = std::make_unique<Player>(std::move(trace));
  Player& player = *owned;
  UnseenRun window(std::move(owned));
  for (const StepIndex step : {last / 2, last}) {
    player.go_to(step);
    window.build_frame();
  }
}

}  // namespace

std::string use_as_trace(std::string_view bytes) {
  Trace trace;
  try {
    trace = read_trace(bytes);
  } catch (const Error& refusal) {
    return refusal.what();
  }
  walk(trace);
  ending_text(*trace.ending);
  Diagnosis diagnosis(trace);
  diagnosis.read();
  for (const Finding& finding : diagnosis.findings()) finding_json(trace, finding);
  std::ignore = diagnosis.account();
  std::ostringstream json;
  write_perfetto(trace, json);
  if (!trace.records.empty()) show(std::move(trace));
  return {};
}

}  // namespace loopscope::fuzz
