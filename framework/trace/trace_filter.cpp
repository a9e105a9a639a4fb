#include "trace_filter.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "results/path_family.hpp"

namespace skerry::detail {

bool liesIn(std::string_view path, std::string_view pattern) {
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = path.find_first_of(".[", end + 1);
    if (covers(pattern, path.substr(0, end))) return true;
  }
  return false;
}

void checkFilter(const TraceOptions& options) {
  if (options.until < std::max(options.from, Time{})) {
    throw OptionError{fmt::format("the trace would end at {}, before it begins at {}",
                                  options.until, std::max(options.from, Time{}))};
  }
  for (const std::string& path : options.paths) {
    // The stars go with the indices, so any that is left stands elsewhere.
    const std::string plain = boost::replace_all_copy(path, "[*]", "[0]");
    if (plain.empty() || plain.ends_with('.') || plain.find('*') != std::string::npos) {
      throw OptionError{
          fmt::format("cannot trace {}: a path is written as in \"shop.tills[*].in\", and takes "
                      "all that lies in what it names",
                      inQuotes(path))};
    }
  }
}

}  // namespace skerry::detail
