#include "census_taker.hpp"

#include <skerry/wiring.hpp>

namespace skerry::detail {
namespace {

std::optional<Picture::Delays> delaysOf(std::optional<Time> delay) {
  return delay ? std::optional{Picture::Delays{*delay, *delay}} : std::nullopt;
}

// Walks through the islands of this process, and notes their agents, ports and connections.
class Survey {
public:
  explicit Survey(const IslandMap& islands) : islands_{&islands} {}

  void walk(const IslandGroup::Built& island) {
    place_ = {island.state->rank, 0};
    ModelTree::forEach(*island.agent, [this](ModelElement& element) { visit(element); });
  }

  void addFar(const FarTraffic& far) {
    if (!notes.addIfHere(far, *islands_)) elsewhere.push_back(far);
  }

  CensusNotes notes;
  // For ports of other processes.
  std::vector<FarTraffic> elsewhere;

private:
  void visit(ModelElement& element) {
    ++place_.second;
    if (ModelTree::isStopped(element) || ModelTree::ownerOf(element) == nullptr) return;
    switch (notes.sortOf(element)) {
      case CensusNotes::Sort::agent:
        return count(*notes.cohorts.ofAgent(static_cast<AgentBase&>(element)).cohort, 1);
      case CensusNotes::Sort::port:
        return visitPort(static_cast<PortBase&>(element));
      case CensusNotes::Sort::container:
        if (static_cast<AgentContainer&>(element).empty())
          count(*notes.cohorts.ofVacancy(element).cohort, 0);
        return;
      case CensusNotes::Sort::other:
        return;
    }
  }

  void visitPort(const PortBase& port) {
    const auto [key, cohort] = notes.cohorts.ofPort(port);
    count(*cohort, 1);
    for (const PortLink& link : linksOf(port)) {
      if (!link.leaving) continue;
      const Traffic standing{.connections = 1, .delay = delaysOf(link.delay)};
      if (link.far == nullptr) {
        addFar({key, link.abroad, standing});
      } else if (!ModelTree::isStopped(*link.far)) {
        notes.add(key, notes.cohorts.ofPort(*link.far).key, standing);
      }
    }
  }

  void count(Cohort& cohort, std::uint64_t living) const {
    cohort.living += living;
    cohort.place = std::min(cohort.place, place_);
  }

  const IslandMap* islands_;
  Cohort::Place place_;
};

}  // namespace

Census CensusTaker::take() const {
  Survey survey{engine().islands};
  for (const auto& island : engine().builtIslands()) survey.walk(island);
  Census own;
  forEachNotes([&](const CensusNotes& notes) {
    notes.addTo(own);
    notes.forEachFar([&](const FarTraffic& far) { survey.addFar(far); });
  });
  for (const auto& process : engine().ranks().share(std::move(survey.elsewhere))) {
    for (const FarTraffic& far : process) survey.notes.addIfHere(far, engine().islands);
  }
  survey.notes.addTo(own);

  Census all;
  for (const Census& part : engine().ranks().gather(std::move(own))) all.merge(part);
  return all;
}

void CensusTaker::onEvent(const IslandState& island, Time /*time*/, const ModelElement* target) {
  CensusNotes& notes = notesOf(island);
  if (target != nullptr && notes.sortOf(*target) != CensusNotes::Sort::port) {
    ++notes.cohorts.ofPart(*target).cohort->events;
  }
}

void CensusTaker::onHop(const IslandState& island, const Hop& hop) {
  notesOf(island).cohorts.ofPort(*hop.port).cohort->count(hop.direction, 1);
}

void CensusTaker::onHopEnd(const IslandState& island, const HopEnd& end) {
  if (end.drop) ++notesOf(island).cohorts.ofPort(*end.port).cohort->drops[*end.drop];
}

std::uint64_t* CensusTaker::tallyFor(const IslandState& island, std::span<const Stop> stops) {
  return &notesOf(island).tallyFor(stops);
}

Fate CensusTaker::fateOf(const IslandState& island, const Passage& passage) {
  CensusNotes& notes = notesOf(island);
  const Cohort::Key from = notes.cohorts.ofPort(*passage.near).key;
  const Traffic one{.messages = 1, .delay = delaysOf(passage.delay)};
  if (passage.farPort != nullptr) {
    notes.add(from, notes.cohorts.ofPort(*passage.farPort).key, one);
  } else {
    notes.addFar(from, passage.far, one);
  }
  return {};
}

void CensusTaker::onDeparture(const IslandState& island, const Departure& departure) {
  const AgentBase& sender = ModelTree::agentOf(*departure.sender);
  if (&sender != departure.sender) return;  // a port, whose connection has counted it
  CensusNotes& notes = notesOf(island);
  const Cohort::Key from = notes.cohorts.ofAgent(sender).key;
  const Traffic one{.messages = 1, .delay = delaysOf(departure.arrival - sender.now())};
  if (departure.to.island == island.id) {
    notes.add(from, ModelTree::islandOf(sender), departure.to.listing, one);
  } else {
    notes.addFar(from, departure.to, one);
  }
}

void CensusTaker::onReceiverGone(const IslandState& island, Ticket /*ticket*/,
                                 const std::string& path) {
  Cohort& port = *notesOf(island).cohorts.ofFormerPort(path).cohort;
  ++port.received;
  ++port.drops[DropCause::receiverGone];
}

void CensusTaker::onDrop(const IslandState& island, const ModelElement& part, DropCause cause) {
  ++notesOf(island).cohorts.ofPart(part).cohort->drops[cause];
}

}  // namespace skerry::detail
