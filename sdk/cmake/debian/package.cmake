# `cpack`, in the build folder, makes tenon_<version>_<architecture>.deb.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)

set(CPACK_PACKAGE_NAME tenon)
set(CPACK_PACKAGE_CONTACT "The Tenon authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "run workflows and parameter studies through applications")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Tenon checks a whole document before anything starts, never reuses a stale
result, and leaves a run that anyone can verify later. Each application is
reached through a plugin; `tenon doctor` says which ones are installed.

The package also holds the headers and libraries for writing a plugin and for
embedding the host.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What some routes and executors use beside their application, and what a plugin is built with.
# suggests.cmake puts the applications in front.
set(boost ${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR})
set(CPACK_TENON_SUGGESTS xvfb xauth slurm-client bash-completion
  g++ cmake make libboost-filesystem${boost}-dev libfmt-dev libssl-dev libcsv-dev libyaml-dev
  libarchive-dev zlib1g-dev libpugixml-dev)
set(CPACK_TENON_BUILD_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/suggests.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/arrange.cmake)

include(CPack)
