# The build folder has the layout of an installation, so that its programs run where they lie.
add_library(cudacc-wrap MODULE preload/redirect.cpp preload/startup.cpp preload/watch_nvcc.cpp
  preload/watch_python.cpp)
add_library(cudacc-edits MODULE edits/show_copies.cpp)
add_library(cudacc-trace MODULE trace/trace_files.cpp trace/trace_programs.cpp)
set(preloaded_libraries cudacc-wrap cudacc-edits cudacc-trace)

# These are loaded into other programs, so they need nothing but glibc.
foreach(library IN LISTS preloaded_libraries)
  target_include_directories(${library} PRIVATE .)
  target_compile_options(${library} PRIVATE -fno-exceptions -fno-rtti -fvisibility-inlines-hidden)
endforeach()

add_executable(query-driver query_driver.cpp)

foreach(helper ${preloaded_libraries} query-driver)
  target_link_options(${helper} PRIVATE LINKER:--as-needed,-z,defs)
  target_link_libraries(${helper} PRIVATE cudacc_old_glibc)
  set_target_properties(${helper} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cudacc
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cudacc)
  add_dependencies(cudacc ${helper})
  install(TARGETS ${helper} DESTINATION lib/cudacc)
endforeach()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} compat/* lockstep/*)
foreach(file ${files} make-device-fields toolchain.cmake native.ini)
  configure_file(${file} ${PROJECT_BINARY_DIR}/lib/cudacc/${file} COPYONLY)
  get_filename_component(folder lib/cudacc/${file} DIRECTORY)
  # The scripts are the files without an extension.
  if(file MATCHES "\\.")
    install(FILES ${file} DESTINATION ${folder})
  else()
    install(PROGRAMS ${file} DESTINATION ${folder})
  endif()
endforeach()

install(FILES completion/cudacc.bash DESTINATION share/bash-completion/completions RENAME cudacc)
install(FILES completion/cudacc.zsh DESTINATION share/zsh/site-functions RENAME _cudacc)
