# Settings for Skerry as the top-level project. None of them reaches a project that uses Skerry.

option(BUILD_TESTING "Build the tests" ON)
option(SKERRY_PEERS "Let the target peers build the benchmarks for SystemC and ns-3 too" OFF)
option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat compiler warnings as errors" ON)
set(SKERRY_SANITIZERS "" CACHE STRING "What to give to -fsanitize, such as address,undefined")
set(SKERRY_CAF_SOURCE "" CACHE PATH "The source of CAF, to compile it with the sanitizers too")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Woverloaded-virtual
  -Wimplicit-fallthrough
  -Wno-sign-conversion             # part of -Wconversion in Clang only
  -Wno-missing-field-initializers) # Options{.seed = 7} leaves out fields on purpose
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 reports it falsely for "text" + std::string
endif()

if(SKERRY_SANITIZERS)
  add_compile_options(
    -fsanitize=${SKERRY_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>) # Asio has fences, which TSan ignores
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SKERRY_SANITIZERS})
  if(SKERRY_SANITIZERS MATCHES address) # only GCC says so itself, and the pools must know
    add_compile_definitions($<$<CXX_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__>)
  endif()
endif()
if(SKERRY_CAF_SOURCE)
  include("${CMAKE_CURRENT_LIST_DIR}/instrumented_caf.cmake")
endif()
