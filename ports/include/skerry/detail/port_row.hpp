#pragma once

#include <skerry/detail/port_base.hpp>
#include <vector>

namespace skerry::detail {

/// The part of `Ports` that does not depend on their type.
class PortRow : public ModelElement {
public:
  [[nodiscard]] virtual std::size_t size() const = 0;

protected:
  PortRow(AgentBase* owner, const Name& name, std::size_t count);
  ~PortRow() override;

  [[nodiscard]] std::size_t checked(std::size_t index) const {
    if (index >= size()) refuseIndex(index);
    return index;
  }
  /// For each new port.
  void enlist(PortBase& port) const;

private:
  friend class PortBase;

  virtual PortBase& portAt(std::size_t index) = 0;
  [[noreturn]] void refuseIndex(std::size_t index) const;
  void elementParts(std::vector<ModelElement*>& parts) final;
  ModelElement* elementAt(std::size_t index) final {
    return index < size() ? &portAt(index) : nullptr;
  }

  Listing listing_;  // empty unless it is fixed; it comes last, see endsWithListing
};

}  // namespace skerry::detail
