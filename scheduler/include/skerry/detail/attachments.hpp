#pragma once

#include <memory>
#include <utility>

namespace skerry::detail {

/// State that most owners never need, made on first use and found by its type. It lets an upper
/// layer keep something with an agent, an island or a model at the cost of one pointer for all.
class Attachments {
public:
  template <class T>
  [[nodiscard]] T* find() const {
    for (Link* link = first_.get(); link != nullptr; link = link->next.get()) {
      if (link->key == &keyOf<T>) return &static_cast<Holder<T>*>(link)->value;
    }
    return nullptr;
  }

  template <class T, class... Args>
  T& get(Args&&... args) {
    T* found = find<T>();
    return found != nullptr ? *found : add<T>(std::forward<Args>(args)...);
  }

  void clear() { first_.reset(); }

private:
  template <class T>
  static constexpr char keyOf = 0;

  struct Link {
    virtual ~Link() = default;
    const char* key = nullptr;
    std::unique_ptr<Link> next;
  };

  template <class T>
  struct Holder final : Link {
    template <class... Args>
    explicit Holder(Args&&... args) : value{std::forward<Args>(args)...} {}
    T value;
  };

  template <class T, class... Args>
  [[gnu::cold]] T& add(Args&&... args) {
    auto holder = std::make_unique<Holder<T>>(std::forward<Args>(args)...);
    T& value = holder->value;
    holder->key = &keyOf<T>;
    holder->next = std::move(first_);
    first_ = std::move(holder);
    return value;
  }

  std::unique_ptr<Link> first_;
};

}  // namespace skerry::detail
