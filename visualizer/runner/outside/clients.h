// Clients of the program, on loopback. They are real sockets, in loopscope's own process.
#pragma once

#include <vector>

#include "probe/channel.h"
#include "runner/system/descriptor.h"
#include "trace/action.h"

namespace loopscope {

// Something that a client has found on its connection.
struct ClientNews {
  std::string client;
  std::string received;  // empty if the program has closed the connection
};

class Clients {
 public:
  explicit Clients(const probe::Channel& channel) : channel_(channel) {}

  Outcome perform(const Action& action);

  // Lets every client send what it has left and read all there is, and gives the first news.
  std::optional<ClientNews> next_news();
  [[nodiscard]] bool have_news() const;
  [[nodiscard]] bool any() const { return !clients_.empty(); }

 private:
  struct Client {
    std::string name;
    Descriptor socket;
    std::string unsent;
    bool stalled = false;
  };

  Outcome connect(const std::string& name);
  static std::string exchange(Client& client);

  const probe::Channel& channel_;
  std::vector<Client> clients_;
};

}  // namespace loopscope
