#include "trace_record.hpp"

#include <algorithm>

namespace skerry::detail {

std::string_view toString(RecordKind kind) {
  static constexpr std::array<std::string_view, 5> words{"event", "send", "receive", "post",
                                                         "drop"};
  return words.at(static_cast<std::size_t>(kind));
}

void TraceRecord::writeTo(ByteWriter& out) const {
  out.write(&facts, sizeof facts);
  for (const std::string_view part : {path, text}) {
    const std::uint64_t size = part.size();
    out.write(&size, sizeof size);
    out.write(part.data(), size);
  }
}

TraceRecord TraceRecord::readFrom(ByteReader& in) {
  const auto readText = [&in] {
    const auto bytes = in.take(in.readCount(1));
    return std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  };
  return {in.read<Facts>(), readText(), readText()};
}

std::string_view TraceRecord::agent() const {
  return facts.kind == RecordKind::post ? path : path.substr(0, path.rfind('.'));
}

std::string_view TraceRecord::name() const {
  return path.substr(std::min(agent().size() + 1, path.size()));
}

// A queue orders events by time and then by island, and no island is in two streams.
void mergeRecords(std::span<const std::span<const std::byte>> streams,
                  const std::function<void(const TraceRecord&)>& visit) {
  struct Head {
    ByteReader rest;
    TraceRecord record;
  };
  const auto isLater = [](const Head& a, const Head& b) {
    return std::pair{a.record.facts.time, a.record.facts.rank} >
           std::pair{b.record.facts.time, b.record.facts.rank};
  };
  std::vector<Head> heads;
  for (const auto stream : streams) {
    ByteReader in{stream};
    if (in.atEnd()) continue;
    const TraceRecord first = TraceRecord::readFrom(in);
    heads.push_back({in, first});
  }
  std::ranges::make_heap(heads, isLater);
  while (!heads.empty()) {
    std::ranges::pop_heap(heads, isLater);
    Head& head = heads.back();
    bool more = true;
    while (more && !isLater(head, heads.front())) {
      visit(head.record);
      more = !head.rest.atEnd();
      if (more) head.record = TraceRecord::readFrom(head.rest);
    }
    if (more) {
      std::ranges::push_heap(heads, isLater);
    } else {
      heads.pop_back();
    }
  }
}

}  // namespace skerry::detail
