add_test(NAME test-commands
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(test-commands PROPERTIES TIMEOUT 300)
add_test(NAME test-teaching-commands
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/teaching.sh" $<TARGET_FILE:loopscope>)
add_test(NAME test-faulty-machine
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/faults.sh" $<TARGET_FILE:loopscope>)
add_test(NAME test-processes
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/processes.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(test-processes PROPERTIES TIMEOUT 300)
add_test(NAME test-outputs
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/outputs.sh" $<TARGET_FILE:loopscope>)
add_test(NAME test-source-commands
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/sources.sh" $<TARGET_FILE:loopscope>)
add_test(NAME test-tmux COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/tmux.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(test-tmux PROPERTIES TIMEOUT 300)
