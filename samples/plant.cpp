// A simulated tank under an ordinary CAF controller, in real time, with commands over TCP.
//
//   plant               runs a client of its own, records that run, and replays it
//   plant serve FILE    waits for a client (try netcat), and records to FILE
//   plant replay FILE   repeats that run at full speed
//
// The commands are lines: "outflow 3" (litres a second), "level" and "quit".
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <filesystem>
#include <iostream>
#include <skerry/actors.hpp>
#include <sstream>
#include <thread>

using namespace skerry;
using namespace std::chrono_literals;
namespace asio = boost::asio;
using asio::ip::tcp;

namespace {

struct Reading {
  double litres = 0;
};
struct Pump {
  bool on = false;
};
struct Outflow {
  double litresPerSecond = 0;
};

struct Tank : Agent {
  Tank(Agent* parent, const Name& name) : Agent{parent, name} {
    pump.onReceive([this](Pump order) { pumping.set(order.on ? 1 : 0); });
    valve.onReceive([this](Outflow order) { outflow = order.litresPerSecond; });
    power.onReceive([this](Signal) { finish(); });
  }

  InPort<Pump> pump{this, "pump"};
  InPort<Outflow> valve{this, "valve"};
  InPort<Signal> power{this, "power"};
  OutPort<Reading> sensor{this, "sensor"};

  double outflow = 1;
  Level litres{this, "litres", 50};
  Level pumping{this, "pumping"};
  EventTimeout flow{this, "flow", Cyclic{1s, 1s}, [this] {
                      litres.set(std::max(0.0, litres.value() + (5 * pumping.value()) - outflow));
                      sensor.send({litres.value() + random().normal(0, 0.5)});
                    }};
};

// It knows nothing of Skerry, and would run a real tank as well.
caf::behavior controller(caf::event_based_actor* self, const caf::actor& tank) {
  return {[self, tank](Reading reading) {
    if (reading.litres < 40) self->send(tank, Pump{true});
    if (reading.litres > 60) self->send(tank, Pump{false});
  }};
}

// Serves one client, on the thread that runs the model.
class Console {
public:
  Console(asio::io_context& context, Tank& tank)
      : tank_{&tank}, door_{context, {asio::ip::address_v4::loopback(), 0}}, client_{context} {
    door_.async_accept(client_, [this](const boost::system::error_code&) { awaitLine(); });
  }

  [[nodiscard]] tcp::endpoint endpoint() const { return door_.local_endpoint(); }

private:
  void awaitLine() {
    constexpr std::size_t longestLine = 100;
    asio::async_read_until(client_, asio::dynamic_buffer(text_, longestLine), '\n',
                           [this](const boost::system::error_code& error, std::size_t length) {
                             std::istringstream line{error ? "quit" : text_.substr(0, length)};
                             text_.erase(0, length);
                             if (obey(line)) awaitLine();
                           });
  }

  bool obey(std::istream& line) {
    std::string word;
    double number = 0;
    line >> word;
    if (word == "quit") return power_.send({}) == InputAdmission::inboxFull;
    std::string answer = "say: outflow NUMBER (0 or more), level or quit\n";
    if (word == "level")
      answer = fmt::format("{:.1f} litres at {}\n", tank_->litres.value(), tank_->now());
    if (word == "outflow" && line >> number && number >= 0 && (line >> std::ws).eof()) {
      answer = valve_.send({number}) == InputAdmission::accepted ? "done\n" : "busy\n";
    }
    boost::system::error_code gone;  // the next read finds that out too
    asio::write(client_, asio::buffer(answer), gone);
    return true;
  }

  Tank* tank_;
  Injector<Outflow> valve_{tank_->valve};
  Injector<Signal> power_{tank_->power};
  tcp::acceptor door_;
  tcp::socket client_;
  std::string text_;
};

void actAsClient(const tcp::endpoint& plant) {
  asio::io_context context;
  tcp::socket socket{context};
  socket.connect(plant);
  for (const std::string_view line : {"outflow 3\n", "level\n", "outflow 2\n", "level\n"}) {
    std::string answer;
    asio::write(socket, asio::buffer(line));
    asio::read_until(socket, asio::dynamic_buffer(answer), '\n');
    std::cout << "> " << line << answer;
    std::this_thread::sleep_for(100ms);
  }
}

void print(std::string_view run, const Simulation& sim, const Tank& tank) {
  std::cout << fmt::format("{}: fingerprint {:016x}, {} events, {:.3f} litres on average\n", run,
                           sim.fingerprint(), sim.eventCount(), tank.litres.mean());
}

void serve(const std::string& file, bool ownClient) {
  caf::actor_system_config config;
  caf::actor_system system{config};
  Simulation sim{{}, system};
  auto& tank = sim.create<Tank>("tank");
  forwardTo(tank.sensor, system.spawn(controller, actorOf(tank)));

  asio::io_context context;
  const Console console{context, tank};
  InputRecorder recorder{sim, file};
  RealTime pace{sim, context, {.scale = ownClient ? 200.0 : 1.0}};
  pace.start();
  std::cout << "listening on " << console.endpoint() << '\n' << std::flush;
  {
    const auto client = ownClient ? std::jthread{actAsClient, console.endpoint()} : std::jthread{};
    context.run();
  }
  recorder.close();
  print("live", sim, tank);
  std::cout << "worst lag: " << pace.lag().worst << '\n';
}

void replay(const std::string& file) {
  Simulation sim{InputReplay::optionsOf(file)};
  const auto& tank = sim.create<Tank>("tank");
  InputReplay recording{sim, file};
  recording.run();
  print(recording.wasCutShort() ? "replay of a recording that was cut short" : "replay", sim, tank);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty()) {
    std::string file = std::filesystem::temp_directory_path() / "plant-XXXXXX";
    close(mkstemp(file.data()));
    serve(file, true);
    replay(file);
    std::filesystem::remove(file);
  } else if (words.size() == 2 && words[0] == "serve") {
    serve(words[1], false);
  } else if (words.size() == 2 && words[0] == "replay") {
    replay(words[1]);
  } else {
    std::cerr << "usage: plant [serve FILE | replay FILE]\n";
    return 2;
  }
} catch (const std::exception& error) {
  std::cerr << "plant: " << error.what() << '\n';
  return 1;
}
