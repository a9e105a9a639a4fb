#include "post_office.hpp"

#include <algorithm>

namespace skerry::detail {
namespace {

// Between processes, each batch follows its actor's number and its length. This number ends them,
// and the report follows it.
constexpr std::uint32_t noMoreBatches = IslandMap::nowhere;

}  // namespace

PostOffice::PostOffice(Ranks ranks, std::vector<std::uint32_t> firstActors)
    : ranks_{ranks},
      firstActors_{std::move(firstActors)},
      firstHere_{firstActors_[ranks.mine()]},
      desks_(firstActors_[ranks.mine() + 1] - firstHere_),
      outgoing_(ranks.size()) {}

void PostOffice::takeIn(std::size_t actor, Scheduler& scheduler) {
  Desk& desk = desks_[actor];
  prefetch(actor);
  for (const Records records : desk.in) {
    prefetchLines(records.data(), 0,
                  std::min<std::ptrdiff_t>((std::ssize(records) / cacheLine) + 2, 16));
  }
  if (auto* outbox = scheduler.attachments().find<Outbox>()) outbox->reclaim();
  while (!desk.in.empty()) {
    const Records records = desk.in.back();
    desk.in.pop_back();
    Outbox::unpack(records, scheduler);
  }
}

void PostOffice::handIn(std::size_t actor, Scheduler& scheduler) {
  auto* outbox = scheduler.attachments().find<Outbox>();
  if (outbox == nullptr) return;
  Desk& desk = desks_[actor];
  outbox->collect([&](std::uint32_t to, const Batch& batch) {
    desk.out.push_back({to, batch.records});
    desk.earliest = std::min(desk.earliest, batch.earliest);
    desk.counts.betweenIslands += batch.count;
    if (to != scheduler.number()) desk.counts.betweenActors += batch.count;
  });
}

void PostOffice::forward(std::size_t actor, RoundReport& report) {
  Desk& desk = desks_[actor];
  report.next = std::min(report.next, std::exchange(desk.earliest, Time::infinity()));
  report.hasMail |= !desk.out.empty();
  for (const auto& [to, records] : desk.out) {
    if (isHere(to)) {
      desks_[to - firstHere_].in.push_back(records);
      continue;
    }
    const auto process = std::ranges::upper_bound(firstActors_, to) - firstActors_.begin() - 1;
    ByteWriter& out = outgoing_[static_cast<std::size_t>(process)];
    encode(out, to);
    encode<std::uint64_t>(out, records.size());
    out.write(records.data(), records.size());
  }
  desk.out.clear();
}

void PostOffice::exchange(RoundReport& report) {
  if (ranks_.size() == 1) return;
  std::vector<Cluster::Bytes> out(ranks_.size());
  for (std::size_t rank = 0; rank < out.size(); ++rank) {
    if (rank == ranks_.mine()) continue;
    encode(outgoing_[rank], noMoreBatches);
    encode(outgoing_[rank], report);
    out[rank].assign(outgoing_[rank].bytes().begin(), outgoing_[rank].bytes().end());
    outgoing_[rank].cutTo(0);
  }
  incoming_ = ranks_.cluster().exchange(std::move(out));
  for (std::size_t rank = 0; rank < incoming_.size(); ++rank) {
    if (rank == ranks_.mine()) continue;
    ByteReader in{incoming_[rank]};
    for (auto actor = in.read<std::uint32_t>(); actor != noMoreBatches;
         actor = in.read<std::uint32_t>()) {
      if (!isHere(actor)) ByteReader::refuse("a batch is for another process");
      desks_[actor - firstHere_].in.push_back(in.take(in.readCount(1)));
    }
    report.merge(decode<RoundReport>(in));
    in.expectEnd();
  }
}

}  // namespace skerry::detail
