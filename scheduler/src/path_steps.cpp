#include <skerry/detail/path_steps.hpp>
#include <skerry/detail/text.hpp>

namespace skerry::detail {

std::optional<std::size_t> PathStep::index() const {
  if (!brackets.ends_with(']')) return std::nullopt;
  return numberIn<std::size_t>(brackets.substr(1, brackets.size() - 2));
}

std::vector<PathStep> stepsOf(std::string_view path) {
  std::vector<PathStep> steps;
  for (std::size_t from = 0; from <= path.size();) {
    const auto step = path.substr(from, path.find('.', from) - from);
    from += step.size() + 1;
    const auto name = step.substr(0, step.find('['));
    steps.push_back({name, step.substr(name.size())});
  }
  return steps;
}

}  // namespace skerry::detail
