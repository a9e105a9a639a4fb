# Builds the project in this folder in one of the ways that a user can get Skerry.
# Takes WAY, SKERRY_SOURCE, SKERRY_BUILD, CONFIG, COMPILER and GENERATOR.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(scratch "${SKERRY_BUILD}/tests/package/${WAY}")
file(REMOVE_RECURSE "${scratch}")

if(WAY STREQUAL "find_package")
  run("${CMAKE_COMMAND}" --install "${SKERRY_BUILD}" --config ${CONFIG}
    --prefix "${scratch}/installed")
  file(RENAME "${scratch}/installed" "${scratch}/moved")
  # The source and build folders still exist here, so a path into them would work by accident.
  file(GLOB_RECURSE scripts "${scratch}/moved/*.cmake")
  foreach(script IN LISTS scripts)
    file(READ "${script}" text)
    foreach(folder IN ITEMS "${SKERRY_SOURCE}" "${SKERRY_BUILD}")
      string(FIND "${text}" "\"${folder}/" at)
      if(at GREATER -1)
        message(FATAL_ERROR "${script} names ${folder}")
      endif()
    endforeach()
  endforeach()
endif()

run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}" -B "${scratch}/build" -G "${GENERATOR}"
  --no-warn-unused-cli -DWAY=${WAY} "-DSKERRY_SOURCE=${SKERRY_SOURCE}"
  "-DCMAKE_PREFIX_PATH=${scratch}/moved" "-DCMAKE_CXX_COMPILER=${COMPILER}" -DCMAKE_BUILD_TYPE=
  "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${scratch}>"
  -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON)
run("${CMAKE_COMMAND}" --build "${scratch}/build" --target shop)

if(WAY STREQUAL "find_package")
  execute_process(COMMAND "${scratch}/shop" --until 8h --json
    OUTPUT_VARIABLE results COMMAND_ERROR_IS_FATAL ANY)
  string(JSON served GET "${results}" statistics shop.server.worker.served count)
  # Five calls a minute for eight hours: a Poisson count with mean 2400 and deviation 49.
  if(NOT (served GREATER 2200 AND served LESS 2600))
    message(FATAL_ERROR "The shop served ${served} requests, not about 2400")
  endif()

  run("${scratch}/shop" --until 1h --out "${scratch}/results")
  file(READ "${scratch}/results/report.html" page)
  foreach(part IN ITEMS "shop.server.worker.served" "function showReport" "d3js.org" "Chris Pettitt")
    string(FIND "${page}" "${part}" at)
    if(at EQUAL -1)
      message(FATAL_ERROR "The report of a program that uses the installed package lacks '${part}'")
    endif()
  endforeach()
endif()
