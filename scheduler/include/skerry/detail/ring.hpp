#pragma once

namespace skerry::detail {

/// A link of a doubly linked ring, which it leaves when it is destroyed. Another link serves as the
/// head. (Boost.Intrusive has this, but would add to every user's compile time.)
class Ring {
public:
  Ring() = default;
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { leave(); }

  [[nodiscard]] bool isAlone() const { return next_ == this; }
  [[nodiscard]] Ring* next() const { return next_; }

  /// Becomes the last link of the ring that `head` starts.
  void join(Ring& head) {
    next_ = &head;
    previous_ = head.previous_;
    previous_->next_ = head.previous_ = this;
  }

  /// Prepares the cache for `leave`.
  void prefetchNeighbours() const {
    __builtin_prefetch(&previous_->next_);
    __builtin_prefetch(&next_->previous_);
  }

  void leave() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

private:
  Ring* previous_ = this;
  Ring* next_ = this;
};

}  // namespace skerry::detail
