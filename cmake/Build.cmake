# Compiler settings, and the one way in which a folder becomes a library.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -ftree-vectorize -DNDEBUG")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # with CMAKE_UNITY_BUILD, each folder is one file
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# GCC 12 warns wrongly of overlaps and unset values inside the standard library and Boost.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)  # it takes each included source for a header
endif()
if(REFEREE_WERROR)
  add_compile_options(-Werror)
endif()
if(REFEREE_SANITIZE)
  add_compile_options(-Og -g1 -fsanitize=${REFEREE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${REFEREE_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# referee_library(NAME FOLDER [LIBRARY...]): the folder's sources, less main.cpp, linked with the libraries.
function(referee_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "^#define HWY_TARGET_INCLUDE")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# referee_install_program(TARGET COMPONENT): the program, with the man page and the completions that it prints.
include(GNUInstallDirs)
function(referee_install_program name component)
  set(share ${PROJECT_BINARY_DIR}/share/${name})
  file(MAKE_DIRECTORY ${share})
  set(kinds man bash zsh fish)
  set(files man/man1/${name}.1 bash-completion/completions/${name} zsh/vendor-completions/_${name}
            fish/vendor_completions.d/${name}.fish)
  foreach(kind file IN ZIP_LISTS kinds files)
    add_custom_command(OUTPUT ${share}/${kind} COMMAND ${name} --print ${kind} > ${share}/${kind} DEPENDS ${name} VERBATIM)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME installed)
    install(FILES ${share}/${kind} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${installed} COMPONENT ${component})
  endforeach()
  list(TRANSFORM kinds PREPEND ${share}/)
  add_custom_target(${name}_pages ALL DEPENDS ${kinds})
  install(TARGETS ${name} COMPONENT ${component})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name} RENAME copyright
          COMPONENT ${component})
endfunction()
