// How the other processes follow the calls that are made on the first.

#include <skerry/detail/log_settings.hpp>
#include <skerry/error.hpp>

#include "engine.hpp"

namespace skerry::detail {

void Engine::join(Cluster& cluster) {
  if (cluster.size() == 1) return;
  ranks_ = Ranks{cluster};
  attachments.find<LogSettings>()->setProcess(cluster.rank());
  if (cluster.rank() != 0) layout_.islands.clear();
}

void Engine::announce(const Call& call) const {
  if (ranks_.size() > 1 && ranks_.mine() == 0) ranks_.share(call);
}

void Engine::serve(const std::function<void()>& construct, const std::function<void()>& watch) {
  try {
    construct();
  } catch (...) {
    buildFailure_ = IslandFailure{{}, 0};
  }
  while (true) {
    const Call call = ranks_.share(Call{}).front();
    if (call.kind == Call::Kind::quit) return;
    try {
      call.kind == Call::Kind::watch ? watch() : follow(call);
    } catch (const Error&) {
      // The first process has met the same fault, and reports it. Any other would put us out of
      // step.
      const bool shared = buildFailure_ || (conductor_ && conductor_->failure()) ||
                          (call.kind == Call::Kind::start && !started_);
      if (!shared) throw;
    }
  }
}

void Engine::follow(const Call& call) {
  switch (call.kind) {
    case Call::Kind::build:
      return build();
    case Call::Kind::start:
      return startOnce();
    case Call::Kind::advance:
      return static_cast<void>(advanceOnce(call.last, call.end, call.quota));
    case Call::Kind::step:
      return static_cast<void>(stepOnce());
    case Call::Kind::fingerprint:
      return static_cast<void>(fingerprint());
    case Call::Kind::results:
      return static_cast<void>(collectResults(0));
    case Call::Kind::resetStatistics:
      return resetStatistics();
    case Call::Kind::spread:
      return static_cast<void>(spread());
    case Call::Kind::catalog:
      return static_cast<void>(collectCatalog());
    default:
      ByteReader::refuse("the first process has made an unknown call");
  }
}

}  // namespace skerry::detail
