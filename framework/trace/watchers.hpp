#pragma once

#include <memory>
#include <skerry/trace.hpp>

namespace skerry::detail {

struct Census;
class CensusTaker;
class TraceRecorder;

/// The trace and the counting of one process. The first process has the others do as it does. The
/// engine shares it with a `Trace` and a `Diagram`, so that any of them may go first.
class Watchers {
public:
  static std::shared_ptr<Watchers> of(Engine& engine);

  explicit Watchers(Engine& engine);
  Watchers(const Watchers&) = delete;
  Watchers& operator=(const Watchers&) = delete;
  ~Watchers();

  // In the first process:

  void checkBetweenRuns(std::string_view what) const;
  std::shared_ptr<TraceOutput> beginTrace(const std::string& file, const TraceOptions& options);
  /// Closes its file too.
  void endTrace();
  void beginCounting();
  void endCounting();
  Census takeCensus();

  /// In any other: does what the first has just begun to do.
  void follow();

private:
  enum class Errand : std::uint8_t { beginTrace, endTrace, beginCounting, endCounting, takeCensus };

  void tellOthers(Errand errand, const TraceOptions& options = {}) const;
  void leaveEngine() noexcept;

  Engine* engine_;  // null once it is gone
  std::shared_ptr<TraceOutput> output_;
  std::unique_ptr<TraceRecorder> recorder_;
  std::unique_ptr<CensusTaker> taker_;
};

}  // namespace skerry::detail
