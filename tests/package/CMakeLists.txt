# A user's project. It gets Skerry in the way that WAY names.
cmake_minimum_required(VERSION 3.25)
project(shop LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14) # Skerry's target must raise this

if(WAY STREQUAL "find_package")
  find_package(skerry 0.1 REQUIRED)
  add_executable(shop shop.cpp)
  target_link_libraries(shop PRIVATE skerry::skerry)
  return()
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory("${SKERRY_SOURCE}" skerry)
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(skerry SOURCE_DIR "${SKERRY_SOURCE}")
  FetchContent_MakeAvailable(skerry)
endif()

# Only the model is compiled. To link it would build the libraries once more, and the samples
# already link those same targets.
add_library(shop OBJECT shop.cpp)
target_link_libraries(shop PRIVATE skerry::skerry)
set_target_properties(shop PROPERTIES OPTIMIZE_DEPENDENCIES ON)

if(NOT TARGET skerry::testing)
  message(FATAL_ERROR "The test kit is not offered")
endif()

get_target_property(options skerry::framework COMPILE_OPTIONS)
if(NOT "-w" IN_LIST options)
  message(FATAL_ERROR "This project's warnings would apply to Skerry's sources")
endif()

get_directory_property(folders DIRECTORY "${SKERRY_SOURCE}" SUBDIRECTORIES)
list(FILTER folders INCLUDE REGEX "/(tests|samples|benchmarks)$")
get_target_property(strict skerry::scheduler COMPILE_WARNING_AS_ERROR)
if(folders OR strict OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Skerry's own set-up reached its user: folders '${folders}', "
    "warnings as errors '${strict}', build type '${CMAKE_BUILD_TYPE}'")
endif()
