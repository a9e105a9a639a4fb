// The picture and the excerpt as JSON.

#include <skerry/diagram.hpp>

#include "excerpt.hpp"
#include "results/json_parts.hpp"

namespace skerry {
namespace {

using detail::asUtf8;
using detail::dropsByCause;
using detail::Excerpt;
using detail::Json;

constexpr int pictureFormat = 1;
constexpr int excerptFormat = 1;

template <class T>
Json orNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json{};
}

Json textOrNull(std::string_view text) { return text.empty() ? Json{} : Json(asUtf8(text)); }

Json formOf(const std::string& text) { return asUtf8(text); }

Json formOf(const Picture::Part& part) {
  return {
      {"name", asUtf8(part.name)}, {"events", part.events}, {"drops", dropsByCause(part.drops)}};
}

Json formOf(const Picture::Port& port) {
  return {{"agent", port.agent},
          {"name", asUtf8(port.name)},
          {"receives", textOrNull(port.receives)},
          {"sends", textOrNull(port.sends)},
          {"received", port.received},
          {"sent", port.sent},
          {"drops", dropsByCause(port.drops)}};
}

Json formOf(const Picture::Connection& connection) {
  return {{"from", connection.from},
          {"to", connection.to},
          {"bothWays", connection.bothWays},
          {"messages", connection.messages},
          {"messagesBack", connection.messagesBack},
          {"count", connection.count},
          {"delay", textOrNull(connection.delay ? connection.delay->toString() : "")}};
}

Json formOf(const Picture::Addressed& addressed) {
  return {{"from", addressed.agent},
          {"to", addressed.port},
          {"messages", addressed.messages},
          {"delay", addressed.delay.toString()}};
}

Json formOf(const Excerpt::Step& step) {
  static constexpr std::array outcomes{"unfinished", "forwarded", "delivered", "dropped"};
  Json form{{"kind", toString(step.kind)},
            {"lifeline", step.lifeline},
            {"name", asUtf8(step.name)},
            {"time", step.time.in<Seconds>()},
            {"timeText", step.time.toString()}};
  if (step.kind == detail::RecordKind::event) return form;
  form.update({{"text", step.text},
               {"from", orNull(step.origin.from)},
               {"delayed", step.origin.delayed},
               {"cause", orNull(step.origin.cause)},
               {"message", step.message},
               {"route", step.route},
               {"outcome", outcomes.at(static_cast<std::size_t>(step.outcome))},
               {"drop", textOrNull(step.drop ? toString(*step.drop) : "")},
               {"underWay", step.underWay}});
  return form;
}

Json formOf(const Picture::Agent& agent);

template <class T>
Json formOf(const std::vector<T>& all) {
  Json list = Json::array();
  for (const T& one : all) list.push_back(formOf(one));
  return list;
}

Json formOf(const Picture::Agent& agent) {
  return {{"parent", orNull(agent.parent)}, {"name", asUtf8(agent.name)},
          {"path", asUtf8(agent.path)},     {"type", asUtf8(agent.type)},
          {"island", agent.island},         {"block", agent.block},
          {"folded", agent.folded},         {"count", agent.count},
          {"hidden", agent.hidden},         {"parts", formOf(agent.parts)}};
}

}  // namespace

std::string Picture::toJson() const {
  return Json{{"format", pictureFormat},
              {"agents", formOf(agents)},
              {"ports", formOf(ports)},
              {"connections", formOf(connections)},
              {"addressed", formOf(addressed)},
              {"omitted",
               {{"agents", omitted.agents},
                {"ports", omitted.ports},
                {"parts", omitted.parts},
                {"connections", omitted.connections}}}}
      .dump();
}

std::string detail::toJson(const Excerpt& excerpt) {
  return Json{{"format", excerptFormat},
              {"cut", excerpt.totalSteps() > excerpt.steps().size()},
              {"totalSteps", excerpt.totalSteps()},
              {"lifelines", formOf(excerpt.lifelines())},
              {"steps", formOf(excerpt.steps())}}
      .dump();
}

}  // namespace skerry
