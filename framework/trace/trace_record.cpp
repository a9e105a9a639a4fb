#include "trace_record.hpp"

#include <algorithm>
#include <skerry/detail/codec.hpp>

namespace skerry::detail {

std::string_view toString(RecordKind kind) {
  static constexpr std::array<std::string_view, 5> words{"event", "send", "receive", "post",
                                                         "drop"};
  return words.at(static_cast<std::size_t>(kind));
}

void TraceRecord::writeTo(ByteWriter& out) const {
  encode(out, facts);
  for (const std::string_view part : {path, text}) {
    encode<std::uint64_t>(out, part.size());
    out.write(part.data(), part.size());
  }
}

TraceRecord TraceRecord::readFrom(ByteReader& in) {
  const auto readText = [&in] {
    const auto bytes = in.take(in.readCount(1));
    return std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  };
  const auto facts = decode<Facts>(in);
  if (facts.kind > RecordKind::departure || facts.drop > dropCauses.back() || facts.time < Time{}) {
    ByteReader::refuse("a step of the trace makes no sense");
  }
  return {facts, readText(), readText()};
}

std::string_view TraceRecord::agent() const {
  return facts.kind == RecordKind::post ? path : path.substr(0, path.rfind('.'));
}

std::string_view TraceRecord::name() const {
  return path.substr(std::min(agent().size() + 1, path.size()));
}

}  // namespace skerry::detail
