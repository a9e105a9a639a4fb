// A client queries a server over a network. The server is a component inside a component, and the
// inner one filters queries by their content. The client gives up on those that get no reply.
//
//   client <--> server [ site [ filter -> database ] ]

#include <map>
#include <queue>
#include <skerry/skerry.hpp>
#include <string>

using namespace skerry;
using namespace std::chrono_literals;

struct Query {
  std::uint64_t id = 0;
  Time sent;
  std::string text;
};

struct Reply {
  std::uint64_t id = 0;
  Time asked;
};

struct Client : Agent {
  Client(Agent* parent, const Name& name) : Agent{parent, name} {
    line.onReceive([this](const Reply& reply) { accept(reply); });
  }

  void ask() {
    const auto id = asked.count();
    asked.add();
    deadlines[id] = giveUp.create(*patience, id);
    line.send({id, now(), random().bernoulli(*spam) ? "cheap watches" : "opening hours"});
  }

  void accept(const Reply& reply) {
    const auto deadline = deadlines.find(reply.id);
    if (deadline == deadlines.end()) return;  // too late
    deadline->second.reset();
    deadlines.erase(deadline);
    response.add(now() - reply.asked);
  }

  Parameter<std::uint64_t> queries{this, "queries", 100'000, "how many queries the client makes"};
  Parameter<Rate> rate{this, "rate", perSecond(10), "how often it makes one"};
  Parameter<double> spam{this, "spam", 0.2, "the share of queries that are spam"};
  Parameter<Time> patience{this, "patience", 5s, "how long it waits for a reply"};

  Port<Reply, Query> line{this, "line"};
  EventRate calls{this, "calls", [this] { return asked.count() < *queries ? *rate : Rate{}; },
                  [this] { ask(); }};
  DynamicEvent<std::uint64_t> giveUp{this, "giveUp", [this](std::uint64_t id) {
                                       deadlines.erase(id);
                                       unanswered.add();
                                     }};
  std::map<std::uint64_t, DynamicEvent<std::uint64_t>::Handle> deadlines;

  Counter asked{this, "asked"};
  Counter unanswered{this, "unanswered"};
  Histogram response{this, "response"};
};

// Answers one query at a time, in order of arrival.
struct Database : Agent {
  Database(Agent* parent, const Name& name) : Agent{parent, name} {
    line.onReceive([this](const Query& query) {
      waiting.push({query.id, query.sent});
      load.add(1);
      if (!lookup.isActive()) lookup.restart();
    });
  }

  void answer() {
    line.send(waiting.front());
    waiting.pop();
    load.add(-1);
    if (!waiting.empty()) lookup.restart();
  }

  Parameter<Time> lookupTime{this, "lookupTime", 50ms, "the mean time to answer a query"};

  Port<Query, Reply> line{this, "line"};
  EventTimeout lookup{this, "lookup", Manual{[this] { return random().exponential(*lookupTime); }},
                      [this] { answer(); }};
  std::queue<Reply> waiting;

  Level load{this, "load"};
};

// Keeps queries with the banned word away from its database. Replies pass freely.
struct Site : Agent {
  Site(Agent* parent, const Name& name) : Agent{parent, name} {
    line.onReceive([this](const Query& query) {
      const bool clean = query.text.find(*banned) == std::string::npos;
      if (!clean) blocked.add();
      return clean;
    });
    connect(line, database.line);
  }

  Parameter<std::string> banned{this, "banned", "watches", "queries with this text are dropped"};

  Port<Query, Reply> line{this, "line"};
  Database database{this, "database"};

  Counter blocked{this, "blocked"};
};

struct Server : Agent {
  Server(Agent* parent, const Name& name) : Agent{parent, name} { connect(line, site.line); }

  Port<Query, Reply> line{this, "line"};
  Site site{this, "site"};
};

struct Network : Agent {
  Network(Agent* parent, const Name& name) : Agent{parent, name} {
    connect(client.line, server.line, *latency);
  }

  Parameter<Time> latency{this, "latency", 20ms, "the time that a message takes, each way"};

  Client client{this, "client"};
  Server server{this, "server"};
};

int main(int argc, char** argv) { return runMain<Network>(argc, argv, "network"); }
