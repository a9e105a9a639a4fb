#include <fmt/format.h>

#include <locale>
#include <skerry/detail/print.hpp>
#include <skerry/detail/text.hpp>
#include <sstream>
#include <unordered_map>

namespace skerry::detail {
namespace {

constexpr std::size_t mostPrintedParts = 32;
constexpr std::size_t longestPrinted = 4000;
constexpr int deepestPrinted = 12;

// "Box<int>" for "shop::(anonymous namespace)::Box<int>".
std::string findUnqualifiedName(const std::type_info& type) {
  const std::string name = nameOf(type);
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name[at] == '<' || name[at] == '(') ++depth;
    if (name[at] == '>' || name[at] == ')') --depth;
    if (name[at] == ':' && depth == 0) start = at + 1;
  }
  return name.substr(start);
}

// A trace prints millions of messages, and to demangle a name takes longer than all the rest.
const std::string& unqualifiedName(const std::type_info& type) {
  thread_local std::unordered_map<const std::type_info*, std::string> known;
  std::string& name = known[&type];
  if (name.empty()) name = findUnqualifiedName(type);
  return name;
}

std::string_view fieldNameIn(std::string_view signature) {
  signature = signature.substr(0, signature.find_last_not_of(")]") + 1);
  return signature.substr(signature.find_last_of(":.") + 1);
}

}  // namespace

std::string Printer::textOf(Print print, const void* value) {
  Printer out;
  print(out, value);
  return std::move(out.text_);
}

std::string textOf(MessageRef message) {
  return message.type != nullptr ? Printer::textOf(message.type->print, message.object) : "nothing";
}

void Printer::word(std::string_view text) { text_ += text; }
void Printer::quoted(std::string_view text) { text_ += inQuotes(text); }
void Printer::character(char value) { text_ += fmt::format("{:?}", value); }
void Printer::number(long long value) { text_ += fmt::to_string(value); }
void Printer::number(unsigned long long value) { text_ += fmt::to_string(value); }
void Printer::number(float value) { text_ += fmt::to_string(value); }
void Printer::number(double value) { text_ += fmt::to_string(value); }

void Printer::streamed(void (*write)(std::ostream&, const void*), const void* value) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  try {
    write(out, value);
  } catch (const std::exception& failure) {
    // To look at a run must not make it fail.
    out << "(printing failed: " << failure.what() << ')';
  }
  text_ += out.view();
}

void Printer::opaque(const std::type_info& type) {
  text_.append(unqualifiedName(type)).append("{...}");
}

void Printer::held(MessageRef message) {
  if (message.type == nullptr) return word("nothing");
  pointee(message.type->print, message.object);
}

void Printer::pointee(Print print, const void* value) {
  if (depth_ >= deepestPrinted) return word("...");
  ++depth_;
  print(*this, value);
  --depth_;
}

void Printer::open(const std::type_info* type) {
  if (type != nullptr) text_ += unqualifiedName(*type);
  text_ += '{';
}

bool Printer::part(std::size_t index, Print print, const void* value, const char* signature) {
  if (index != 0) text_ += ", ";
  if (index == mostPrintedParts || text_.size() > longestPrinted) {
    text_ += "...";
    return false;
  }
  if (*signature != '\0') text_.append(fieldNameIn(signature)).append(": ");
  pointee(print, value);
  return true;
}

void Printer::close() { text_ += '}'; }

}  // namespace skerry::detail
