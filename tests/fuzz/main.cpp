// usage: skerry-fuzz --TARGET CORPUS_FOLDER [LIBFUZZER_FLAG...]
//        skerry-fuzz --TARGET FILE...    repeats those inputs
//        skerry-fuzz                     lists the targets

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "targets.hpp"

namespace skerry::fuzz {
namespace {

namespace fs = std::filesystem;

void (*chosenCheck)(Input) = nullptr;

struct ScratchFolder {
  ScratchFolder() { fs::create_directory(path); }
  ~ScratchFolder() { fs::remove_all(path); }

  fs::path path = fs::temp_directory_path() / fmt::format("skerry-fuzz-{}", getpid());
};

void writeFile(const fs::path& path, Input content) {
  std::ofstream file{path, std::ios::binary};
  require((file << content).flush().good());
}

void choose(std::span<char*> args) {
  std::vector<Target> targets;
  for (const auto& some : {textTargets(), messageTargets(), reportTargets(), fileTargets()}) {
    targets.insert(targets.end(), some.begin(), some.end());
  }
  for (const Target& target : targets) {
    if (args.size() < 3 || args[1] != fmt::format("--{}", target.name)) continue;
    chosenCheck = target.check;
    if (!fs::is_directory(args[2])) return;
    for (int number = 0; const std::string& seed : target.seeds()) {
      withoutError([&] { target.check(seed); });
      writeFile(fs::path{args[2]} / fmt::format("seed{}", ++number), seed);
    }
    return;
  }
  for (const Target& target : targets) fmt::print("{}\n", target.name);
  std::exit(args.size() == 1 ? 0 : 2);
}

}  // namespace

void require(bool holds, std::source_location where) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: this does not hold\n", where.file_name(), where.line());
  std::abort();
}

fs::path scratch(std::string_view name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

std::string fileWith(std::string_view name, Input content) {
  writeFile(scratch(name), content);
  return scratch(name);
}

}  // namespace skerry::fuzz

// NOLINTBEGIN(readability-identifier-naming): the names that libFuzzer and ASan look for

// Most inputs end in an exception. The frames that those leave fill the stack on which
// AddressSanitizer looks for a use after return, and then make every call many times as slow.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  skerry::fuzz::choose({*argv, static_cast<std::size_t>(*argc)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    skerry::fuzz::chosenCheck({data, size});
  } catch (const skerry::Error& refusal) {
    // It says something, and does not echo a long input.
    const std::string_view text = refusal.what();
    skerry::fuzz::require(!text.empty() && text.size() < 4000);
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)
