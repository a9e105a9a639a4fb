#pragma once

#include <string_view>

namespace skerry::detail {

class Engine;
class ModelElement;

/// For the first process: the element at `path` in any island that it has built, or else null.
ModelElement* findElement(Engine& engine, std::string_view path);

}  // namespace skerry::detail
