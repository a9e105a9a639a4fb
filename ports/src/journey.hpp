#pragma once

#include <optional>
#include <skerry/detail/hop.hpp>

#include "parcel.hpp"
#include "wiring.hpp"

namespace skerry::detail {

/// One message's way through ports and along connections. It loops along the last connection of
/// each port, and starts a new journey with a copy along each of the others. While it lives, it is
/// a link in the chain of sends.
class Journey {
public:
  /// Where a message comes from, for observers.
  struct Origin {
    HopNumber from = 0;
    std::optional<Ticket> ticket;
  };

  /// `sends` is how many nested sends it counts as.
  Journey(Stop stop, MessageRef message, std::uint32_t sends,
          const Origin& origin = {0, std::nullopt});
  Journey(const Journey&) = delete;
  Journey& operator=(const Journey&) = delete;
  ~Journey();

  void go() {
    while (enter() && leave()) {
    }
  }

  /// For a message whose handler at the first stop has run, with no observer of every hop.
  void goOn(Verdict verdict) {
    if (survives(verdict) && leave()) go();
  }

private:
  bool enter();
  bool survives(Verdict verdict);
  bool leave();
  End* branchOut(End* end);
  End* onlyReceiver(End* first);
  void sendCopy(End& end, Time extraDelay = {});
  bool meetsFate(End& end);
  void delay(End& end, bool copy, Time extraDelay);
  void dropAhead(const End& end, DropCause cause);

  void beginHop();
  bool endHop(std::optional<DropCause> drop, bool delivered = false);
  [[noreturn]] void refuseLoop() const;

  Scheduler* scheduler_;
  CallChain* calls_;
  Stop stop_;
  MessageRef message_;
  Parcel::Owned owned_{nullptr, {}};
  std::optional<Verdict> verdict_;  // at the current stop
  CallChain::Link link_;
  std::uint32_t outerDepth_;

  // Only for observers.
  bool observed_;
  Origin origin_;
  HopNumber hop_ = 0;
  HopNumber outerHop_;
};

}  // namespace skerry::detail
