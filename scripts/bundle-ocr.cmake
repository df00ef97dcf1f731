# Copies to TO those libraries under FROM that its Tesseract loads, under the names that it asks for.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${FROM}/bin/tesseract" DIRECTORIES "${FROM}/lib"
  RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR system_libraries
  CONFLICTING_DEPENDENCIES_PREFIX found_twice POST_EXCLUDE_REGEXES "^/(usr/)?lib" "^/System/")
foreach(name IN LISTS found_twice_FILENAMES)
  list(APPEND libraries "${FROM}/lib/${name}")
endforeach()
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${TO}/${name}")
endforeach()
