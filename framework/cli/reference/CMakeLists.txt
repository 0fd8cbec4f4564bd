# The manual page and the shells' completions, written from the program's own table of commands.
add_executable(tenon_reference_writer main.cpp manual_page.cpp completion.cpp)
target_link_libraries(tenon_reference_writer PRIVATE tenon_cli)
tenon_embed(tenon_reference_writer manual.1 completion.bash completion.zsh)
set_target_properties(tenon_reference_writer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(share ${PROJECT_BINARY_DIR}/share)
set(files man/man1/tenon.1 bash-completion/completions/tenon zsh/site-functions/_tenon)
list(TRANSFORM files PREPEND ${share}/ OUTPUT_VARIABLE paths)

add_custom_command(OUTPUT ${paths} COMMAND tenon_reference_writer ${paths}
  DEPENDS tenon_reference_writer VERBATIM)
add_custom_target(tenon_reference ALL DEPENDS ${paths})

if(TENON_INSTALL)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${share}/${file} DESTINATION share/${folder})
  endforeach()
endif()
