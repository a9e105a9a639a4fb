#pragma once

#include <skerry/detail/model_tree.hpp>
#include <vector>

namespace skerry::detail {

/// Remembers what was worked out from the paths of the elements that were met last.
template <class Value>
class ElementCache {
public:
  /// The reference holds until the next call.
  template <class WorkOut>
  const Value& get(const ModelElement& element, WorkOut workOut) {
    const std::uint32_t identity = ModelTree::identityOf(element);
    Slot& slot = slots_[identity % size];
    // Another element may have taken its memory.
    if (slot.element != &element || slot.identity != identity) {
      slot = {&element, identity, workOut()};
    }
    return slot.value;
  }

private:
  static constexpr std::size_t size = 4096;

  struct Slot {
    const ModelElement* element = nullptr;
    std::uint32_t identity = 0;
    Value value{};
  };

  std::vector<Slot> slots_ = std::vector<Slot>(size);
};

}  // namespace skerry::detail
