find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

# Test code runs briefly and is slow to optimise. The libraries keep the build type's level.
add_compile_options(-O0)

skerry_add_programs(test_programs programs program_)
skerry_add_programs(examples "${PROJECT_SOURCE_DIR}/docs/examples" example_)
foreach(example IN LISTS examples)
  add_test(NAME ${example} COMMAND ${example})
  set_tests_properties(${example} PROPERTIES TIMEOUT 60)
endforeach()

add_library(test_main OBJECT main.cpp)
target_include_directories(test_main PUBLIC .)
target_link_libraries(test_main PUBLIC
  skerry::skerry GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(test_main PUBLIC
  SKERRY_SAMPLES_DIR="${PROJECT_BINARY_DIR}/samples"
  SKERRY_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  SKERRY_TEST_PROGRAMS_DIR="${PROJECT_BINARY_DIR}/test_programs")
if(SKERRY_SANITIZERS)
  # These are slow to compile into GoogleTest's templates.
  target_compile_options(test_main PUBLIC -fno-sanitize=null,pointer-overflow,vptr)
endif()
target_precompile_headers(test_main PRIVATE
  <chrono> <filesystem> <random> <ranges> <fmt/format.h> <skerry/skerry.hpp>
  <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h> <rapidcheck/gtest.h>)

# Each folder with *_test.cpp files makes one program, FOLDER_tests, which is one test to CTest.
# It compiles as one unit, so a file whose names could clash has a namespace of its own. The unit is
# in the build folder, and needs our lint rules there.
configure_file(.clang-tidy .clang-tidy COPYONLY)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ../${folder}/src ../${folder})
  target_link_libraries(${folder}_tests PRIVATE test_main)
  target_precompile_headers(${folder}_tests REUSE_FROM test_main)
  skerry_compile_by_folder(${folder}_tests)
  add_test(NAME ${folder}_tests COMMAND ${folder}_tests --gtest_brief=1)
  set_tests_properties(${folder}_tests PROPERTIES TIMEOUT 300)
endforeach()
target_include_directories(blocks_tests PRIVATE ../framework)
target_include_directories(islands_tests PRIVATE ../framework)
target_include_directories(outside_tests PRIVATE ../framework)
target_include_directories(trace_tests PRIVATE ../framework)
add_dependencies(blocks_tests clinic mm1)
add_dependencies(islands_tests program_random_model)
target_link_libraries(blocks_tests PRIVATE skerry::testing)
target_link_libraries(ports_tests PRIVATE skerry::testing)
target_link_libraries(testing_tests PRIVATE skerry::testing)
target_compile_definitions(testing_tests PRIVATE SKERRY_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")
target_link_libraries(outside_tests PRIVATE CAF::io)
add_dependencies(outside_tests cafe plant)
add_dependencies(experiments_tests program_ring program_troubled)
set(threaded experiments_tests islands_tests outside_tests trace_tests)
set_tests_properties(${threaded} PROPERTIES LABELS threads)
add_custom_target(threaded_tests DEPENDS ${threaded})
target_include_directories(network_tests PRIVATE ../framework)
target_include_directories(program_ring PRIVATE ../framework)

if(SKERRY_SANITIZERS)
  add_subdirectory(sanitizers)
  return() # the rest checks what compiles, to which a sanitizer adds nothing
endif()

add_subdirectory(compile_errors)
add_subdirectory(report)

add_test(NAME docs_show_compiled_code COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/docs/check.cmake")

add_test(NAME libraries_use_only_the_public_api COMMAND "${CMAKE_COMMAND}"
  "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/blocks/public_api.cmake")

foreach(way IN ITEMS find_package add_subdirectory FetchContent)
  add_test(NAME package_${way} COMMAND "${CMAKE_COMMAND}" -DWAY=${way} -DCONFIG=$<CONFIG>
    "-DSKERRY_SOURCE=${PROJECT_SOURCE_DIR}" "-DSKERRY_BUILD=${PROJECT_BINARY_DIR}"
    "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DGENERATOR=${CMAKE_GENERATOR}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake")
endforeach()

# The router sample is a project of its own, which uses what package_find_package has installed.
set(router "${PROJECT_SOURCE_DIR}/samples/router")
add_test(NAME package_router_sample COMMAND "${CMAKE_CTEST_COMMAND}"
  --build-and-test "${router}" "${CMAKE_CURRENT_BINARY_DIR}/package/find_package/router"
  --build-generator "${CMAKE_GENERATOR}"
  --build-options "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
    "-DCMAKE_PREFIX_PATH=${CMAKE_CURRENT_BINARY_DIR}/package/find_package/moved"
  --test-command router_tests)
set_tests_properties(package_find_package PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(package_router_sample PROPERTIES FIXTURES_REQUIRED installed)

# It is never built, but gives clang-tidy the sample's flags.
add_library(router_sample OBJECT EXCLUDE_FROM_ALL "${router}/tests/router_test.cpp")
target_include_directories(router_sample PRIVATE "${router}/include")
target_link_libraries(router_sample PRIVATE skerry::testing)
