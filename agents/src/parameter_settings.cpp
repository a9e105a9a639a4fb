#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <skerry/detail/model_tree.hpp>
#include <skerry/detail/parameter_catalog.hpp>
#include <skerry/detail/parameter_settings.hpp>
#include <skerry/detail/path_steps.hpp>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {

void ParameterSettings::add(std::string_view path, std::string value) {
  const auto refusal = [path](std::string_view cause) {
    return OptionError{
        fmt::format("{} is not the path of a parameter: {}; write it like "
                    "shop.servers or shop.tills[*].speed",
                    inQuotes(path), cause)};
  };
  std::size_t node = 0;
  std::string family;
  for (const PathStep& step : stepsOf(path)) {
    const auto [name, brackets] = step;
    if (name.empty()) throw refusal("a name is missing");
    if (name.find_first_of("]*") != std::string_view::npos) {
      throw refusal("only an index can be a *, in brackets");
    }
    std::size_t index = brackets.empty() ? noIndex : anyIndex;
    if (!brackets.empty() && brackets != "[*]") {
      index = step.index().value_or(anyIndex);
      if (index >= anyIndex) throw refusal("an index is a number or a *, in brackets");
    }
    family += fmt::format("{}{}{}", family.empty() ? "" : ".", name, brackets.empty() ? "" : "[*]");
    const auto [branch, isNew] =
        nodeByBranch_.try_emplace({node, hashText(name), index}, settingByNode_.size());
    if (isNew) settingByNode_.push_back(nullptr);
    node = branch->second;
  }
  if (settingByNode_[node] == nullptr) settingByNode_[node] = &settings_.emplace_back();
  Setting& setting = *settingByNode_[node];
  setting.path = path;
  setting.family = std::move(family);
  setting.value = std::move(value);
}

const ParameterSettings::Setting* ParameterSettings::take(const ModelElement& parameter,
                                                          const AgentBase* base) {
  std::vector<const ModelElement*> upwards;
  for (const auto* step = &parameter; step != base && ModelTree::ownerOf(*step) != nullptr;
       step = ModelTree::ownerOf(*step)) {
    upwards.push_back(step);
  }
  return takeBelow(0, upwards);
}

const ParameterSettings::Setting* ParameterSettings::takeBelow(
    std::size_t node, std::span<const ModelElement* const> upwards) {
  if (upwards.empty()) {
    Setting* setting = settingByNode_[node];
    if (setting != nullptr) setting->used.store(true, std::memory_order_relaxed);
    return setting;
  }
  const ModelElement& step = *upwards.back();
  const auto follow = [&](std::size_t index) {
    const auto branch = nodeByBranch_.find({node, ModelTree::nameHashOf(step), index});
    return branch == nodeByBranch_.end()
               ? nullptr
               : takeBelow(branch->second, upwards.first(upwards.size() - 1));
  };
  if (!ModelTree::isIndexed(step)) return follow(noIndex);
  const Setting* narrow = follow(step.index());
  const Setting* wide = follow(anyIndex);
  return narrow != nullptr ? narrow : wide;
}

std::vector<std::string> ParameterSettings::unusedPaths() const {
  std::vector<std::string> paths;
  for (const Setting& setting : settings_) {
    if (!setting.used) paths.push_back(setting.path);
  }
  return paths;
}

void ParameterSettings::useAllBut(const std::vector<std::string>& unused) {
  const std::set<std::string_view> paths{unused.begin(), unused.end()};
  for (Setting& setting : settings_) {
    if (!paths.contains(setting.path)) setting.used = true;
  }
}

std::string ParameterSettings::findUnknown(const ParameterCatalog& catalog,
                                           const std::string& prefix) const {
  for (const Setting& setting : settings_) {
    if (setting.used) continue;
    const std::string family = prefix + setting.family;
    const auto leadsInto = [&](const auto& container) {
      const auto& [path, hasMembers] = container;
      return !hasMembers && family.starts_with(path + ".");
    };
    if (catalog.parameters.contains(family) || std::ranges::any_of(catalog.containers, leadsInto))
      continue;
    std::vector<std::string> paths;
    paths.reserve(catalog.parameters.size());
    for (const auto& parameter : catalog.parameters)
      paths.push_back(parameter.first.substr(prefix.size()));
    return fmt::format("there is no parameter {}; {}", inQuotes(setting.path),
                       suggestionFor(setting.family, paths));
  }
  return {};
}

}  // namespace skerry::detail
