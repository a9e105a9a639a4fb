# Compiles the fixed parts of report.html into the library, so that a program needs no file beside
# it. They are this folder's web/, and D3 and dagre from Debian packages that need no Node.js.

set(SKERRY_D3 /usr/share/nodejs/d3/dist/d3.min.js
  CACHE FILEPATH "D3 5 as one script (Debian: node-d3)")
set(SKERRY_D3_LICENCE /usr/share/doc/node-d3/copyright
  CACHE FILEPATH "The licence of D3 (Debian: node-d3)")
set(SKERRY_DAGRE /usr/lib/python3/dist-packages/xstatic/pkg/dagre/data/dagre.min.js
  CACHE FILEPATH "dagre as one script (Debian: python3-xstatic-dagre)")
set(SKERRY_DAGRE_LICENCE /usr/share/doc/python3-xstatic-dagre/copyright
  CACHE FILEPATH "The licence of dagre (Debian: python3-xstatic-dagre)")
foreach(name IN ITEMS SKERRY_D3 SKERRY_D3_LICENCE SKERRY_DAGRE SKERRY_DAGRE_LICENCE)
  if(NOT EXISTS "${${name}}")
    get_property(what CACHE ${name} PROPERTY HELPSTRING)
    message(FATAL_ERROR "${what} is not at ${${name}}. Install it, or set ${name} to its path.")
  endif()
endforeach()

# skerry_join_files(VARIABLE FILE...)
function(skerry_join_files variable)
  set(joined "")
  foreach(file IN LISTS ARGN)
    file(READ "${file}" text)
    string(APPEND joined "${text}\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

block()
  set(web "${CMAKE_CURRENT_LIST_DIR}/web")
  skerry_join_files(libraries "${SKERRY_D3}" "${SKERRY_DAGRE}")

  skerry_join_files(licences "${SKERRY_D3_LICENCE}" "${SKERRY_DAGRE_LICENCE}")
  string(REPLACE "&" "&amp;" licences "${licences}")
  string(REPLACE "<" "&lt;" licences "${licences}")
  skerry_join_files(body "${web}/body.html")
  string(CONFIGURE "${body}" body @ONLY)

  file(GLOB sheets CONFIGURE_DEPENDS "${web}/*.css")
  skerry_join_files(style ${sheets})

  # The modules become one, which has no use for their imports. Only main.js acts as it loads.
  file(GLOB modules CONFIGURE_DEPENDS "${web}/*.js")
  list(REMOVE_ITEM modules "${web}/main.js")
  skerry_join_files(script ${modules} "${web}/main.js")
  string(REGEX REPLACE "import {[^}]*} from \"[^\"]*\";\n" "" script "${script}")

  foreach(part IN ITEMS style libraries script)
    string(SHA256 ${part}_sha256 "${${part}}")
  endforeach()
  configure_file("${CMAKE_CURRENT_LIST_DIR}/page_assets.cpp.in" page_assets.cpp @ONLY)
  target_sources(skerry_framework PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp")
endblock()
