// The picture and the excerpt as JSON.

#include <nlohmann/json.hpp>
#include <skerry/diagram.hpp>

#include "excerpt.hpp"
#include "results/utf8.hpp"

namespace skerry {
namespace {

using detail::asUtf8;
using detail::Excerpt;
using Form = nlohmann::ordered_json;

constexpr int pictureFormat = 1;
constexpr int excerptFormat = 1;

template <class T>
Form orNull(const std::optional<T>& value) {
  return value ? Form(*value) : Form{};
}

Form textOrNull(std::string_view text) { return text.empty() ? Form{} : Form(asUtf8(text)); }

Form formOf(const DropCounts& drops) {
  Form causes = Form::object();
  for (const DropCause cause : dropCauses) {
    if (drops[cause] != 0) causes[std::string{toString(cause)}] = drops[cause];
  }
  return causes;
}

Form formOf(const std::string& text) { return asUtf8(text); }

Form formOf(const Picture::Part& part) {
  return {{"name", asUtf8(part.name)}, {"events", part.events}, {"drops", formOf(part.drops)}};
}

Form formOf(const Picture::Port& port) {
  return {{"agent", port.agent},
          {"name", asUtf8(port.name)},
          {"receives", textOrNull(port.receives)},
          {"sends", textOrNull(port.sends)},
          {"received", port.received},
          {"sent", port.sent},
          {"drops", formOf(port.drops)}};
}

Form formOf(const Picture::Connection& connection) {
  return {{"from", connection.from},
          {"to", connection.to},
          {"bothWays", connection.bothWays},
          {"messages", connection.messages},
          {"messagesBack", connection.messagesBack},
          {"count", connection.count},
          {"delay", textOrNull(connection.delay ? connection.delay->toString() : "")}};
}

Form formOf(const Picture::Addressed& addressed) {
  return {{"from", addressed.agent},
          {"to", addressed.port},
          {"messages", addressed.messages},
          {"delay", addressed.delay.toString()}};
}

Form formOf(const Excerpt::Step& step) {
  static constexpr std::array outcomes{"unfinished", "forwarded", "delivered", "dropped"};
  Form form{{"kind", toString(step.kind)},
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

Form formOf(const Picture::Agent& agent);

template <class T>
Form formOf(const std::vector<T>& all) {
  Form list = Form::array();
  for (const T& one : all) list.push_back(formOf(one));
  return list;
}

Form formOf(const Picture::Agent& agent) {
  return {{"parent", orNull(agent.parent)}, {"name", asUtf8(agent.name)},
          {"path", asUtf8(agent.path)},     {"type", asUtf8(agent.type)},
          {"island", agent.island},         {"block", agent.block},
          {"folded", agent.folded},         {"count", agent.count},
          {"hidden", agent.hidden},         {"parts", formOf(agent.parts)}};
}

}  // namespace

std::string Picture::toJson() const {
  return Form{{"format", pictureFormat},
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
  return Form{{"format", excerptFormat},
              {"cut", excerpt.totalSteps() > excerpt.steps().size()},
              {"totalSteps", excerpt.totalSteps()},
              {"lifelines", formOf(excerpt.lifelines())},
              {"steps", formOf(excerpt.steps())}}
      .dump();
}

}  // namespace skerry
