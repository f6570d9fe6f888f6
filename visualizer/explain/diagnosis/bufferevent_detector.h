// What the detectors of stranded input and output share. Either may yet be dealt with for as long
// as the bufferevent lives, so it is judged when it is freed, or when the run ends.
#pragma once

#include "explain/diagnosis/detector.h"
#include "model/buffers/queries.h"

namespace loopscope {

class BuffereventDetector : public Detector {
 protected:
  explicit BuffereventDetector(DiagnosisContext& shared);

  struct Parting {
    ObjectId id;
    const BuffereventState& whole;
    BaseId base;
    int descriptor;
    bool is_freed;
    bool in_loop;  // it is freed while its loop runs, and so not in tidying up
  };
  virtual void judge(const Parting& parting) = 0;

  [[nodiscard]] std::int64_t length_of(const DirectionState& direction) const {
    return state.buffers.buffer(direction.buffer).total_len;
  }
  // The bufferevent whose input or output the step is about, or `none`.
  [[nodiscard]] ObjectId owner_of_buffer(const Record& record,
                                         DirectionState BuffereventState::* direction) const;
  void report_timeout(const Parting& parting, StepIndex timeout, std::string_view harm);

 private:
  void part_with(ObjectId id, bool is_freed);
};

}  // namespace loopscope
