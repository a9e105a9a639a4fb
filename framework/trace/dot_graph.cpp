// A picture in Graphviz's language. An agent with children is a cluster, in which its ports are
// nodes. Any other is a table, with the ports on its two sides.

#include <fmt/format.h>

#include <map>

#include "dot_labels.hpp"
#include "dot_plan.hpp"

namespace skerry {
namespace detail::dot {
namespace {

constexpr int dotFormat = 1;
constexpr std::string_view islandBlue = "#2f6fb0";
constexpr std::string_view addressPurple = "#7a4fb0";
constexpr std::string_view portFill = "#e4e9ef";

class Graph {
public:
  explicit Graph(const Picture& picture) : picture_{&picture}, plan_{picture} {}

  std::string write() && {
    line("// A Skerry diagram, format {}. To draw it: dot -Tsvg FILE -o model.svg", dotFormat);
    line("digraph model {{");
    line(R"(graph [rankdir=LR, nodesep=0.3, ranksep=0.3, pad=0.2, fontname="{0}", fontsize=11];)"
         "\n"
         R"(node [shape=plain, fontname="{0}", fontsize=11];)"
         "\n"
         R"(edge [color="{1}", arrowsize=0.7, fontname="{0}", fontsize=9];)",
         "Helvetica", grey);
    for (const Id id : plan_.top) writeAgent(id, 0);
    for (const Plan::Line& one : plan_.lines) writeConnection(one.connection, one.closesLoop);
    for (const Picture::Addressed& one : picture_->addressed) writeAddressed(one);
    writeCaption(picture_->omitted);
    line("}}");
    return std::move(out_);
  }

private:
  using Id = Picture::Id;

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    out_.append(fmt::format(format, std::forward<Args>(args)...)).append("\n");
  }

  void writeAgent(Id id, int depth) {
    const Picture::Agent& agent = picture_->agents[id];
    const std::string_view border = agent.island ? islandBlue : grey;
    const int width = agent.folded ? 2 : 1;
    if (plan_.agents[id].children.empty()) {
      return line(R"(a{} [label=<<table border="{}" color="{}" bgcolor="white" cellborder="0" )"
                  R"(cellspacing="0" cellpadding="0"><tr>{}<td cellpadding="6">{}</td>{}</tr>)"
                  "</table>>];",
                  id, width, border, sideOf(id, false), labelOf(agent), sideOf(id, true));
    }
    const std::string_view plainFill = depth % 2 == 0 ? "#fafbfc" : "#f1f3f5";
    line("subgraph cluster_{} {{", id);
    line(R"(graph [label=<<table border="0"><tr><td align="left" balign="left">{}<br/></td></tr>)"
         R"(</table>>, labeljust=l, style="rounded,filled", margin=12, penwidth={}, )"
         R"(color="{}", fillcolor="{}"];)",
         labelOf(agent), width, border, agent.island ? "#eaf2fb" : plainFill);
    if (plan_.agents[id].posts)
      line(R"(a{} [shape=point, width=0.1, color="{}"];)", id, addressPurple);
    for (const Id port : plan_.agents[id].ports) {
      line(R"(p{} [label=<{}>, shape=box, style="rounded,filled", width=0, height=0, )"
           R"(margin="0.08,0.04", color="{}", fillcolor="{}"];)",
           port, labelOf(picture_->ports[port]), grey, portFill);
    }
    for (const Id child : plan_.agents[id].children) writeAgent(child, depth + 1);
    line("}}");
  }

  [[nodiscard]] std::string sideOf(Id agent, bool right) const {
    std::string rows;
    for (const Id port : plan_.agents[agent].ports) {
      if (plan_.isPortOnRight[port] != right) continue;
      rows += fmt::format(R"(<tr><td port="p{}" bgcolor="{}">{}</td></tr>)", port, portFill,
                          labelOf(picture_->ports[port]));
    }
    if (rows.empty()) return {};
    return fmt::format(R"(<td><table border="0" cellspacing="1" cellpadding="3">{}</table></td>)",
                       rows);
  }

  // Graphviz takes a line from a node to itself right through it, unless it is above or below.
  std::string_view sideForLoop(Id from, Id to) {
    if (from != to || !plan_.agents[from].children.empty()) return "";
    return loops_[from]++ % 2 == 0 ? ":n" : ":s";
  }

  // With no `side`, it is the one on which the port lies.
  [[nodiscard]] std::string endAt(Id port, std::optional<std::string_view> side) const {
    const Id agent = picture_->ports[port].agent;
    if (!plan_.agents[agent].children.empty()) return fmt::format("p{}", port);
    return fmt::format("a{}:p{}{}", agent, port,
                       side.value_or(plan_.isPortOnRight[port] ? ":e" : ":w"));
  }

  void writeAddressed(const Picture::Addressed& addressed) {
    const auto side = sideForLoop(addressed.agent, picture_->ports[addressed.port].agent);
    line(R"(a{}{} -> {} [label=<{}>, style=dashed, color="{}"];)", addressed.agent, side,
         endAt(addressed.port, side), labelOf(addressed), addressPurple);
  }

  void writeConnection(const Picture::Connection& connection, bool closesLoop) {
    std::optional<std::string_view> side;
    if (closesLoop) {
      side =
          sideForLoop(picture_->ports[connection.from].agent, picture_->ports[connection.to].agent);
    }
    const bool isUnused = connection.messages + connection.messagesBack == 0;
    line("{} -> {} [label=<{}>{}{}];", endAt(connection.from, side), endAt(connection.to, side),
         labelOf(connection, *picture_), connection.bothWays ? ", dir=both" : "",
         isUnused ? R"(, color="#b8bfc6")" : "");
  }

  void writeCaption(const Picture::Omitted& omitted) {
    std::string caption = "Numbers count the messages on a line, and the events in an agent.";
    if (omitted.agents + omitted.ports + omitted.connections != 0) {
      caption += smallLine(
          fmt::format("Not drawn: {} agents, {} ports and {} connections", number(omitted.agents),
                      number(omitted.ports), number(omitted.connections)),
          red);
    }
    line(R"(graph [label=<{}>, fontsize=9, fontcolor="{}"];)", caption, grey);
  }

  const Picture* picture_;
  Plan plan_;
  std::map<Id, int> loops_;
  std::string out_;
};

}  // namespace
}  // namespace detail::dot

std::string Picture::toDot() const { return detail::dot::Graph{*this}.write(); }

}  // namespace skerry
