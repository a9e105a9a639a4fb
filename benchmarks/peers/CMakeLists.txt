# The same workloads without Skerry, compiled with the same flags. The target `peers` builds them.

add_custom_target(peers)
function(add_peer name)
  add_executable(peer-${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(peer-${name} PRIVATE ${ARGN})
  set_target_properties(peer-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(peers peer-${name})
endfunction()

add_peer(plain)
add_peer(queue skerry::scheduler)
if(SKERRY_PEERS)
  # Debian has no CMake package for SystemC, and that of ns-3 needs all of ns-3's modules.
  find_library(SYSTEMC_LIBRARY systemc REQUIRED)
  find_library(NS3_CORE_LIBRARY ns3-core REQUIRED)
  add_peer(systemc "${SYSTEMC_LIBRARY}")
  add_peer(ns3 "${NS3_CORE_LIBRARY}")
endif()
