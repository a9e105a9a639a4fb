// Messages and arguments cross into an island as copies.

#include <gtest/gtest.h>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace skerry::test::copying_test {
namespace {

using namespace std::chrono_literals;

class Copying : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(Copying);

struct Doubled {
  int value = 0;

  [[nodiscard]] int encode() const { return value; }
  static Doubled decode(int plain) { return {2 * plain}; }
};

TEST_P(Copying, AnyCrossesAsItsValueAndThroughItsHookOnlyBetweenIslands) {
  auto& sim = build([](Isle& w) {
    w.create(3, [](Isle& isle) {
      isle.any.onReceive([&](Any& message) {
        const auto* doubled = message.get<Doubled>();
        isle.note(doubled != nullptr ? std::to_string(doubled->value) : message.typeName());
      });
      if (isle.index() != 0) return;
      isle.atStartup = [&] {
        isle.any.send(Doubled{21});
        isle.any.send(8);
        EXPECT_REFUSAL(isle.any.send(std::make_shared<int>()), "shared_ptr", "cannot be encoded");
        isle.send(isle.any.address(), Doubled{21});
        isle.send(isle.any.address(), &isle);
      };
    });
    connect(w.isles[0].port(&Isle::any), w.isles[1].port(&Isle::any), 1s);
    connect(w.isles[0].port(&Isle::any), w.isles[2].port(&Isle::in), 1s);
  });
  sim.run();
  EXPECT_EQ(storyOf(0), (Story{"0s 21", "0s skerry::test::Isle*"}));
  EXPECT_EQ(storyOf(1), (Story{"1s 42", "1s int"}));
  EXPECT_EQ(storyOf(2), Story{"1s 8"});
  EXPECT_EQ(sim.results().drops.at("w.isles[0].any")[DropCause::type], 1U);
}

struct Brittle {
  bool leaves = false;

  [[nodiscard]] bool encode() const { return leaves ? true : throw std::logic_error{"stuck"}; }
  static Brittle decode(bool /*plain*/) { throw std::logic_error{"shattered"}; }
};

TEST_P(Copying, AHookThatThrowsFailsTheSendOrTheArrivalAndSpoilsNoOtherMessage) {
  auto& sim = build([](Isle& w) {
    w.create(2);
    w.atStartup = [&] {
      const auto any = w.isles[1].port(&Isle::any).address();
      EXPECT_THROW(w.send(any, Brittle{}, 10s), std::logic_error);
      w.send(w.isles[1].port(&Isle::in).address(), 1, 10s);
      w.send(any, Brittle{true}, 11s);
    };
  });
  EXPECT_REFUSAL(sim.run(), "w.isles[1].any at 11s", "shattered");
  EXPECT_EQ(storyOf(1), Story{"10s 1"});
}

struct Pointing : Agent {
  Pointing(Agent* parent, const Name& name, const int* /*shared*/ = nullptr)
      : Agent{parent, name} {}
  Port<int*> line{this, "line"};
};

TEST_P(Copying, APointerIsRefusedAsAMessageAndAsAnArgument) {
  build([](Simulation& sim) {
    auto& top = sim.create<Pointing>("top");
    static const int shared = 0;
    Islands<Pointing> others{&top, "others"};
    EXPECT_REFUSAL(others.create(1, &shared), "top.others", "int const*", "cannot be encoded");
    others.create(1);
    EXPECT_REFUSAL(connect(top.line, others[0].port(&Pointing::line), 1s), "int* cannot be");
  });
}

struct Padding {
  virtual ~Padding() = default;
  std::array<char, 100> bytes{};
};

// Its agent is neither its first base nor at the usual alignment.
struct alignas(128) Echo : Padding, Agent {
  Echo(Agent* parent, const Name& name, std::string word, std::vector<int> numbers, Doubled hooked)
      : Agent{parent, name} {
    EXPECT_EQ(std::bit_cast<std::uintptr_t>(this) % 128, 0U);
    EXPECT_EQ(getParent(), nullptr);
    line.onReceive([=, this](const std::string& text) {
      line.send(fmt::format("{} {} {} {}", text, word, numbers.size(), hooked.value));
    });
  }
  Port<std::string> line{this, "line"};
};

struct Canyon : Agent {
  Canyon(Agent* parent, const Name& name, Journal* journal) : Agent{parent, name} {
    numbers.clear();
    connect(line, echo.port(&Echo::line), 1s);
    line.onSend([=, this](const std::string& text) { journal->note(*this, text); });
  }
  void onStartup() override { line.receive("hello"); }

  std::vector<int> numbers{1, 2, 3};
  Port<std::string> line{this, "line"};
  Island<Echo> echo{this, "echo", "world", numbers, Doubled{4}};
};

TEST_P(Copying, AnIslandGetsCopiesOfItsArgumentsThroughTheirHooks) {
  build([this](Simulation& sim) { sim.create<Canyon>("canyon", &journal); }).run();
  EXPECT_EQ(journal["canyon"], Story{"2s hello world 3 8"});
}

}  // namespace
}  // namespace skerry::test::copying_test
