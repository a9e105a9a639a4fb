#include <fmt/core.h>

#include <skerry/diagram.hpp>

#include "picture_maker.hpp"
#include "simulation/engine.hpp"
#include "watchers.hpp"

namespace skerry {

Diagram::Diagram(Simulation& simulation)
    : watchers_{detail::Watchers::of(detail::Engine::of(simulation))} {
  watchers_->beginCounting();
}

Diagram::~Diagram() {
  try {
    watchers_->endCounting();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run has reported the loss
  }
}

Picture Diagram::picture() const { return detail::pictureOf(watchers_->takeCensus()); }

std::string Picture::Delays::toString() const {
  return least == most ? least.toString() : fmt::format("{} to {}", least, most);
}

}  // namespace skerry
