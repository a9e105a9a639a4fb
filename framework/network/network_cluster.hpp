#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "islands/cluster.hpp"
#include "joining.hpp"

namespace skerry::detail {

/// The processes of a run, each connected to every other.
///
/// The thread that waits for the network also drives it. While none does, a thread of its own takes
/// over ten times a second, so signs of life do not depend on the model.
class NetworkCluster final : public Cluster {
public:
  /// Opens the port. Throws `Error` if it cannot.
  explicit NetworkCluster(Enrolment enrolment);
  /// Leaves the run, if that has not been done.
  ~NetworkCluster() override;

  /// Where this process listens until it has joined.
  [[nodiscard]] std::uint16_t port() const { return mesh_.member(rank()).port; }
  /// Waits until this process is connected to all others. Throws `Error` if the run fails.
  void join();
  /// Waits until all have left, or briefly if the run has failed. Returns the failure, if any.
  std::optional<std::string> leave();

  [[nodiscard]] std::size_t rank() const override { return enrolment_.rank; }
  [[nodiscard]] std::size_t size() const override { return enrolment_.size; }
  [[nodiscard]] std::size_t sizeOnThisHost() const override;
  [[nodiscard]] std::string nameOf(std::size_t rank) const override { return mesh_.nameOf(rank); }
  std::vector<Bytes> exchange(std::vector<Bytes> out) override;

  /// Ends the run for all, unless it has failed already.
  void fail(const std::string& reason);
  /// Whether the first process has been told of the failure, as far as this one can see.
  [[nodiscard]] bool firstKnows();

  /// Asks the first process to stop as if it had got `signal`. It does not block.
  void requestStop(int signal) { mesh_.requestStop(signal); }
  /// The signal that another process has passed on, or 0.
  [[nodiscard]] int requestedStop() const { return mesh_.requestedStop(); }

private:
  bool step(Links::Wait wait);
  void throwIfFailed() const;
  void keepTime(const std::stop_token& stop);

  Enrolment enrolment_;
  Time tick_;
  std::chrono::microseconds spinTime_{};
  std::atomic<bool> tickIsDue_ = false;

  std::mutex driving_;  // guards the next four
  Links links_;
  Mesh mesh_;
  std::optional<Joining> joining_;
  std::vector<LinkEvent> events_;

  std::jthread timekeeper_;
};

}  // namespace skerry::detail
