# Only the fuzz preset links this program. Elsewhere it gives clang-tidy the flags.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(skerry-fuzz EXCLUDE_FROM_ALL ${sources})
skerry_compile_by_folder(skerry-fuzz)
configure_file(../.clang-tidy .clang-tidy COPYONLY)
target_include_directories(skerry-fuzz PRIVATE ../../framework ../../scheduler/src)
target_link_libraries(skerry-fuzz PRIVATE skerry::skerry Boost::headers CAF::core
  nlohmann_json::nlohmann_json)
target_link_options(skerry-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(skerry-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
