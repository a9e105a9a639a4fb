skerry_add_programs(samples "${CMAKE_CURRENT_SOURCE_DIR}")

# A user's -Wextra must not warn of the settings that a model leaves out.
foreach(sample IN LISTS samples)
  target_compile_options(${sample} PRIVATE -Wmissing-field-initializers)
endforeach()
