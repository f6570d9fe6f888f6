cmake_minimum_required(VERSION 3.22)
project(loopscope VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Step through a real event loop")

option(LOOPSCOPE_VISUALIZER "Build the loopscope program, not only the engines" ${PROJECT_IS_TOP_LEVEL})
option(LOOPSCOPE_TESTS "Build the tests" OFF)
option(LOOPSCOPE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()

include(cmake/Conventions.cmake)

add_subdirectory(reactor)
if(LOOPSCOPE_VISUALIZER)
  add_subdirectory(visualizer)
  add_subdirectory(cmake/packaging)
endif()
if(LOOPSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
