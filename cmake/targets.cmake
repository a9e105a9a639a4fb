option(SKERRY_UNITY "Compile the sources of each folder of the library as one unit" ON)

# skerry_compile_by_folder(TARGET)
# Most of a source's compile time goes into its headers, so this builds several times as fast. It
# also lets the compiler inline across a folder.
function(skerry_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SKERRY_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes a source that a unit includes for a header, where file-local types would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# skerry_add_layer(NAME GLOB)
# Makes the static library skerry::NAME from the sources that match GLOB, at any depth, and from
# the public headers in include/. A layer sees the headers of only those layers that it links.
function(skerry_add_layer name glob)
  set(target skerry_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${glob}")
  add_library(${target} STATIC ${sources})
  add_library(skerry::${name} ALIAS ${target})
  skerry_compile_by_folder(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_definitions(${target} PRIVATE SKERRY_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE
    -ffp-contract=off              # a fused multiply-add rounds differently, which changes results
    -fno-semantic-interposition)   # position-independent code may still inline its own functions
  # Clang blames us for a deprecated call inside GCC 12's std::stable_sort and its kin.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  if(NOT PROJECT_IS_TOP_LEVEL)
    # The warnings that a user's project turns on, perhaps as errors, are meant for its own code.
    target_compile_options(${target} PRIVATE -w)
  endif()
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  install(TARGETS ${target} EXPORT skerry INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

# skerry_add_programs(GROUP FOLDER [PREFIX])
# Makes one program from each source file in FOLDER, in the build folder GROUP. The binary has the
# file's name, and its target that name after PREFIX. The target GROUP builds them all, and the
# variable GROUP lists their targets.
function(skerry_add_programs group folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_custom_target(${group})
  set(targets "")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(target ${ARGN}${name})
    add_executable(${target} "${source}")
    target_link_libraries(${target} PRIVATE skerry::skerry)
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name}
      RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${group}>")
    add_dependencies(${group} ${target})
    list(APPEND targets ${target})
  endforeach()
  set(${group} ${targets} PARENT_SCOPE)
endfunction()
