set(run "${CMAKE_CURRENT_SOURCE_DIR}/run")

# Adds the test conformance-ENGINE-MODE: the cases, linked to a library with any further flags.
function(loopscope_linked_cases engine mode library)
  add_test(NAME conformance-${engine}-${mode}
    COMMAND "${run}" ${engine} link "${CMAKE_C_COMPILER}"
      "-I${PROJECT_SOURCE_DIR}/reactor/include/${engine}" ${ARGN} $<TARGET_FILE:${library}> -lstdc++)
endfunction()

# The same, with the engine built once more under these sanitizers.
function(loopscope_sanitized_cases engine mode sanitizers)
  set(flags -g -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  set(library loopscope-${engine}-${mode})
  get_target_property(sources loopscope-${engine}-objects SOURCES)
  get_target_property(folders loopscope-${engine}-objects INCLUDE_DIRECTORIES)
  add_library(${library} STATIC ${sources})
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${library} PUBLIC ${folders})
  # Without run-time type checks a C compiler can link it.
  target_compile_options(${library} PRIVATE ${flags} -O0 -fno-sanitize=vptr -fno-rtti)
  target_link_options(${library} INTERFACE ${flags})
  loopscope_linked_cases(${engine} ${mode} ${library} ${flags})
endfunction()

function(loopscope_conformance engine)
  loopscope_linked_cases(${engine} plain loopscope-${engine} "-Wl,-rpath,${PROJECT_BINARY_DIR}/lib")
  loopscope_sanitized_cases(${engine} sanitized address,undefined)
  if(LOOPSCOPE_VISUALIZER)
    add_test(NAME conformance-${engine}-traced
      COMMAND "${run}" ${engine} record "${PROJECT_BINARY_DIR}/bin/loopscope")
  endif()
endfunction()

loopscope_conformance(classic)
loopscope_conformance(modern)
loopscope_sanitized_cases(modern threaded thread)
set_tests_properties(conformance-modern-threaded PROPERTIES ENVIRONMENT ONLY=thread_)
