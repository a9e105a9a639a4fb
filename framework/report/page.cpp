#include "page.hpp"

#include <openssl/evp.h>

#include <boost/algorithm/hex.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "page_assets.hpp"

namespace skerry::detail {
namespace {

// How a Content-Security-Policy names the one script or style that has this digest.
std::string policySource(std::string_view sha256) {
  std::vector<unsigned char> digest;
  boost::algorithm::unhex(sha256, std::back_inserter(digest));
  std::vector<unsigned char> base64(2 * digest.size());
  const int size = EVP_EncodeBlock(base64.data(), digest.data(), static_cast<int>(digest.size()));
  return "'sha256-" + std::string{base64.begin(), base64.begin() + size} + "'";
}

// Only "<" can end a script element or change how it is read. JSON has it only inside strings,
// where an escape means the same.
void writeDataBlock(std::ostream& out, std::string_view name, std::string_view json) {
  out << R"(<script type="application/json" id=")" << name << R"(-data">)";
  if (json.empty()) json = "null";
  for (auto at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    out << json.substr(0, at) << "\\u003c";
    json.remove_prefix(at + 1);
  }
  out << json << "</script>\n";
}

}  // namespace

void writePage(std::ostream& out, const PageData& data) {
  out << "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )"
      << "base-uri 'none'; form-action 'none'; style-src " << policySource(pageAssets.styleSha256)
      << "; script-src " << policySource(pageAssets.librariesSha256) << ' '
      << policySource(pageAssets.scriptSha256) << "\">\n"
      << "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      << "<title>Simulation report</title>\n"
      << "<style>" << pageAssets.style << "</style>\n</head>\n<body>\n"
      << pageAssets.body;
  writeDataBlock(out, "summary", data.summary);
  writeDataBlock(out, "picture", data.picture);
  writeDataBlock(out, "sequence", data.sequence);
  out << "<script>" << pageAssets.libraries << "</script>\n"
      << "<script type=\"module\">" << pageAssets.script << "</script>\n</body>\n</html>\n";
}

}  // namespace skerry::detail
