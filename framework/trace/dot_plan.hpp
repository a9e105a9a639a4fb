#pragma once

#include <skerry/diagram.hpp>

namespace skerry::detail::dot {

/// What of a picture is drawn, and where. It leaves out the ports that a model leaves alone, and
/// the inside of a library block unless something was dropped there.
struct Plan {
  using Id = Picture::Id;

  struct Agent {
    std::vector<Id> children;
    std::vector<Id> ports;
    /// It sends to addresses.
    bool posts = false;
  };

  struct Line {
    Picture::Connection connection;
    /// It runs against the others, from right to left.
    bool closesLoop = false;
  };

  explicit Plan(const Picture& picture);

  std::vector<Id> top;
  /// By their ids in the picture.
  std::vector<Agent> agents;
  std::vector<bool> isPortOnRight;
  std::vector<Line> lines;
};

}  // namespace skerry::detail::dot
