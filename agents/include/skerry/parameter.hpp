#pragma once

#include <functional>
#include <skerry/detail/agent_base.hpp>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/parameter_value.hpp>

namespace skerry {

/// A parameter of a model, as `--help` lists it.
struct ParameterInfo {
  std::string path;   ///< with `[*]` for the indices of members
  std::string value;  ///< in a population, that of the first member
  std::string description;
};

namespace detail {

/// The part of `Parameter` that does not depend on its type.
class ParameterBase : public ModelElement {
public:
  /// The value as a setting would give it.
  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] const char* description() const { return description_; }

protected:
  ParameterBase(AgentBase* owner, const Name& name, const char* about)
      : ModelElement{owner, name}, description_{about} {}

  /// Gives `read` the text of the setting or default that applies, if there is one.
  void applySetting(const std::function<void(std::string_view)>& read);

private:
  const char* description_;
};

}  // namespace detail

/// A value that can be set from outside, by `--set` or `Options::parameters`. It is fixed when it
/// is constructed, so the rest of its owner's constructor can read it. `T` is a number, a bool, an
/// enum, a `std::string`, a `Date`, or a type with `parse` and `toString` such as
/// `Time` and `Rate`.
template <class T>
class Parameter final : public detail::ParameterBase {
  static_assert(detail::ParameterType<T>,
                "skerry: a parameter is a number, bool, enum, std::string, Time, Rate or Date, or "
                "has `static T parse(std::string_view)` and `toString()`");

public:
  /// `description` is a string literal, for `--help`.
  Parameter(detail::AgentBase* owner, const Name& name, T defaultValue,
            const char* description = "")
      : ParameterBase{owner, name, description}, value_(std::move(defaultValue)) {
    if constexpr (detail::ParameterType<T>) {
      applySetting([this](std::string_view given) { value_ = detail::parseParameter<T>(given); });
    }
  }

  const T& operator*() const { return value_; }
  const T* operator->() const { return &value_; }

  [[nodiscard]] std::string text() const override {
    if constexpr (detail::ParameterType<T>) return detail::printParameter(value_);
    return {};
  }

private:
  T value_;
};

/// Gives a parameter of a descendant in the same island another default, as in
/// `ParameterDefault fast{this, "tills[*].speed", 2.5};`. Declare it before that child. An outer
/// agent's default wins over an inner one's, and a setting from outside wins over both.
struct ParameterDefault {
  ParameterDefault(detail::AgentBase* owner, std::string_view path, const ParameterValue& value);
};

}  // namespace skerry
