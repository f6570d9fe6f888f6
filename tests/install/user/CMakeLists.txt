# Somebody else's project. It fetches loopscope if it is told from where, and otherwise finds it.
cmake_minimum_required(VERSION 3.22)
project(user C)

if(FETCHCONTENT_SOURCE_DIR_LOOPSCOPE OR LOOPSCOPE_URL)
  include(FetchContent)
  FetchContent_Declare(loopscope GIT_REPOSITORY "${LOOPSCOPE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(loopscope)
else()
  find_package(loopscope REQUIRED)
endif()

foreach(engine IN ITEMS classic modern)
  add_executable(${engine} timer.c)
  target_link_libraries(${engine} PRIVATE loopscope-${engine})
endforeach()
