find_package(PkgConfig REQUIRED)
pkg_check_modules(oracle REQUIRED IMPORTED_TARGET libevent_core>=2.1.12 libevent_pthreads)

add_executable(random-programs-libevent random_programs.c world.c)
target_link_libraries(random-programs-libevent PRIVATE PkgConfig::oracle)

add_executable(random-programs-loopscope random_programs.c world.c)
target_link_libraries(random-programs-loopscope PRIVATE loopscope-modern)

set(buffer_sources random_buffers.c evbuffer_calls.c world.c)
add_executable(random-buffers-libevent ${buffer_sources})
target_link_libraries(random-buffers-libevent PRIVATE PkgConfig::oracle)

add_executable(random-buffers-loopscope ${buffer_sources})
target_link_libraries(random-buffers-loopscope PRIVATE loopscope-modern)

# The engine with one fault planted: in this copy of the heap, a tie counts as later.
set(heap "${PROJECT_SOURCE_DIR}/reactor/support/min_heap.cpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${heap}")
file(READ "${heap}" text)
string(REPLACE "a.ev_timeout > b.ev_timeout" "a.ev_timeout >= b.ev_timeout" text "${text}")
file(GENERATE OUTPUT faulty_heap.cpp CONTENT "${text}")
get_target_property(sources loopscope-modern-objects SOURCES)
list(REMOVE_ITEM sources "${heap}")
add_executable(random-programs-faulty random_programs.c world.c ${sources}
  "${CMAKE_CURRENT_BINARY_DIR}/faulty_heap.cpp")
set_target_properties(random-programs-faulty PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(random_programs.c world.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(random-programs-faulty PRIVATE -O0)
target_include_directories(random-programs-faulty PRIVATE
  $<TARGET_PROPERTY:loopscope-modern-objects,INCLUDE_DIRECTORIES>)
target_link_libraries(random-programs-faulty PRIVATE -pthread)

set(compare "${CMAKE_CURRENT_SOURCE_DIR}/compare" $<TARGET_FILE:random-programs-libevent>)
add_test(NAME differential COMMAND ${compare} $<TARGET_FILE:random-programs-loopscope> 1000)
add_test(NAME differential-catches-a-reversed-tie
  COMMAND ${compare} $<TARGET_FILE:random-programs-faulty> 100)
set_tests_properties(differential-catches-a-reversed-tie PROPERTIES
  PASS_REGULAR_EXPRESSION "The first difference is in seed")

add_test(NAME differential-buffers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compare"
  $<TARGET_FILE:random-buffers-libevent> $<TARGET_FILE:random-buffers-loopscope> 500)

add_test(NAME differential-utilities COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compare-utilities"
  "${CMAKE_C_COMPILER}" $<TARGET_FILE:loopscope-modern>)
