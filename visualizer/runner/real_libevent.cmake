# What keeps any other library out of a traced engine's place, in a program that loopscope runs.

set(nothing "${CMAKE_CURRENT_BINARY_DIR}/nothing.c")
file(CONFIGURE OUTPUT "${nothing}" CONTENT "typedef int nothing;\n")
add_library(loopscope-nothing OBJECT "${nothing}")

# An empty library that carries another's soname and needs a traced engine. Once it is preloaded,
# the loader takes the other for loaded already.
function(loopscope_shim name soname engine)
  set(shim loopscope-as-${name})
  add_library(${shim} MODULE $<TARGET_OBJECTS:loopscope-nothing>)
  target_link_libraries(${shim} PRIVATE loopscope-${engine}-traced)
  target_link_options(${shim} PRIVATE LINKER:--no-as-needed LINKER:-soname,${soname})
  set_target_properties(${shim} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
  install(TARGETS ${shim} LIBRARY DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})
  add_dependencies(loopscope-runner ${shim})
endfunction()

foreach(engine IN ITEMS classic modern)
  loopscope_shim(${engine} libloopscope-${engine}.so.1 ${engine})
endforeach()
foreach(part IN ITEMS event event_core event_extra event_pthreads event_openssl)
  foreach(version IN ITEMS 6 7)
    loopscope_shim(${part}-${version} lib${part}-2.1.so.${version} modern)
  endforeach()
endforeach()

# For each header that an engine lacks, one that the compiler finds before the system's. Including
# it is harmless: only using what it would have declared fails.
set(absent "${PROJECT_BINARY_DIR}/include/loopscope/absent")
foreach(header IN ITEMS evdns evhttp evrpc event-config)
  foreach(engine IN ITEMS classic modern)
    file(CONFIGURE OUTPUT "${absent}/${engine}/${header}.h" CONTENT "#include <event.h>\n")
  endforeach()
endforeach()
foreach(header IN ITEMS
    buffer buffer_compat bufferevent bufferevent_compat bufferevent_ssl bufferevent_struct
    dns dns_compat dns_struct http http_compat http_struct keyvalq_struct listener
    rpc rpc_compat rpc_struct tag tag_compat
    event event-config event_compat event_struct thread util visibility)
  file(CONFIGURE OUTPUT "${absent}/classic/event2/${header}.h"
    CONTENT "#error \"Only the modern engine has the event2/ headers\"\n")
  if(NOT EXISTS "${PROJECT_SOURCE_DIR}/reactor/include/modern/event2/${header}.h")
    file(CONFIGURE OUTPUT "${absent}/modern/event2/${header}.h"
      CONTENT "#include <event2/event.h>\n")
  endif()
endforeach()
install(DIRECTORY "${absent}" DESTINATION include/loopscope)

configure_file(compile/older_c.h "${PROJECT_BINARY_DIR}/include/loopscope/older_c.h" COPYONLY)
install(FILES compile/older_c.h DESTINATION include/loopscope)
