# Run by CPack on the staged files, where Debian's places differ from those of any other prefix.

# In another locale, CPack cannot add a file whose name is not ASCII, as one of the examples' is.
set(ENV{LC_ALL} C.UTF-8)

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

execute_process(COMMAND gzip --best --no-name ${share}/man/man1/tenon.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

file(MAKE_DIRECTORY ${share}/doc)
file(CREATE_LINK ../tenon ${share}/doc/tenon SYMBOLIC)
