find_package(doctest REQUIRED)

add_library(loopscope-test-main STATIC main.cpp)
target_include_directories(loopscope-test-main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(loopscope-test-main PUBLIC doctest::doctest)
target_compile_definitions(loopscope-test-main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LOOPSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Makes one doctest program of the .cpp files in the current folder, linked to the given targets.
# It is built in bin/, beside loopscope, where the runner finds the engines.
function(loopscope_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  loopscope_compile_by_part(${name})
  target_link_libraries(${name} PRIVATE loopscope-test-main ${ARGN})
  target_compile_options(${name} PRIVATE -O0)  # tests take longer to optimise than to run
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

loopscope_add_subfolders()
