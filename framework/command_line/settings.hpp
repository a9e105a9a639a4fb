#pragma once

#include <skerry/error.hpp>
#include <span>
#include <string>

#include "invocation.hpp"

namespace skerry::detail {

/// A value for a parameter, or a sweep of it.
struct Setting {
  std::string path;
  std::string value;
  /// The file and line, or nothing for the command line.
  std::string origin;
  std::vector<ParameterValue> swept;
};

/// Adds "PATH=VALUES" to the settings of one source. Throws an `Error` that says what is wrong with
/// the text, or that they have too many sweeps.
void addSweep(std::vector<Setting>& settings, std::string_view text, std::string origin = {});

/// Adds the settings of one file or of the command line. They replace all that they cover from
/// earlier sources. Among themselves the last for a path wins, a sweep wins over one
/// value, and an index wins over `[*]`.
void applySettings(Invocation& call, std::span<const Setting> settings);

/// `problem`, led by the file and line of the setting for `path` if it came from a file.
std::string withOrigin(const Invocation& call, const std::string& path, std::string_view problem);

/// The text of `fault`, led by the file and line of the setting that caused it, if there is one.
std::string withOrigin(const Invocation& call, const OptionError& fault);

/// Names each of `paths` as a setting that no parameter took.
void complainOfUnused(std::string_view program, const Invocation& call,
                      std::span<const std::string> paths);

}  // namespace skerry::detail
