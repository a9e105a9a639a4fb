#pragma once

#include <skerry/detail/fields.hpp>

// Boost.PFR does this too, but fails to compile for a struct with a base, a C array or a bit-field,
// and any struct may be a message.

namespace skerry::detail {

template <class T>
struct IsBaseOf {
  template <class Field>
  struct Not : std::bool_constant<!std::is_base_of_v<Field, T> && !std::is_union_v<Field>> {};
};

/// Whether `T` can be initialised with `{}` between these numbers of other initialisers.
template <class T, std::size_t... Before, std::size_t... After>
constexpr bool takesBraces(std::index_sequence<Before...> /*before*/,
                           std::index_sequence<After...> /*after*/) {
  SKERRY_BEGIN_PROBE
  return requires {
    T{(void(Before), FieldIf<Always>{})..., {}, (void(After), FieldIf<Always>{})...};
  };
  SKERRY_END_PROBE
}

template <class T, std::size_t before, std::size_t after>
constexpr bool takesBraces() {
  return takesBraces<T>(std::make_index_sequence<before>{}, std::make_index_sequence<after>{});
}

/// A C array takes one `{}` in place of several initialisers.
template <class T, std::size_t index, std::size_t count>
constexpr bool isArrayAt() {
  if constexpr (takesBraces<T, index, count - index - 1>()) {
    return false;
  } else {
    return []<std::size_t... After>(std::index_sequence<After...>) {
      return (takesBraces<T, index, After>() || ...);
    }(std::make_index_sequence<count - index - 1>{});
  }
}

inline constexpr std::size_t mostVisitedFields = 32;

/// Whether `visitFields` can take a `T` apart: it has up to 32 public fields, and no base, union,
/// C array, reference or const field.
template <class T>
constexpr bool hasVisibleFields() {
  // NOLINTBEGIN(bugprone-branch-clone): each test compiles only if those before it have passed
  if constexpr (!PlainStruct<T> || !std::is_move_assignable_v<T> ||
                requires { sizeof(std::tuple_size<T>); }) {
    return false;
  } else if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (constexpr std::size_t count = initialiserCount<T>();
                       count == 0 || count > mostVisitedFields) {
    return false;
  } else if constexpr (takesBraces<T, count, 0>() || !everyField<T, IsBaseOf<T>::template Not>()) {
    return false;
  } else {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return !(isArrayAt<T, I, count>() || ...);
    }(std::make_index_sequence<count>{});
  }
  // NOLINTEND(bugprone-branch-clone)
}

/// Calls `visit` with all the fields of `object`, which it must take by const reference.
template <class T, class Visit>
// NOLINTNEXTLINE(readability-function-cognitive-complexity, readability-function-size): one case a
// size
constexpr decltype(auto) visitFields(const T& object, Visit visit) {
  constexpr std::size_t count = std::is_empty_v<T> ? 0 : initialiserCount<T>();
  if constexpr (count == 0) return visit();
  // NOLINTBEGIN(readability-identifier-naming)
#define SKERRY_FIELDS(number, ...)      \
  if constexpr (count == (number)) {    \
    const auto& [__VA_ARGS__] = object; \
    return visit(__VA_ARGS__);          \
  }
  SKERRY_FIELDS(1, a)
  SKERRY_FIELDS(2, a, b)
  SKERRY_FIELDS(3, a, b, c)
  SKERRY_FIELDS(4, a, b, c, d)
  SKERRY_FIELDS(5, a, b, c, d, e)
  SKERRY_FIELDS(6, a, b, c, d, e, f)
  SKERRY_FIELDS(7, a, b, c, d, e, f, g)
  SKERRY_FIELDS(8, a, b, c, d, e, f, g, h)
  SKERRY_FIELDS(9, a, b, c, d, e, f, g, h, i)
  SKERRY_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  SKERRY_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  SKERRY_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  SKERRY_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  SKERRY_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  SKERRY_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  SKERRY_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  SKERRY_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  SKERRY_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  SKERRY_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  SKERRY_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  SKERRY_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  SKERRY_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  SKERRY_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  SKERRY_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  SKERRY_FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  SKERRY_FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  SKERRY_FIELDS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A)
  SKERRY_FIELDS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A,
                B)
  SKERRY_FIELDS(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A,
                B, C)
  SKERRY_FIELDS(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A,
                B, C, D)
  SKERRY_FIELDS(31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A,
                B, C, D, E)
  SKERRY_FIELDS(32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A,
                B, C, D, E, F)
#undef SKERRY_FIELDS
  // NOLINTEND(readability-identifier-naming)
}

/// The types of the fields, as a pointer to a tuple of them.
struct FieldTypes {
  template <class... Fields>
  std::tuple<Fields...>* operator()(const Fields&... /*fields*/) const {
    return nullptr;
  }
};

template <class T>
using FieldsOf =
    std::remove_pointer_t<decltype(visitFields(std::declval<const T&>(), FieldTypes{}))>;

}  // namespace skerry::detail
