#pragma once

#include <skerry/detail/visit_fields.hpp>

namespace skerry::detail {

/// A container claims to be copyable whatever it holds, and so does a struct that holds one.
struct DeeplyCopyable {
  template <class T, class... Within>
  static constexpr bool holds() {
    using Inner = ForParts<DeeplyCopyable, T, Within...>;
    if constexpr (std::is_trivially_copy_constructible_v<T> || !std::is_copy_constructible_v<T> ||
                  (std::is_same_v<T, Within> || ...)) {
      return std::is_copy_constructible_v<T>;
    } else if constexpr (Components<T>::value) {
      return Components<T>::template all<Inner::template Test>;
    } else if constexpr (requires { sizeof(typename T::value_type); }) {
      return Inner::template Test<typename T::value_type>::value;
    } else if constexpr (hasVisibleFields<T>()) {
      return Components<FieldsOf<T>>::template all<Inner::template Test>;
    } else if constexpr (PlainStruct<T>) {
      return everyField<T, Inner::template Test>();
    } else {
      return true;
    }
  }
};

}  // namespace skerry::detail
