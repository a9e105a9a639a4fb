include_directories(.)

file(GLOB sources CONFIGURE_DEPENDS skerry_bench/*.cpp)
add_executable(skerry-bench ${sources})
target_link_libraries(skerry-bench PRIVATE skerry::skerry)

file(GLOB sources CONFIGURE_DEPENDS skerry_features/*.cpp)
add_executable(skerry-features EXCLUDE_FROM_ALL ${sources}
  skerry_bench/program.cpp skerry_bench/watching.cpp)
target_link_libraries(skerry-features PRIVATE skerry::testing CAF::core)
skerry_compile_by_folder(skerry-features)

set_target_properties(skerry-bench skerry-features PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

configure_file(compile_time.py "${PROJECT_BINARY_DIR}/skerry-compile" COPYONLY)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/skerry-compile.command" CONTENT "${CMAKE_CXX_COMPILER}
-I${PROJECT_SOURCE_DIR}/samples
-I$<JOIN:$<TARGET_PROPERTY:skerry::skerry,INTERFACE_INCLUDE_DIRECTORIES>,\n-I>
-D$<JOIN:$<TARGET_PROPERTY:skerry::skerry,INTERFACE_COMPILE_DEFINITIONS>,\n-D>
")

add_subdirectory(peers)
