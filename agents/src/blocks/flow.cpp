#include <algorithm>
#include <set>
#include <skerry/blocks/flow.hpp>
#include <skerry/error.hpp>
#include <skerry/event_timeout.hpp>

namespace skerry::blocks {
namespace {

class RaisedFlag {
public:
  explicit RaisedFlag(bool& flag) : flag_{&flag} { flag = true; }
  RaisedFlag(const RaisedFlag&) = delete;
  RaisedFlag& operator=(const RaisedFlag&) = delete;
  ~RaisedFlag() { *flag_ = false; }

private:
  bool* flag_;
};

// Room that appears at the head of a jam is handed back through one nested call for each block.
class Nesting {
public:
  Nesting() { ++depth; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth; }

  static bool isTooDeep() { return depth > 1000; }

private:
  [[gnu::tls_model("initial-exec")]] static inline thread_local int depth = 0;
};

// Visits the links that a message sent from `port` may take, and goes on past those for which
// `visit` returns true. It cannot know what a handler will decide, and supposes that all pass.
void walkAhead(const AnyPort& port, const std::function<bool(const PortLink&)>& visit) {
  using Place = std::pair<const AnyPort*, PortDirection>;
  std::vector<Place> open{{&port, PortDirection::send}};
  std::set<Place> seen{open.front()};
  while (!open.empty()) {
    const Place place = open.back();
    open.pop_back();
    for (const PortLink& link : linksOf(*place.first, place.second)) {
      const Place next{link.far, link.arriving};
      if (!seen.contains(next) && visit(link) && link.far != nullptr) {
        seen.insert(next);
        open.push_back(next);
      }
    }
  }
}

// The port of an enclosing agent is no way out unless something lies beyond it.
bool leadsSomewhere(const AnyPort& port) {
  bool found = hasHandler(port, PortDirection::send);
  walkAhead(port, [&](const PortLink& link) {
    found = found || link.far == nullptr || hasHandler(*link.far, link.arriving);
    return !found;
  });
  return found;
}

}  // namespace

Feed::Feed(Agent& owner, const AnyPort& port, std::function<void()> action)
    : port_{&port}, onReady_{std::move(action)}, agent_{&owner} {}

Feed::~Feed() { leaveLine(); }

void Feed::lookAhead() {
  targets_.clear();
  walkAhead(*port_, [this](const PortLink& link) {
    if (link.far == nullptr || link.delay) return false;
    auto* intake = dynamic_cast<Intake*>(link.far);
    if (intake != nullptr) targets_.push_back(intake);
    return intake == nullptr;
  });
  soleTarget_ = targets_.size() == 1 ? targets_.front() : nullptr;
  way_.watch(*port_);
  if (waitingAt_ != nullptr && std::ranges::find(targets_, waitingAt_) == targets_.end()) {
    leaveLine();
    retry();
  }
}

bool Feed::askAll() {
  return std::ranges::all_of(targets_, [this](Intake* target) { return ask(*target); });
}

void Feed::retry() {
  if (!retry_) {
    std::string name = "retry of " + port_->path().substr(agent_->path().size() + 1);
    std::ranges::replace(name, '[', '(');
    std::ranges::replace(name, ']', ')');
    retry_ = std::make_unique<EventTimeout>(agent_, name, Manual{Time{}}, [this] { wake(); });
  }
  retry_->restart();
}

void Feed::leaveLine() {
  if (waitingAt_ == nullptr) return;
  (ahead_ != nullptr ? ahead_->behind_ : waitingAt_->first_) = behind_;
  (behind_ != nullptr ? behind_->ahead_ : waitingAt_->last_) = ahead_;
  waitingAt_ = nullptr;
  ahead_ = behind_ = nullptr;
}

Intake::Intake(Agent& owner, std::function<bool()> canTake, WhenFull whenFull, Feed* passesTo)
    : onward_{passesTo},
      canTake_{std::move(canTake)},
      agent_{&owner},
      turnsAway_{whenFull == WhenFull::turnAway} {
  if (whenFull == WhenFull::evict) {
    throw Error{owner.path(), owner.now(), "only a queue can evict; use WhenFull::turnAway"};
  }
  if (onward_ != nullptr) onward_->onReady([this] { notifyReady(); });
}

Intake::~Intake() { dismissLine(); }

[[gnu::noinline]] void Intake::dismissLine() {
  turn_ = nullptr;
  while (Feed* feed = first_) {
    feed->leaveLine();
    feed->retry();
  }
}

// A ring of blocks that hold nothing says yes, and the send then meets the error for a loop.
[[gnu::noinline]] bool Intake::isOpenBeyond() {
  if (askingBeyond_) return true;
  const RaisedFlag asking{askingBeyond_};
  return onward_->canSend();
}

[[gnu::flatten]] void Intake::invite() {
  if (Nesting::isTooDeep()) return dismissLine();
  const Nesting nesting;
  const RaisedFlag inviting{inviting_};
  try {
    // The line of a removed block is dismissed when that is destroyed.
    while (first_ != nullptr && !agent_->isRemoved() && isOpen()) {
      Feed* feed = turn_ = first_;
      feed->leaveLine();
      feed->wake();
      turn_ = nullptr;
    }
  } catch (...) {
    dismissLine();  // or they would wait for a call that has been made
    throw;
  }
}

void Intake::checkWayOut(const AnyPort* overflow) const {
  if (overflow != nullptr && (turnsAway_ || leadsSomewhere(*overflow))) return;
  throw Error{agent_->path(), agent_->now(),
              "it is full, and an item has come that cannot wait; put a Queue before it" +
                  (overflow != nullptr ? ", or connect " + overflow->path() : "")};
}

}  // namespace skerry::blocks
