skerry_add_layer(framework *.cpp)
# The scheduler actor's header is private, which keeps CAF out of the public headers.
target_include_directories(skerry_framework PRIVATE . ../scheduler/src)
target_link_libraries(skerry_framework
  PUBLIC skerry::agents
  PRIVATE Boost::headers CAF::openssl METIS::METIS OpenSSL::SSL Threads::Threads
    # These have only headers, so users of the installed package do not need them.
    $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(launch/children.cpp PROPERTIES
  COMPILE_DEFINITIONS BOOST_PROCESS_USE_STD_FS)
include(report/assets.cmake)
if(SKERRY_SANITIZERS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # These checks are slow to compile into the templates of CLI11, JSON and CAF. They stay on in the
  # layers below, which work with raw memory, and for the fuzzer.
  target_compile_options(skerry_framework PRIVATE -fno-sanitize=alignment,null,pointer-overflow,vptr)
endif()
