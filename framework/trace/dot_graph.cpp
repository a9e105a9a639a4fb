// A picture in Graphviz's language. An agent with children is a cluster, in which its ports are
// nodes. Any other is a table, with the ports on its two sides.

#include <fmt/format.h>

#include <algorithm>

#include "dot_labels.hpp"

namespace skerry {
namespace detail::dot {
namespace {

constexpr int dotFormat = 1;
constexpr std::string_view islandBlue = "#2f6fb0";
constexpr std::string_view addressPurple = "#7a4fb0";
constexpr std::string_view portFill = "#e4e9ef";

class Graph {
public:
  explicit Graph(const Picture& picture)
      : picture_{&picture}, agents_(picture.agents.size()), ports_(picture.ports.size()) {
    for (Id id = 0; id < agents_.size(); ++id) {
      const auto parent = picture.agents[id].parent;
      (parent ? agents_[*parent].children : top_).push_back(id);
    }
    for (const Picture::Connection& connection : picture.connections) {
      ++ports_[connection.from].leaving;
      ++ports_[connection.to].arriving;
    }
    for (const Picture::Addressed& addressed : picture.addressed) {
      agents_[addressed.agent].posts = true;
      ++ports_[addressed.port].arriving;
    }
    // Most blocks have ports that a model leaves alone.
    for (Id id = 0; id < ports_.size(); ++id) {
      const Picture::Port& port = picture.ports[id];
      if (ports_[id].leaving + ports_[id].arriving + port.sent + port.received != 0)
        agents_[port.agent].ports.push_back(id);
    }
  }

  std::string write() && {
    line("// A Skerry diagram, format {}. To draw it: dot -Tsvg FILE -o model.svg", dotFormat);
    line("digraph model {{");
    line(R"(graph [rankdir=LR, nodesep=0.3, ranksep=0.3, pad=0.2, fontname="{0}", fontsize=11];)"
         "\n"
         R"(node [shape=plain, fontname="{0}", fontsize=11];)"
         "\n"
         R"(edge [color="{1}", arrowsize=0.7, fontname="{0}", fontsize=9];)",
         "Helvetica", grey);
    for (const Id id : top_) writeAgent(id, 0);
    for (const Picture::Connection& one : picture_->connections) writeConnection(one);
    for (const Picture::Addressed& one : picture_->addressed) {
      line(R"(a{} -> {} [label=<{}>, style=dashed, color="{}"];)", one.agent, endAt(one.port),
           labelOf(one), addressPurple);
    }
    writeOmitted(picture_->omitted);
    line("}}");
    return std::move(out_);
  }

private:
  using Id = Picture::Id;

  struct AgentPlan {
    std::vector<Id> children;
    std::vector<Id> ports;
    bool posts = false;
  };
  struct PortPlan {
    std::uint64_t leaving = 0;
    std::uint64_t arriving = 0;
  };

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    out_.append(fmt::format(format, std::forward<Args>(args)...)).append("\n");
  }

  void writeAgent(Id id, int depth) {
    const Picture::Agent& agent = picture_->agents[id];
    const std::string_view border = agent.island ? islandBlue : grey;
    const int width = agent.folded ? 2 : 1;
    if (agents_[id].children.empty()) {
      return line(R"(a{} [label=<<table border="{}" color="{}" bgcolor="white" cellborder="0" )"
                  R"(cellspacing="0" cellpadding="0"><tr>{}<td cellpadding="6">{}</td>{}</tr>)"
                  "</table>>];",
                  id, width, border, sideOf(id, false), labelOf(agent), sideOf(id, true));
    }
    const std::string_view plainFill = depth % 2 == 0 ? "#fafbfc" : "#f1f3f5";
    line("subgraph cluster_{} {{", id);
    line(R"(graph [label=<{}>, labeljust=l, style="rounded,filled", margin=12, penwidth={}, )"
         R"(color="{}", fillcolor="{}"];)",
         labelOf(agent), width, border, agent.island ? "#eaf2fb" : plainFill);
    if (agents_[id].posts) line(R"(a{} [shape=point, width=0.1, color="{}"];)", id, addressPurple);
    for (const Id port : agents_[id].ports) {
      line(R"(p{} [label=<{}>, shape=box, style="rounded,filled", width=0, height=0, )"
           R"(margin="0.08,0.04", color="{}", fillcolor="{}"];)",
           port, labelOf(picture_->ports[port]), grey, portFill);
    }
    for (const Id child : agents_[id].children) writeAgent(child, depth + 1);
    line("}}");
  }

  [[nodiscard]] bool isOnRight(Id port) const {
    const auto [leaving, arriving] = ports_[port];
    return leaving != arriving ? leaving > arriving : picture_->ports[port].receives.empty();
  }

  [[nodiscard]] std::string sideOf(Id agent, bool right) const {
    std::string rows;
    for (const Id port : agents_[agent].ports) {
      if (isOnRight(port) != right) continue;
      rows += fmt::format(R"(<tr><td port="p{}" bgcolor="{}">{}</td></tr>)", port, portFill,
                          labelOf(picture_->ports[port]));
    }
    if (rows.empty()) return {};
    return fmt::format(R"(<td><table border="0" cellspacing="1" cellpadding="3">{}</table></td>)",
                       rows);
  }

  [[nodiscard]] std::string endAt(Id port) const {
    const Id agent = picture_->ports[port].agent;
    return agents_[agent].children.empty()
               ? fmt::format("a{}:p{}:{}", agent, port, isOnRight(port) ? 'e' : 'w')
               : fmt::format("p{}", port);
  }

  void writeConnection(const Picture::Connection& connection) {
    const bool isUnused = connection.messages + connection.messagesBack == 0;
    line("{} -> {} [label=<{}>{}{}];", endAt(connection.from), endAt(connection.to),
         labelOf(connection), connection.bothWays ? ", dir=both" : "",
         isUnused ? R"(, color="#b8bfc6")" : "");
  }

  void writeOmitted(const Picture::Omitted& omitted) {
    if (omitted.agents + omitted.ports + omitted.connections == 0) return;
    line(R"(graph [label="Not drawn: {} agents, {} ports and {} connections", fontcolor="{}"];)",
         number(omitted.agents), number(omitted.ports), number(omitted.connections), red);
  }

  const Picture* picture_;
  std::vector<Id> top_;
  std::vector<AgentPlan> agents_;
  std::vector<PortPlan> ports_;
  std::string out_;
};

}  // namespace
}  // namespace detail::dot

std::string Picture::toDot() const { return detail::dot::Graph{*this}.write(); }

}  // namespace skerry
