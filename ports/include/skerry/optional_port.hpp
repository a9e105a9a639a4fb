#pragma once

#include <skerry/port.hpp>

namespace skerry {

/// The mark of an `OptionalOutPort`, whatever its type.
class MayStayOpen {};

/// An `OutPort` that a model may leave unconnected, such as a way out for rare cases. The test
/// kit's check of the wiring lets it pass. What it sends in vain still counts as a drop.
template <class T = Any>
class OptionalOutPort : public OutPort<T>, public MayStayOpen {
public:
  using Port<NoMessage, T>::Port;
};

}  // namespace skerry
