# Run by CPack. Asks the built program which package each bundled route needs.

cmake_policy(VERSION 3.25)

function(ask_tenon reply_variable)
  set(build ${CPACK_TENON_BUILD_DIRECTORY})

  # The plugins of whoever makes the package are not in it.
  execute_process(
    COMMAND env -u TENON_PLUGIN_PATH -u XDG_DATA_HOME -u HOME
      XDG_CACHE_HOME=${build}/CMakeFiles/user-cache ${build}/bin/tenon ${ARGN} --json
    OUTPUT_VARIABLE reply COMMAND_ERROR_IS_FATAL ANY)
  set(${reply_variable} "${reply}" PARENT_SCOPE)
endfunction()

ask_tenon(registry routes)
string(JSON count LENGTH "${registry}" routes)

set(packages "")
set(index 0)
while(index LESS count)
  string(JSON route GET "${registry}" routes ${index} route)
  ask_tenon(description describe ${route})
  string(JSON package ERROR_VARIABLE has_none GET "${description}" application package)

  # For an application that Debian lacks, the text says where else to get it.
  if(NOT has_none AND package MATCHES "^[a-z0-9+. -]+$")
    separate_arguments(package)
    list(APPEND packages ${package})
  endif()
  math(EXPR index "${index} + 1")
endwhile()

list(APPEND packages ${CPACK_TENON_SUGGESTS})
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
