// Two runs of one program, one on each engine, lined up by their callbacks.
#pragma once

#include <array>

#include "model/run/player.h"

namespace loopscope {

using StepPair = std::array<StepIndex, 2>;

class Comparison {
 public:
  // Both traces must have steps, and outlive this.
  Comparison(const Trace& classic, const Trace& modern);

  // The steps at which one side enters the program's callbacks.
  [[nodiscard]] const std::vector<StepIndex>& callbacks(std::size_t side) const {
    return callbacks_[side];
  }

  enum class Result : std::uint8_t {
    same,
    different,
    unknown,  // they agree as far as they go, but one was not seen to its exit
  };
  [[nodiscard]] Result result() const { return result_; }
  [[nodiscard]] const std::string& verdict() const { return verdict_; }

  // The first callback, counting from 0, that is another event's, is told another thing or comes at
  // another time. One side may have ended before it.
  [[nodiscard]] std::optional<std::size_t> first_difference() const { return first_difference_; }
  // Where the verdict's difference shows, whether it is in a callback, the ending or the output.
  [[nodiscard]] std::optional<StepPair> place_of_difference() const { return place_of_difference_; }

  // Where both sides enter their nth callback. A side that has fewer is at its last step.
  [[nodiscard]] StepPair meeting(std::size_t callback) const;

  // Every position on the way through. Both sides step together, and the one that reaches a
  // callback first waits there for the other.
  [[nodiscard]] std::vector<StepPair> itinerary(Folding folding) const;

 private:
  // Each returns whether it has given the verdict.
  bool compare_callbacks();
  bool compare_endings();
  bool compare_output(int stream);
  bool differ(StepPair place, std::string verdict);
  void conclude();

  [[nodiscard]] std::string agreement_text() const;
  [[nodiscard]] std::string callback_text(std::size_t side, std::size_t callback) const;

  std::array<const Trace*, 2> traces_;
  std::array<std::vector<StepIndex>, 2> callbacks_;
  std::optional<std::size_t> first_difference_;
  std::optional<StepPair> place_of_difference_;
  Result result_ = Result::different;
  std::string verdict_;
};

}  // namespace loopscope
