#pragma once

#include <span>
#include <string>
#include <string_view>

#include "invocation.hpp"

namespace skerry::detail {

/// An option that is `--NAME VALUE` on the command line and `NAME = VALUE` in a file.
struct RunOption {
  enum class Scope : std::uint8_t {
    results,  ///< it decides the results of a run
    run,      ///< it does not, but all processes of a run must have the same value
    process,  ///< each may have its own
  };

  std::string_view name;
  /// Stands for the value in the help. A switch has none, and reads "true" when it is given.
  std::string_view placeholder;
  std::string_view description;
  /// Throws an `Error` that says what is wrong with the text.
  void (*read)(Invocation& call, std::string_view text);
  /// The value for the help, or nothing.
  std::string (*show)(const Invocation& call);
  Scope scope = Scope::results;
};

/// Every such option, in the order of the help.
std::span<const RunOption> runOptions();

}  // namespace skerry::detail
