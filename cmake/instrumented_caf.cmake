# Compiles CAF from SKERRY_CAF_SOURCE with this build's sanitizer, in place of the installed
# libraries. ThreadSanitizer sees only the atomics of code that it has instrumented, and would
# otherwise take each message that passes through a mailbox for a race.

if(NOT EXISTS "${SKERRY_CAF_SOURCE}/libcaf_core/src")
  message(FATAL_ERROR "The source of CAF 0.17.6 is not in ${SKERRY_CAF_SOURCE}. "
    "./dev races fetches it; or unpack it yourself, and set SKERRY_CAF_SOURCE to its folder.")
endif()

block()
  set(sources "")
  foreach(component IN ITEMS core io openssl)
    file(GLOB_RECURSE found "${SKERRY_CAF_SOURCE}/libcaf_${component}/src/*.cpp")
    list(APPEND sources ${found})
    # FindCAF leaves a target that exists as it is.
    add_library(CAF::${component} INTERFACE IMPORTED)
    target_link_libraries(CAF::${component} INTERFACE instrumented_caf)
  endforeach()

  add_library(instrumented_caf SHARED ${sources})
  target_link_libraries(instrumented_caf PRIVATE OpenSSL::SSL PUBLIC Threads::Threads)
  # To spawn a function with no arguments, CAF dereferences a null pointer to an empty tuple.
  target_compile_options(instrumented_caf PRIVATE -w -U_GLIBCXX_ASSERTIONS)
  set_target_properties(instrumented_caf PROPERTIES
    CXX_STANDARD 14 EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # These two have private names that clash with those of other files.
  list(FILTER sources INCLUDE REGEX "/(ripemd_160|native_socket)\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endblock()
