// Clients of the program, on loopback. They are real sockets, in loopscope's own process.
#pragma once

#include <map>
#include <optional>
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

// A connection that the program has accepted.
struct AcceptedClient {
  std::string client;
  bool is_latest = false;  // the client has not connected again since
};

class Clients {
 public:
  explicit Clients(const probe::Channel& channel) : channel_(channel) {}

  Outcome perform(const Action& action);
  // Whose connection it is that runs between these two ports, if it is a client's.
  std::optional<AcceptedClient> take_accepted(std::uint16_t from_port, std::uint16_t to_port);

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
    bool ends_stream = false;  // once nothing is unsent

    void send_what_fits();
  };

  Outcome connect(const std::string& name);
  static std::string exchange(Client& client);

  const probe::Channel& channel_;
  std::vector<Client> clients_;
  std::map<std::pair<std::uint16_t, std::uint16_t>, std::string> unaccepted_;  // by their ports
  std::map<std::string, std::uint16_t> latest_ports_;
};

}  // namespace loopscope
