# The blocks and statecharts prove that a library needs only the public API, so they must name none
# of the engine's own. Takes ROOT, the project's folder.
set(headers "${ROOT}/agents/include/skerry")
file(GLOB_RECURSE files "${headers}/blocks/*" "${headers}/statecharts/*"
  "${ROOT}/agents/src/blocks/*" "${ROOT}/agents/src/statecharts/*")
foreach(file IN LISTS files ITEMS "${headers}/variable.hpp" "${headers}/histogram.hpp"
    "${headers}/time_series.hpp" "${ROOT}/agents/src/histogram.cpp" "${ROOT}/agents/src/time_series.cpp")
  file(STRINGS "${file}" lines
    REGEX "detail(::|/)|[^A-Za-z][Ee]lement[A-Z]|(send|receive)Message|typeFor|island\\(\\)")
  if(lines)
    message(SEND_ERROR "${file} reaches into the engine: ${lines}")
  endif()
endforeach()
