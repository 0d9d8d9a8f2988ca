# slidedb_embed(TARGET FILE) lets TARGET's sources read a text file as a string literal:
#
#   constexpr std::string_view kSql =
#   #include "rows.sql.inc"
#       ;
function(slidedb_embed target file)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  get_filename_component(name ${file} NAME)
  file(READ ${file} content)
  file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
