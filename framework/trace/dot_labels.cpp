#include "dot_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "short_text.hpp"

namespace skerry::detail::dot {
namespace {

constexpr std::size_t longestText = 60;
constexpr std::size_t mostPartLines = 8;

std::string dropLines(const DropCounts& drops, const std::string& where = {}) {
  std::string lines;
  for (const DropCause cause : dropCauses) {
    if (drops[cause] == 0) continue;
    lines += smallLine(
        fmt::format("{}{} dropped: {}", where, number(drops[cause]), toString(cause)), red);
  }
  return lines;
}

}  // namespace

std::string text(std::string_view raw) {
  // The backslash begins Graphviz's own escapes, and XML has no room for the last two characters.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\\", "\\\\"},
       {"\xEF\xBF\xBE", "U+FFFE"},
       {"\xEF\xBF\xBF", "U+FFFF"}}};
  std::string safe = shortened(raw, longestText);
  for (const auto& [from, to] : spellings) boost::replace_all(safe, from, to);
  return safe;
}

std::string number(std::uint64_t count) {
  return count < 1000 ? fmt::format("{}", count)
                      : fmt::format("{},{:03}", number(count / 1000), count % 1000);
}

std::string smallLine(std::string_view content, std::string_view colour) {
  return fmt::format(R"(<br/><font point-size="9" color="{}">{}</font>)", colour, content);
}

std::string labelOf(const Picture::Agent& agent) {
  std::string label = fmt::format("<b>{}</b>", text(agent.name));
  if (agent.folded) label += fmt::format(" &#160;&#215;&#160;{}", number(agent.count));
  std::string what = text(agent.type);
  if (agent.island) what += agent.folded ? ", islands" : ", an island";
  if (agent.count == 0 && !agent.folded) what += what.empty() ? "removed" : ", removed";
  if (!what.empty()) label += smallLine(fmt::format("<i>{}</i>", what));

  std::size_t firing = 0;
  for (const Picture::Part& part : agent.parts) {
    if (part.events != 0 && ++firing <= mostPartLines)
      label += smallLine(fmt::format("{}: {}", text(part.name), number(part.events)));
    label += dropLines(part.drops, text(part.name) + ": ");
  }
  if (firing > mostPartLines)
    label += smallLine(fmt::format("and {} more events", firing - mostPartLines));
  if (agent.hidden != 0)
    label += smallLine(fmt::format("and {} agents that are not drawn", number(agent.hidden)));
  return label;
}

std::string labelOf(const Picture::Port& port) {
  return fmt::format(R"(<font point-size="9">{}</font>)", text(port.name)) + dropLines(port.drops);
}

std::string labelOf(const Picture::Connection& connection, const Picture& picture) {
  std::string label = number(connection.messages);
  if (connection.bothWays && connection.from != connection.to) {
    // By name, since only Graphviz knows which end will be on the left.
    const Picture::Port& from = picture.ports[connection.from];
    const Picture::Port& to = picture.ports[connection.to];
    const auto nameAt = [&](const Picture::Port& port) {
      return text(from.agent == to.agent ? port.name : picture.agents[port.agent].name);
    };
    label += fmt::format(" to {}<br/>{} to {}", nameAt(to), number(connection.messagesBack),
                         nameAt(from));
  }
  if (connection.delay) label += smallLine(connection.delay->toString());
  if (connection.count > 1) label += smallLine(number(connection.count) + " connections");
  return label;
}

std::string labelOf(const Picture::Addressed& addressed) {
  return number(addressed.messages) +
         (addressed.delay.most > Time{} ? smallLine(addressed.delay.toString()) : "");
}

}  // namespace skerry::detail::dot
