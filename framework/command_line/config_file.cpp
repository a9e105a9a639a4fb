// CLI11 2.1's own reader has no line numbers, and misreads silently: it cuts a value at a # inside
// quotes, splits it at spaces and commas, skips short lines and takes a lone word for "true".

#include "config_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "results/utf8.hpp"
#include "run_options.hpp"
#include "settings.hpp"

namespace skerry::detail {
namespace {

using Text = std::string_view;

constexpr std::size_t mostMebibytes = 64;
constexpr Text byteOrderMark = "\uFEFF";
constexpr Text noBreakSpace = "\u00A0";
constexpr Text commentMarks = "#;";
constexpr Text blanks = " \t";
constexpr std::array<Text, 6> typographicQuotes{"“", "”", "„", "‘", "’", "«"};

std::string readFile(const std::string& file) {
  const auto refusal = [&file](Text cause) {
    return OptionError{fmt::format("--config: cannot read {}: {}", inQuotes(file), cause)};
  };
  std::ifstream in{file, std::ios::binary};
  std::string content;
  for (std::array<char, 1 << 16> block{}; in;) {
    in.read(block.data(), block.size());
    content.append(block.data(), static_cast<std::size_t>(in.gcount()));
    if (content.size() > mostMebibytes << 20) {
      throw refusal(fmt::format("it is larger than {} MiB", mostMebibytes));
    }
  }
  if (!in.eof()) throw refusal(std::strerror(errno));
  return content;
}

Text takeLine(Text& rest) {
  const Text line = rest.substr(0, rest.find_first_of("\r\n"));
  rest.remove_prefix(line.size());
  if (rest.starts_with('\r')) rest.remove_prefix(1);
  if (rest.starts_with('\n')) rest.remove_prefix(1);
  return line;
}

bool isOneOf(char letter, Text letters) { return letters.find(letter) != Text::npos; }

bool isBlankOrComment(Text text) {
  text = trimmed(text);
  return text.empty() || isOneOf(text.front(), commentMarks);
}

Text withoutComment(Text text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!isOneOf(text[at], commentMarks) || !isOneOf(text[at - 1], blanks)) continue;
    if (at + 1 < text.size() && !isOneOf(text[at + 1], blanks)) {
      throw Error{
          fmt::format("{} may or may not be a comment; put a space after the {} if it is, "
                      "or else the value in quotes",
                      inQuotes(text.substr(at)), text[at])};
    }
    return trimmed(text.substr(0, at));
  }
  return trimmed(text);
}

Text parseUnquoted(Text text) {
  const Text value = withoutComment(text);
  if (value.find(noBreakSpace) != Text::npos) {
    throw Error{fmt::format("{} has a no-break space; retype it, or put the value in quotes",
                            inQuotes(value))};
  }
  return value;
}

Text parseValue(Text text) {
  const Text value = trimmed(text);
  if (std::ranges::any_of(typographicQuotes, [&](Text mark) { return value.starts_with(mark); })) {
    throw Error{"the value starts with a typographic quote; use \" or ' around it"};
  }
  if (value.empty() || !isOneOf(value.front(), "\"'")) return parseUnquoted(text);
  const auto end = value.find(value.front(), 1);
  if (end == Text::npos) throw Error{fmt::format("the closing {} is missing", value.front())};
  if (const Text after = value.substr(end + 1); !isBlankOrComment(after)) {
    throw Error{fmt::format("{} follows the closing quote", inQuotes(trimmed(after)))};
  }
  return value.substr(1, end - 1);
}

void checkEncoding(Text text) {
  if (text.find('\0') != Text::npos || asUtf8(text) != text) {
    throw Error{"this is not UTF-8 text; save the file as UTF-8, not as UTF-16 or a code page"};
  }
}

// What a line sets, which no other line of the file may.
std::string subjectOf(const std::string& key, Text value) {
  if (key == "trace-path" || key == "show") return fmt::format("{} {}", key, value);
  const auto equals = value.find('=');
  const Text path = equals == Text::npos ? Text{} : trimmed(value.substr(0, equals));
  if (key == "sweep" && !path.empty()) return std::string{path};
  return key == "precision" && !path.empty() ? fmt::format("precision of {}", path) : key;
}

class ConfigReader {
public:
  explicit ConfigReader(Invocation& call) : call_{&call} {}

  void read(const std::string& file) {
    const std::string& content = call_->configTexts.emplace_back(readFile(file));
    for (Text rest = content; !rest.empty();) {
      origin_ = fmt::format("{}:{}", file, ++line_);
      try {
        readLine(takeLine(rest));
      } catch (const Error& fault) {
        throw OptionError{fmt::format("{}: {}", origin_, fault.what())};
      }
    }
    applySettings(*call_, settings_);
  }

private:
  void readLine(Text line) {
    if (line.starts_with(byteOrderMark)) line.remove_prefix(byteOrderMark.size());
    line = trimmed(line);
    // A comment in another 8-bit encoding does no harm. Zero bytes are the sign of UTF-16.
    if (isBlankOrComment(line) && line.find('\0') == Text::npos) return;
    checkEncoding(line);
    if (line.starts_with('[')) {
      readSection(withoutComment(line));
    } else {
      readEntry(line);
    }
  }

  void readSection(Text header) {
    if (!header.ends_with(']') || trimmed(header.substr(1)).size() == 1) {
      throw Error{fmt::format("{} is not a section; write it like [shop] or [shop.tills[*]]",
                              inQuotes(header))};
    }
    prefix_ = fmt::format("{}.", trimmed(header.substr(1, header.size() - 2)));
  }

  void readEntry(Text line) {
    const auto equals = line.find('=');
    if (equals == Text::npos || equals == 0) {
      throw Error{
          fmt::format("{} is not NAME = VALUE, a [section] or a # comment", inQuotes(line))};
    }
    const std::string key = prefix_ + std::string{trimmed(line.substr(0, equals))};
    const Text value = parseValue(line.substr(equals + 1));
    if (const auto [earlier, isNew] = lineByKey_.try_emplace(subjectOf(key, value), line_);
        !isNew) {
      throw Error{
          fmt::format("{} is already set in line {}", inQuotes(earlier->first), earlier->second)};
    }
    if (key == "sweep") {
      addSweep(settings_, value, origin_);
    } else if (key.find('.') == std::string::npos) {
      readOption(key, value);
    } else {
      settings_.push_back({key, std::string{value}, origin_});
    }
  }

  void readOption(Text name, Text value) {
    std::vector<std::string> names{"sweep"};
    for (const RunOption& option : runOptions()) {
      if (option.name == name) return option.read(*call_, value);
      names.emplace_back(option.name);
    }
    throw Error{
        fmt::format("there is no option {}; {} (a parameter needs its whole path, or a [section])",
                    inQuotes(name), suggestionFor(name, names))};
  }

  Invocation* call_;
  std::size_t line_ = 0;
  std::string origin_;
  std::string prefix_;
  std::map<std::string, std::size_t> lineByKey_;
  std::vector<Setting> settings_;
};

}  // namespace

void applyConfigFile(Invocation& call, const std::string& file) { ConfigReader{call}.read(file); }

}  // namespace skerry::detail
