# Needs `npm ci` in the project's folder, which ./dev test runs.
set(SKERRY_CHROMIUM /usr/bin/chromium-headless-shell CACHE FILEPATH "The browser that tests the report")

add_test(NAME report_in_browser COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/all.js")
set_tests_properties(report_in_browser PROPERTIES TIMEOUT 300
  ENVIRONMENT "SKERRY_BUILD=${PROJECT_BINARY_DIR};SKERRY_CHROMIUM=${SKERRY_CHROMIUM}")
