#include <algorithm>
#include <exception>
#include <skerry/detail/lifecycle.hpp>
#include <skerry/detail/model_tree.hpp>

namespace skerry::detail {
namespace {

// Starting a large model needs long lists, and running it does not.
void clearAndShrink(std::vector<ModelElement*>& list) {
  list.clear();
  if (list.capacity() > 4096) list.shrink_to_fit();
}

}  // namespace

void Lifecycle::enlist(Errands& list, ModelElement& element) {
  list.push_back(&element);
  ++element.errands_;
}

ModelElement* Lifecycle::strike(ModelElement*& entry) {
  if (entry != nullptr) --entry->errands_;
  return std::exchange(entry, nullptr);
}

void Lifecycle::startLater(ModelElement& element) {
  enlist(added_, element);
  element.phase_ = ModelElement::ElementPhase::added;
  unsettle();
}

void Lifecycle::startNow(AgentBase& agent) {
  ModelElement* root = &agent;
  while (root->phase_ == ModelElement::ElementPhase::built) root = root->owner_;
  start(*root);
}

void Lifecycle::start(ModelElement& root) {
  const std::size_t base = steps_.size();
  if (AgentBase* agent = root.elementAsAgent()) {
    plan(*agent);
  } else {
    planStep(steps_, root);
  }
  takeSteps(base);
}

bool Lifecycle::planStep(Errands& list, ModelElement& element) {
  if (ModelTree::hasBegun(element)) return false;
  element.phase_ = ModelElement::ElementPhase::starting;
  enlist(list, element);
  return true;
}

// The steps are the events, parents' before children's, and then the agents, children first.
void Lifecycle::plan(AgentBase& root) {
  const auto base = std::ssize(steps_);
  walk_.push_back(&root);
  while (!walk_.empty()) {
    ModelElement* agent = walk_.back();
    walk_.pop_back();
    if (agent == nullptr) {  // the children of the agent under this mark are done
      agents_.push_back(walk_.back());
      walk_.pop_back();
      continue;
    }
    if (!planStep(walk_, *agent)) continue;
    walk_.push_back(nullptr);
    const auto firstChild = std::ssize(walk_);
    agent->elementParts(parts_);
    for (ModelElement* part : parts_) {
      if (part->elementAsAgent() != nullptr) {
        walk_.push_back(part);
      } else if (part->needsStart_) {
        planStep(steps_, *part);
      } else {
        part->elementParts(walk_);
      }
    }
    parts_.clear();
    std::reverse(walk_.begin() + firstChild, walk_.end());
  }
  clearAndShrink(walk_);
  steps_.insert(steps_.end(), agents_.begin(), agents_.end());
  clearAndShrink(agents_);
  std::reverse(steps_.begin() + base, steps_.end());
}

void Lifecycle::takeSteps(std::size_t downTo) {
  while (steps_.size() > downTo) {
    ModelElement* element = strike(steps_.back());
    steps_.pop_back();
    if (element == nullptr || ModelTree::isStopped(*element)) continue;
    element->phase_ = ModelElement::ElementPhase::started;
    scheduler_->runAs(*element, [&] { element->elementStart(); });
  }
}

void Lifecycle::stop(AgentBase& root) {
  const bool nested = !farewells_.empty();
  ModelTree::forEach(root, [this](ModelElement& element) {
    if (ModelTree::isStopped(element)) return;
    const bool begun = ModelTree::hasBegun(element);
    element.phase_ = ModelElement::ElementPhase::stopped;
    element.elementStop();
    // A model that is destroyed before it starts owes nobody a call.
    if (element.elementAsAgent() != nullptr && (begun || !scheduler_->isClosing())) {
      enlist(farewells_, element);
    }
  });

  // What a farewell removes takes its turn after it, so that a chain of them needs no stack.
  if (nested) return;
  std::exception_ptr firstFailure;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (std::size_t i = 0; i < farewells_.size(); ++i) {
    ModelElement* agent = strike(farewells_[i]);
    try {
      if (agent != nullptr) scheduler_->runAs(*agent, [&] { agent->elementFarewell(); });
    } catch (...) {
      if (!firstFailure) firstFailure = std::current_exception();
    }
  }
  farewells_.clear();
  if (firstFailure) std::rethrow_exception(firstFailure);
}

void Lifecycle::sweepLater(ModelElement& element) {
  enlist(toSweep_, element);
  unsettle();
}

void Lifecycle::tellReadersLater(ModelElement& element) {
  enlist(changed_, element);
  unsettle();
}

void Lifecycle::tellReaders() {
  // Only a chain of readers, each making another change, can be endless.
  const std::size_t changedByEvent = changed_.size();
  for (std::size_t i = 0; i < changed_.size(); ++i) {
    if (changed_[i] == nullptr) continue;
    if (i >= changedByEvent) scheduler_->countSpin(*changed_[i]);
    changed_[i]->elementTellReaders();
    strike(changed_[i]);
    startAdded();
  }
  clearAndShrink(changed_);
}

void Lifecycle::retire(std::shared_ptr<void> object) {
  retired_.push_back(std::move(object));
  unsettle();
}

void Lifecycle::forget(ModelElement& element) noexcept {
  for (Errands* list : {&added_, &steps_, &toSweep_, &farewells_, &changed_}) {
    for (auto entry = list->rbegin(); entry != list->rend() && element.errands_ != 0; ++entry) {
      if (*entry == &element) strike(*entry);
    }
  }
}

void Lifecycle::forgetAll() noexcept {
  for (Errands* list : {&added_, &steps_, &toSweep_, &changed_}) {
    std::ranges::for_each(*list, strike);
    list->clear();
  }
  retired_.clear();
}

void Lifecycle::startAdded() {
  takeSteps(0);
  // Only a chain of starts, each adding another agent, can be endless.
  const std::size_t addedByEvent = added_.size();
  for (std::size_t i = 0; i < added_.size(); ++i) {
    if (added_[i] == nullptr) continue;
    if (i >= addedByEvent) scheduler_->countSpin(*added_[i]);
    start(*strike(added_[i]));
  }
  clearAndShrink(added_);
  clearAndShrink(steps_);
}

void Lifecycle::unsettle() {
  settled_ = false;
  scheduler_->alert();
}

void Lifecycle::settle() {
  while (!settled_) {
    startAdded();
    if (!changed_.empty()) tellReaders();
    if (!farewells_.empty()) return;  // we are inside an onDestroy, whose agent must stay
    settled_ = true;
    sweeping_ = true;
    for (ModelElement*& entry : toSweep_) {
      if (entry != nullptr && ModelTree::isStopped(*entry)) strike(entry);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): a destructor may remove more
    for (std::size_t i = 0; i < toSweep_.size(); ++i) {
      if (ModelElement* element = strike(toSweep_[i])) element->elementSweep();
    }
    toSweep_.clear();
    std::exchange(retired_, {}).clear();
    sweeping_ = false;
  }
}

}  // namespace skerry::detail
