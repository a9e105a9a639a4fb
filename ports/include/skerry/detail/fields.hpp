#pragma once

#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

// Questions about the fields of a plain struct, asked by trying to initialise it. None of them
// fails to compile, whatever the struct holds.

#define SKERRY_BEGIN_PROBE                                               \
  _Pragma("GCC diagnostic push")                                         \
      _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") \
          _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"")         \
              _Pragma("GCC diagnostic ignored \"-Wconversion\"")
#define SKERRY_END_PROBE _Pragma("GCC diagnostic pop")

namespace skerry::detail {

template <class T>
concept PlainStruct = std::is_aggregate_v<T> && std::is_class_v<T>;

/// Converts to anything, and refuses to where `Test<Field>::value` is false. It refuses by a
/// private function, so that the compiler does not go on to try the field's own fields, as Clang
/// does after a deleted one. Neither is ever called; the bodies keep Clang from missing them.
template <template <class> class Test>
struct FieldIf {
  using IsFieldProbe = void;
  template <class Field>
    requires Test<Field>::value
  operator Field() const {
    std::abort();
  }

private:
  template <class Field>
    requires(!Test<Field>::value)
  operator Field() const {
    std::abort();
  }
};

template <class>
struct Always : std::true_type {};

template <class T, class Initialiser, std::size_t... I>
constexpr bool takes(std::index_sequence<I...> /*fields*/) {
  SKERRY_BEGIN_PROBE
  return requires { T{(void(I), Initialiser{})...}; };
  SKERRY_END_PROBE
}

inline constexpr std::size_t mostFields = 64;

/// How many initialisers `T` takes at most: one for each base, field and element of a C array.
template <class T, std::size_t count = 0, bool found = false>
constexpr std::size_t initialiserCount() {
  if constexpr (count > mostFields) {
    return found ? count : 0;
  } else if constexpr (takes<T, FieldIf<Always>>(std::make_index_sequence<count>{})) {
    return initialiserCount<T, count + 1, true>();
  } else if constexpr (found) {
    return count - 1;
  } else {
    return initialiserCount<T, count + 1, false>();
  }
}

template <class T, template <class> class Test>
constexpr bool everyField() {
  constexpr std::size_t count = initialiserCount<T>();
  if constexpr (count == 0 || count > mostFields) {
    return true;
  } else {
    return takes<T, FieldIf<Test>>(std::make_index_sequence<count>{});
  }
}

template <class T>
struct Components : std::false_type {};
template <template <class...> class Product, class... Parts>
  requires std::is_same_v<Product<Parts...>, std::tuple<Parts...>> ||
           std::is_same_v<Product<Parts...>, std::variant<Parts...>>
struct Components<Product<Parts...>> : std::true_type {
  template <template <class> class Test>
  static constexpr bool all = (Test<Parts>::value && ...);
};
template <class A, class B>
struct Components<std::pair<A, B>> : Components<std::tuple<A, B>> {};

/// Puts `Question::holds` to the parts of a type. `Within` are the types that are being asked about
/// already, which a recursive type meets again.
template <class Question, class... Within>
struct ForParts {
  template <class Part>
  struct Test
      : std::bool_constant<Question::template holds<std::remove_const_t<Part>, Within...>()> {};
};

}  // namespace skerry::detail
