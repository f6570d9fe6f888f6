# Tests of the engines as text. docs/reactor.md gives the rules that they check.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(loopscope_textbook_test engine script)
  add_test(NAME textbook-${engine}-${script}
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}.py" ${engine} ${ARGN})
endfunction()

foreach(engine IN ITEMS classic modern)
  loopscope_textbook_test(${engine} stripped "${CMAKE_CXX_COMPILER}" "${CMAKE_C_COMPILER}")
  loopscope_textbook_test(${engine} lit_lines)
  loopscope_textbook_test(${engine} frames)
endforeach()
