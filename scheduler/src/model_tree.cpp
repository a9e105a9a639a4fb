#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include <skerry/detail/model_tree.hpp>
#include <skerry/detail/path_steps.hpp>
#include <skerry/detail/text.hpp>
#include <unordered_set>

namespace skerry::detail {
namespace {

// An agent with more parts than this keeps their names in a set.
constexpr std::size_t fewParts = 32;

struct PartNames {
  std::unordered_set<std::string_view> all;
};

bool isAgent(const ModelElement& element) { return &ModelTree::agentOf(element) == &element; }

}  // namespace

AgentBase& ModelTree::agentOf(const ModelElement& element) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an element does not own its agent
  AgentBase* self = const_cast<ModelElement&>(element).elementAsAgent();
  return self != nullptr ? *self : *element.owner_;
}

ModelTree::Lines ModelTree::linesOf(const AgentBase& agent) {
  constexpr std::uintptr_t mostOfOne = 16;
  constexpr std::uintptr_t mostOfSeveral = 127;
  constexpr std::uintptr_t forLastPart = 3;
  // A part that lies elsewhere in memory gives a huge number.
  const auto linesBetween = [](const ModelElement& from, const ModelElement& to) {
    return (std::bit_cast<std::uintptr_t>(&to) - std::bit_cast<std::uintptr_t>(&from)) / cacheLine;
  };
  const auto lengthOf = [&](const AgentBase& whole) {
    ModelElement* last = whole.firstPart_->place_.siblings.previous;
    for (const AgentBase* inner = nullptr;
         (inner = last->elementAsAgent()) != nullptr && inner->firstPart_ != nullptr;) {
      last = inner->firstPart_->place_.siblings.previous;
    }
    return linesBetween(whole, *last) + forLastPart;
  };

  // The components of one of many agents pass on what their events begin, so all are fetched.
  const AgentBase* whole = &agent;
  while (!whole->indexed_ && !isOutermost(*whole) &&
         linesBetween(*whole->owner_, agent) < mostOfSeveral) {
    whole = whole->owner_;
  }
  if (whole != &agent && whole->indexed_ && lengthOf(*whole) <= mostOfSeveral) {
    return {static_cast<std::uint8_t>(linesBetween(*whole, agent)),
            static_cast<std::uint8_t>(lengthOf(*whole))};
  }
  return {0, static_cast<std::uint8_t>(std::min(lengthOf(agent), mostOfOne))};
}

Name ModelTree::memberName(const ModelElement& container, std::size_t index) {
  Name name;
  name.shared_ = container.declaration_;
  name.index_ = index;
  name.indexed_ = true;
  return name;
}

std::uint64_t ModelTree::pathHash(const ModelElement& element) {
  const auto hash = combineHash(element.owner_->pathHash_, element.declaration_->hash);
  return element.indexed_ ? combineHash(hash, element.index()) : hash;
}

std::uint64_t ModelTree::seedOf(const ModelElement& element, std::uint64_t stream) {
  return combineHash(combineHash(schedulerOf(*element.owner_).model().seed, pathHash(element)),
                     stream);
}

Name ModelTree::islandName(const ModelElement& container, std::optional<std::size_t> index,
                           IslandState& island) {
  Name name = memberName(container, index.value_or(0));
  name.indexed_ = index.has_value();
  name.island_ = &island;
  return name;
}

void ModelTree::noteIslandsIn(AgentBase& agent) {
  for (AgentBase* above = &agent; above != nullptr && !above->holdsIslands_;
       above = above->owner_) {
    above->holdsIslands_ = true;
  }
}

std::string ModelTree::pathOf(const ModelElement& element, Indices indices) {
  std::vector<std::string> upwards;
  std::string_view fold = indices == Indices::removed ? "removed" : "*";
  for (const auto* step = &element; step->owner_ != nullptr; step = step->owner_) {
    const bool agent = isAgent(*step);
    if (agent && indices == Indices::removed && isOutermost(agentOf(*step)))
      indices = Indices::shown;
    std::string& text = upwards.emplace_back(step->declaration_->name);
    if (!step->indexed_) continue;
    text += agent && indices != Indices::shown ? fmt::format("[{}]", std::exchange(fold, "*"))
                                               : fmt::format("[{}]", step->index());
  }
  return fmt::format("{}", fmt::join(upwards.rbegin(), upwards.rend(), "."));
}

std::uint64_t ModelTree::familyHash(const ModelElement& element) {
  std::uint64_t hash = element.indexed_ && !isAgent(element) ? element.index() : 0;
  for (const auto* step = &element; step->owner_ != nullptr; step = step->owner_) {
    hash = combineHash(hash, step->declaration_->hash);
  }
  return hash;
}

void ModelTree::forEach(ModelElement& root, const std::function<void(ModelElement&)>& visit) {
  std::vector<ModelElement*> stack{&root};
  while (!stack.empty()) {
    ModelElement& element = *stack.back();
    stack.pop_back();
    visit(element);
    const auto before = std::ssize(stack);
    element.elementParts(stack);
    std::reverse(stack.begin() + before, stack.end());
  }
}

ModelElement* ModelTree::find(ModelElement& root, std::string_view path) {
  ModelElement* element = &root;
  std::vector<ModelElement*> parts;
  for (const PathStep& step : stepsOf(path)) {
    parts.clear();
    if (isAgent(*element)) element->elementParts(parts);
    const auto part = std::ranges::find(
        parts, step.name, [](const ModelElement* one) -> std::string_view { return nameOf(*one); });
    if (part == parts.end()) return nullptr;
    element = *part;
    if (step.brackets.empty()) continue;
    const auto index = step.index();
    element = index ? element->elementAt(*index) : nullptr;
    if (element == nullptr) return nullptr;
  }
  return element;
}

void ModelTree::link(ModelElement& element) {
  AgentBase& owner = *element.owner_;
  ModelElement* first = owner.firstPart_;
  if (first == nullptr) {
    owner.firstPart_ = &element;
    element.place_.siblings = {&element, &element};
    return;
  }

  const Declaration& mine = *element.declaration_;
  auto* names = owner.attachments_.find<PartNames>();
  bool taken = false;
  if (names == nullptr) {
    std::size_t count = 0;
    for (const auto* part = first; count++ == 0 || part != first;
         part = part->place_.siblings.next) {
      taken |= part->declaration_->hash == mine.hash && part->declaration_->name == mine.name;
    }
    if (count > fewParts) {
      names = &owner.attachments_.get<PartNames>();
      std::vector<ModelElement*> parts;
      owner.elementParts(parts);
      for (const auto* part : parts) names->all.insert(part->declaration_->name);
    }
  }
  if (names != nullptr) taken = !names->all.insert(mine.name).second;
  if (taken) {
    const auto within = owner.path();
    owner.elementRefuse(fmt::format("{}{}{} exists already ({}:{}); give each part its own name",
                                    within, within.empty() ? "" : ".", mine.name,
                                    mine.where.file_name(), mine.where.line()));
  }

  ModelElement* last = std::exchange(first->place_.siblings.previous, &element);
  last->place_.siblings.next = &element;
  element.place_.siblings = {last, first};
}

void ModelTree::unlink(ModelElement& element) {
  AgentBase& owner = *element.owner_;
  const auto [previous, next] = element.place_.siblings;
  previous->place_.siblings.next = next;
  next->place_.siblings.previous = previous;
  if (owner.firstPart_ == &element) owner.firstPart_ = next == &element ? nullptr : next;
  if (auto* names = owner.attachments_.find<PartNames>()) names->all.erase(nameOf(element));
}

}  // namespace skerry::detail
