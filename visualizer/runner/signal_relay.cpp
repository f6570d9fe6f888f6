#include "runner/signal_relay.h"

#include "runner/session.h"
#include "runner/system/inheritance.h"

namespace loopscope {
namespace {

constexpr int interrupts_to_stop = 4;
constexpr std::chrono::seconds grace_after_sigterm{5};

enum Source : std::uint8_t { nowhere, terminal, process };
std::array<std::atomic<Source>, NSIG> received{};

void receive(int number, siginfo_t* origin, void*) {
  received[number] = origin->si_code == SI_KERNEL ? terminal : process;
}

}  // namespace

SignalRelay::SignalRelay() {
  struct sigaction action{};
  action.sa_sigaction = receive;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigset_t relayed;
  sigemptyset(&relayed);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2}) {
    sigaction(number, &action, &former_[number]);
    sigaddset(&relayed, number);
  }
  pthread_sigmask(SIG_UNBLOCK, &relayed, &former_mask_);
}

SignalRelay::~SignalRelay() {
  pthread_sigmask(SIG_SETMASK, &former_mask_, nullptr);
  for (const auto& [number, action] : former_) sigaction(number, &action, nullptr);
}

void SignalRelay::pass_on(Session& session) {
  for (const auto& [number, action] : former_) {
    if (received[number] == nowhere) continue;
    const Source source = received[number].exchange(nowhere);
    session.signal(number, source == terminal);
    if (inheritance().ignores(number)) continue;
    if (session.status() == LiveRun::Status::compiling)
      return session.stop(Ending::Reason::interrupted);
    if (number == SIGINT && ++interrupts_ == interrupts_to_stop) {
      session.stop(Ending::Reason::outlived_interrupts);
    }
    if (number == SIGTERM && !terminated_) terminated_ = std::chrono::steady_clock::now();
  }
  if (terminated_ && std::chrono::steady_clock::now() - *terminated_ > grace_after_sigterm) {
    session.stop(Ending::Reason::outlived_sigterm);
  }
}

}  // namespace loopscope
