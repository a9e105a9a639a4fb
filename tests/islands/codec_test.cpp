// How values are turned into bytes to cross between islands, and back.

#include <gtest/gtest.h>

#include <queue>
#include <skerry/skerry.hpp>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "support/refusals.hpp"

namespace {

using namespace skerry;
using namespace std::chrono_literals;
using detail::decodeAll;
using detail::isEncodable;
using Bytes = std::vector<std::byte>;

enum class Colour : std::uint8_t { red, green };

struct Nothing {
  bool operator==(const Nothing&) const = default;
};

struct Flags {
  unsigned low : 3;
  int high : 12;
  bool set : 1;
  bool operator==(const Flags&) const = default;
};

struct Tree {
  std::string label;
  std::vector<Tree> branches;
  bool operator==(const Tree&) const = default;
};

class Route {
public:
  explicit Route(std::unordered_set<int> stops) : stops_{std::move(stops)} {}

  std::set<int> encode() const { return {stops_.begin(), stops_.end()}; }
  static Route decode(const std::set<int>& stops) { return Route{{stops.begin(), stops.end()}}; }

  bool operator==(const Route&) const = default;

private:
  std::unordered_set<int> stops_;
};

struct Foreign {
  int digits[2];
  bool operator==(const Foreign&) const = default;
};

}  // namespace

template <>
struct skerry::Encoding<Foreign> {
  static std::pair<int, int> encode(const Foreign& f) { return {f.digits[0], f.digits[1]}; }
  static Foreign decode(std::pair<int, int> plain) { return {{plain.first, plain.second}}; }
};

namespace {

struct Everything {
  bool yes;
  Colour colour;
  double number;
  Nothing nothing;
  Flags flags;
  Tree tree;
  Route route;
  Foreign foreign;
  std::optional<std::string> maybe;
  std::variant<std::monostate, int, std::string> either;
  std::tuple<char, std::pair<short, float>> tuple;
  std::array<std::int16_t, 3> array;
  std::map<std::string, std::vector<int>> map;
  Time time;
  Rate rate;
  Date date;
  Address<int> address;
  bool operator==(const Everything&) const = default;
};

Everything everything() {
  return {true,
          Colour::green,
          -0.1,
          {},
          {5, -2000, true},
          {"root", {{"left", {}}, {"right", {{"leaf", {}}}}}},
          Route{{3, 1, 2}},
          {{4, 2}},
          "perhaps",
          "text",
          {'x', {short{-3}, 1.5F}},
          {1, 2, 3},
          {{"none", {}}, {"some", {1, 2}}},
          90s,
          perHour(7),
          Date{"1969-07-20 20:17:40.5"},
          Address<int>{{{3, 1}, detail::Listing::fixedAt(64)}}};
}

template <class T>
Bytes bytesOf(const T& value) {
  detail::ByteWriter out;
  detail::encode(out, value);
  return out.take();
}

template <class T>
bool survives(const T& value) {
  static_assert(isEncodable<T>());
  return decodeAll<T>(bytesOf(value)) == value;
}

TEST(Codec, APlainStructNeedsNoCodeWhateverItHolds) { EXPECT_TRUE(survives(everything())); }

TEST(Codec, NumbersKeepEveryBit) {
  EXPECT_TRUE(survives(std::numeric_limits<std::int64_t>::min()));
  EXPECT_TRUE(survives(std::numeric_limits<double>::denorm_min()));
  EXPECT_TRUE(std::signbit(decodeAll<double>(bytesOf(-0.0))));
  EXPECT_TRUE(std::isnan(decodeAll<float>(bytesOf(std::nanf("")))));
  EXPECT_TRUE(survives(Time::infinity()));
  EXPECT_TRUE(survives(Minutes{1.5}));
  EXPECT_TRUE(survives(std::chrono::sys_seconds{123s}));
}

TEST(Codec, OrderedContainersKeepTheirOrder) {
  EXPECT_TRUE(survives(std::string{"a\0b", 3}));
  EXPECT_TRUE(survives(std::u32string{U"skär"}));
  EXPECT_TRUE(survives(std::vector<bool>{true, false, true}));
  EXPECT_TRUE(survives(std::vector<Nothing>(5)));
  EXPECT_TRUE(survives(std::deque<int>{3, 1, 2}));
  EXPECT_TRUE(survives(std::list<int>{3, 1, 2}));
  EXPECT_TRUE(survives(std::forward_list<int>{3, 1, 2}));
  EXPECT_TRUE(survives(std::multiset<int, std::greater<>>{1, 2, 2}));
  EXPECT_TRUE(survives(std::multimap<int, char>{{1, 'z'}, {1, 'a'}, {1, 'm'}}));
  EXPECT_TRUE(survives(std::array<int, 0>{}));
  EXPECT_TRUE(survives(std::array{Route{{1}}, Route{{2}}}));
}

TEST(Codec, EmptyAndRepeatedAlternativesStayApart) {
  using Twice = std::optional<std::optional<int>>;
  EXPECT_TRUE(survives(Twice{}));
  EXPECT_TRUE(survives(Twice{std::in_place}));
  EXPECT_TRUE(survives(std::variant<int, int>{std::in_place_index<1>, 7}));
  EXPECT_TRUE(survives(std::tuple<>{}));
}

struct Parcel {
  int number = 0;
  Any content;
};

TEST(Codec, AnyKeepsTheTypeOfItsValue) {
  const auto parcel = decodeAll<Parcel>(bytesOf(Parcel{1, Parcel{2, Colour::green}}));
  ASSERT_NE(parcel.content.get<Parcel>(), nullptr);
  const Any& inner = parcel.content.get<Parcel>()->content;
  ASSERT_NE(inner.get<Colour>(), nullptr);
  EXPECT_EQ(*inner.get<Colour>(), Colour::green);
  EXPECT_FALSE(decodeAll<Any>(bytesOf(Any{})).hasValue());
  EXPECT_REFUSAL(bytesOf(Any{std::unordered_set<int>{}}), "unordered_set", "cannot be encoded");
}

template <class T>
struct With {
  int before;
  T field;
  int after;
};
struct Derived : Flags {
  int more;
};
struct OnlyDerived : Flags {};
struct Longer : std::vector<int> {
  int more;
};
union Either {
  int whole;
  float real;
};
struct WithAnonymousUnion {
  union {
    int whole;
    float real;
  };
};
class Secret {
  [[maybe_unused]] int value_ = 0;
};

// Neither by itself nor inside anything else.
template <class T>
constexpr bool isRefused =
    !isEncodable<T>() && !isEncodable<With<T>>() && !isEncodable<std::vector<With<T>>>() &&
    !isEncodable<std::variant<int, std::optional<With<T>>>>();

TEST(Codec, WhatSharesMemoryOrCannotBeSeenWholeIsRefused) {
  EXPECT_FALSE(isRefused<int>);
  EXPECT_TRUE(isRefused<int*>);
  EXPECT_TRUE(isRefused<const char*>);
  EXPECT_TRUE(isRefused<std::shared_ptr<int>>);
  EXPECT_TRUE(isRefused<std::unique_ptr<int>>);
  EXPECT_TRUE(isRefused<std::string_view>);
  EXPECT_TRUE(isRefused<std::span<int>>);
  EXPECT_TRUE(isRefused<std::function<void()>>);
  EXPECT_TRUE(isRefused<std::unordered_set<int>>);
  EXPECT_TRUE((isRefused<std::unordered_map<int, int>>));
  EXPECT_TRUE((isRefused<std::set<int, bool (*)(int, int)>>));
  EXPECT_TRUE(isRefused<int[3]>);
  EXPECT_TRUE(isRefused<int[1]>);
  EXPECT_TRUE(isRefused<Derived>);
  EXPECT_TRUE(isRefused<OnlyDerived>);
  EXPECT_TRUE(isRefused<Longer>);
  EXPECT_TRUE(isRefused<Either>);
  EXPECT_TRUE(isRefused<WithAnonymousUnion>);
  EXPECT_TRUE(isRefused<Secret>);
  EXPECT_TRUE(isRefused<std::queue<int>>);
  EXPECT_FALSE(isEncodable<With<int&>>());
  EXPECT_FALSE(isEncodable<With<const int>>());
}

TEST(Codec, AStructMayHave32Fields) {
  struct Wide {
    char a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
    char a2, b2, c2, d2, e2, f2;
    bool operator==(const Wide&) const = default;
  };
  struct Wider {
    char a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
    char a2, b2, c2, d2, e2, f2, g2;
  };
  EXPECT_TRUE(survives(std::bit_cast<Wide>(std::to_array("each field has its own letter.."))));
  EXPECT_FALSE(isEncodable<Wider>());
}

TEST(Codec, AValueThatNestsTooDeeplyIsRefusedBothWays) {
  Tree tree;
  detail::ByteWriter forged;
  for (int depth = 0; depth <= detail::deepestValue; ++depth) {
    Tree above;
    above.branches.push_back(std::move(tree));
    tree = std::move(above);
    detail::encode(forged, std::pair{std::string{}, std::uint64_t{1}});
  }
  EXPECT_REFUSAL(bytesOf(tree), "1000 levels deep");
  EXPECT_REFUSAL(decodeAll<Tree>(forged.bytes()), "1000 levels deep");
}

TEST(Codec, AValueMayNest1000Deep) {
  Tree tree;
  for (int depth = 1; depth < 1000; ++depth) {
    Tree above;
    above.branches.push_back(std::move(tree));
    tree = std::move(above);
  }
  const Bytes bytes = bytesOf(tree);
  EXPECT_EQ(bytesOf(decodeAll<Tree>(bytes)), bytes);
}

TEST(Codec, ASummaryIsDecodedSoundOrRefused) {
  ValueDistribution::Plain plain{0, {}};
  for (int power = 1000; power > -1000; --power) {
    for (const double sign : {1.0, -1.0}) {
      plain.second.push_back({std::ldexp(sign, power), std::ldexp(sign, power), 1});
    }
  }
  const auto values = decodeAll<ValueDistribution>(bytesOf(plain));
  EXPECT_LE(values.bins().size(), ValueDistribution::mostBins);
  EXPECT_TRUE(std::ranges::is_sorted(values.bins(), {}, &ValueDistribution::Bin::min));

  Bytes summary = bytesOf(StatisticSummary{});
  summary.front() = std::byte{3};
  EXPECT_REFUSAL(decodeAll<StatisticSummary>(summary), "no known kind");
}

using Load = std::pair<Everything, std::vector<Any>>;

Bytes bytesOfALoad() { return bytesOf(Load{everything(), {Any{3}, Any{"text"}, Any{}}}); }

TEST(Codec, BytesThatEndTooSoonOrTooLateAreAnError) {
  Bytes bytes = bytesOfALoad();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const Bytes cut{bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size)};
    EXPECT_REFUSAL(decodeAll<Load>(cut), "damaged");
  }
  bytes.emplace_back();
  EXPECT_REFUSAL(decodeAll<Load>(bytes), "left over");
}

TEST(Codec, ADateWithTheLeastTimeOfDayDoesNotOverflow) {
  // 2^63 ns before 1970.
  const std::pair plain{std::int32_t{0}, std::numeric_limits<std::int64_t>::min()};
  EXPECT_EQ(decodeAll<Date>(bytesOf(plain)), Date{"1677-09-21 00:12:43.145224192"});
}

TEST(Codec, CorruptedBytesGiveAValueOrAnErrorAndNothingWorse) {
  const Bytes whole = bytesOfALoad();
  RandomStream random{1};
  int refused = 0;
  constexpr int trials = 3000;
  for (int trial = 0; trial < trials; ++trial) {
    Bytes bytes = whole;
    for (int changes = random.uniformInt(1, 3); changes > 0; --changes) {
      bytes[random.uniformInt(0U, bytes.size() - 1)] = static_cast<std::byte>(random());
    }
    try {
      // Whatever is accepted is a sound value, and no larger than what it came from.
      EXPECT_LE(bytesOf(decodeAll<Load>(bytes)).size(), whole.size());
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, trials);
}

}  // namespace
