#pragma once

#include <deque>
#include <skerry/detail/port_row.hpp>
#include <skerry/port.hpp>

namespace skerry {

/// A numbered row of ports of one type, as in `Ports<OutPort<Job>> exits{this, "exits", 5}`.
template <class PortType>
class Ports final : public detail::PortRow {
public:
  template <std::integral Count = std::size_t>
  Ports(detail::AgentBase* owner, const Name& name, Count count = 0)
      : PortRow{owner, name, static_cast<std::size_t>(count)} {
    while (size() < static_cast<std::size_t>(count)) add();
  }

  /// Appends a port; references to the others stay valid.
  PortType& add() {
    enlist(ports_.emplace_back(&elementOwner(), detail::ModelTree::memberName(*this, size())));
    return ports_.back();
  }

  [[nodiscard]] std::size_t size() const override { return ports_.size(); }

  /// An index past the end is an `Error`.
  template <std::integral Index>
  PortType& operator[](Index index) {
    return ports_[checked(static_cast<std::size_t>(index))];
  }
  template <std::integral Index>
  const PortType& operator[](Index index) const {
    return ports_[checked(static_cast<std::size_t>(index))];
  }

  [[nodiscard]] auto begin() { return ports_.begin(); }
  [[nodiscard]] auto end() { return ports_.end(); }
  [[nodiscard]] auto begin() const { return ports_.begin(); }
  [[nodiscard]] auto end() const { return ports_.end(); }

private:
  detail::PortBase& portAt(std::size_t index) override { return ports_[index]; }

  std::deque<PortType> ports_;
};

}  // namespace skerry
