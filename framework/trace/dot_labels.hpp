#pragma once

#include <skerry/diagram.hpp>
#include <string_view>

// Pieces of Graphviz's HTML-like labels.

namespace skerry::detail::dot {

inline constexpr std::string_view grey = "#66707a";
inline constexpr std::string_view red = "#c0362c";

/// A model's text, cut to a length that can be drawn, with nothing in it that Graphviz would read.
std::string text(std::string_view raw);
/// As in "12,345".
std::string number(std::uint64_t count);
/// A further line, in small letters.
std::string smallLine(std::string_view content, std::string_view colour = grey);

/// The name and the type, and below them what its parts have done.
std::string labelOf(const Picture::Agent& agent);
std::string labelOf(const Picture::Port& port);
std::string labelOf(const Picture::Connection& connection, const Picture& picture);
std::string labelOf(const Picture::Addressed& addressed);

}  // namespace skerry::detail::dot
